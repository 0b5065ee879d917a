-- With the constant inlined, the subquery reads no outer row, and DuckDB would compute it though there is none.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER);
INSERT INTO shelves VALUES (1), (4);
INSERT INTO trays VALUES (1), (2);
SELECT (SELECT COUNT(*) FROM trays WHERE shelf < 6 / q.spare) AS few
FROM (WITH third AS (SELECT id FROM shelves WHERE id % 3 = 2) SELECT CAST(FALSE AS INTEGER) AS spare FROM third) AS q;
-- rows:
