-- The filter could overflow, so no rule moves it. PostgreSQL tests it on the table, and the lateral never meets the zero.
CREATE TABLE crates (size INTEGER);
CREATE TABLE slots (room INTEGER);
INSERT INTO crates VALUES (0), (2);
INSERT INTO slots VALUES (1), (2);
SELECT size, most FROM crates, LATERAL (SELECT max(room + 6 / size) AS most FROM slots) AS fit WHERE size * 2 <> 0;
-- rows:
-- 2|5
