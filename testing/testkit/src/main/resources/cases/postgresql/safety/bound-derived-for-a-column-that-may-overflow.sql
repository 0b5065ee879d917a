-- The range on the other side holds of the computed column too, but to test it there would pass its guard.
CREATE TABLE offsets (c INTEGER);
CREATE TABLE slots (a INTEGER);
INSERT INTO offsets VALUES (2), (0);
INSERT INTO slots VALUES (1), (7);
SELECT a
FROM (SELECT (c + 2147483646) % 5 AS b FROM offsets WHERE abs(c) + abs(c) < 3) AS shifted
JOIN slots ON b = a
WHERE a >= -1 AND a <= 1;
-- rows:
-- 1
