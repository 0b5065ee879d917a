-- No whole hour is half past six, but the comparison with a NULL is still unknown.
CREATE TABLE visits (id INTEGER, seen TIMESTAMP);
INSERT INTO visits VALUES (1, '2024-11-03 06:10:00'), (2, NULL);
SELECT id, DATE_TRUNC('hour', seen) <> TIMESTAMP '2024-11-03 06:30:00' AS other,
  DATE_TRUNC('day', seen) = TIMESTAMP '2024-11-03 06:00:00' AS same
FROM visits;
-- rows:
-- 1|true|false
-- 2|NULL|NULL
