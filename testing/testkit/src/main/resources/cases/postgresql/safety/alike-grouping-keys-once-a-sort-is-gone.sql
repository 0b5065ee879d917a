-- Without its sort the subquery is merged, and PostgreSQL 15 would mistake one key for the other.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER, label TEXT);
INSERT INTO shelves VALUES (1), (4);
INSERT INTO trays VALUES (0, 'ab'), (2, '7');
SELECT k + 1 AS k, b + 1 AS b
FROM shelves JOIN (SELECT shelf AS k, shelf AS b, LENGTH(label) AS size FROM trays ORDER BY label) AS t ON size = id
GROUP BY GROUPING SETS (k, b);
-- rows:
-- 3|NULL
-- NULL|3
