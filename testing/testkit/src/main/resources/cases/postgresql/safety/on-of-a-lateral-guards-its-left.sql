-- PostgreSQL makes the lateral's test of the trays first, so no row reaches the division.
CREATE TABLE trays (shelf INTEGER, size INTEGER);
CREATE TABLE shelves (id INTEGER);
INSERT INTO trays VALUES (0, 1), (3, 2);
INSERT INTO shelves VALUES (2), (5);
SELECT id
FROM (SELECT 6 / shelf AS share, size FROM trays) AS t
JOIN shelves ON t.share = id AND id = 2
JOIN LATERAL (SELECT CASE WHEN id > 0 THEN 1 END) AS l ON t.size = 2;
-- rows:
-- 2
