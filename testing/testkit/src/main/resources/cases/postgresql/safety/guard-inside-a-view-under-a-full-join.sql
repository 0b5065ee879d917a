-- The condition of the CASE moves into the view, so the FULL JOIN above it reads the outer row.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER);
CREATE TABLE checks (shelf INTEGER);
INSERT INTO shelves VALUES (0), (1);
INSERT INTO trays VALUES (1), (2), (7);
INSERT INTO checks VALUES (2), (4);
CREATE VIEW near WITH (security_barrier) AS SELECT shelf FROM trays WHERE ABS(shelf) < 3;
SELECT CASE WHEN id > 0 THEN (SELECT COUNT(*) FROM near FULL JOIN checks ON near.shelf = checks.shelf) END AS seen
FROM shelves WHERE id < 2 ORDER BY id;
-- rows:
-- NULL
-- 3
