-- The left column would need a cast, so the merged one is the right, with its scale.
CREATE TABLE counted (size INTEGER);
CREATE TABLE measured (size NUMERIC);
INSERT INTO counted VALUES (2);
INSERT INTO measured VALUES (2.00);
SELECT size || ' m' AS label FROM counted JOIN measured USING (size);
-- rows:
-- 2.00 m
