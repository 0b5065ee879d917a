-- PostgreSQL names the cast after its column, so a bare ORDER BY storey would sort the text.
CREATE TABLE rooms (storey INTEGER);
INSERT INTO rooms VALUES (9), (10);
SELECT (SELECT CAST(r.storey AS TEXT) AS label FROM rooms AS r ORDER BY r.storey LIMIT 1) AS lowest;
-- rows:
-- 9
