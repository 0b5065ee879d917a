-- DuckDB would compute these uncorrelated subqueries, though no row reaches them.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER, label TEXT);
INSERT INTO shelves VALUES (1), (4);
INSERT INTO trays VALUES (0, 'ab'), (2, '7');
SELECT (SELECT MAX(6 / shelf) FROM trays) AS n FROM shelves WHERE id % 3 = 2
UNION ALL
SELECT id FROM shelves WHERE id = 2 AND id * id > (SELECT shelf FROM trays)
UNION ALL
SELECT id FROM shelves WHERE id = 2 AND id * id * id > ALL (SELECT CAST(label AS INTEGER) FROM trays)
UNION ALL
SELECT (SELECT MIN(6 / shelf) FROM trays) FROM shelves WHERE id % 3 > (SELECT COUNT(*) FROM trays)
UNION ALL
SELECT (SELECT MIN(6 / shelf) FROM trays WHERE shelf > 0) FROM shelves WHERE id > (SELECT COUNT(*) FROM trays);
-- rows:
-- 3
