-- The merged column has no scale of its own: each value keeps that of its side.
CREATE TABLE coarse (size NUMERIC(4,1));
CREATE TABLE fine (size NUMERIC(6,3));
INSERT INTO coarse VALUES (1.5);
INSERT INTO fine VALUES (2.125);
SELECT size FROM coarse FULL JOIN fine USING (size);
-- rows:
-- 1.5
-- 2.125
