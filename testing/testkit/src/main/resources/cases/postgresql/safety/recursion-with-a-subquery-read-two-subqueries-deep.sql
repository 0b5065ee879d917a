-- DuckDB fails if such a recursion is defined inside a correlated subquery.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER);
INSERT INTO shelves VALUES (1), (2), (9);
INSERT INTO trays VALUES (1), (2);
WITH RECURSIVE steps AS (
  SELECT 0 AS n
  UNION ALL
  SELECT n + 1 FROM steps JOIN (SELECT (SELECT COUNT(*) FROM trays WHERE shelf < s.id) AS below FROM shelves AS s) AS b ON below = n)
SELECT id, (SELECT (SELECT MAX(n) FROM steps) FROM trays WHERE shelf = id ORDER BY 1 LIMIT 1) AS last FROM shelves ORDER BY id;
-- rows:
-- 1|3
-- 2|3
-- 9|NULL
