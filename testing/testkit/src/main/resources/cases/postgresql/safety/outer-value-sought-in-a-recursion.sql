-- DuckDB loses the outer row's column on the left of an IN whose subquery reads a WITH query.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER);
INSERT INTO shelves VALUES (1), (9), (NULL);
INSERT INTO trays VALUES (1), (2);
WITH RECURSIVE steps AS (SELECT 0 AS n UNION ALL SELECT n + 1 FROM steps WHERE n < 3)
SELECT id, (SELECT COUNT(*) FROM trays WHERE shelf = 2 OR id IN (SELECT n FROM steps)) AS seen FROM shelves ORDER BY id;
-- rows:
-- 1|2
-- 9|1
-- NULL|1
