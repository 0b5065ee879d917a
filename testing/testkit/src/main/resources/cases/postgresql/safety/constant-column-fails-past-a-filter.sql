-- Without its window the subquery is merged, and PostgreSQL would compute with its constants when it plans.
CREATE TABLE shelves (id INTEGER);
CREATE TABLE trays (shelf INTEGER, label TEXT);
INSERT INTO shelves VALUES (1), (4);
INSERT INTO trays VALUES (0, 'ab'), (2, '7');
SELECT SUM(CAST(t.code AS INTEGER)) FILTER (WHERE LOWER(t.code) IN ('1', '2')) OVER () AS total,
  COUNT(SUBSTRING('abc', 1, t.size)) FILTER (WHERE t.size >= 0) OVER () AS parts
FROM shelves JOIN (SELECT shelf, 'ab' AS code, -1 AS size, RANK() OVER () AS place FROM trays) AS t ON t.shelf > id;
-- rows:
-- NULL|0
