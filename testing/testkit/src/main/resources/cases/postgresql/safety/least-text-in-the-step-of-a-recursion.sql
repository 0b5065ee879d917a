-- A MIN that is taken in code point order has the collation "C", and the seed of the recursion does not.
CREATE TABLE labels (step INTEGER, label TEXT);
INSERT INTO labels VALUES (0, 'start'), (1, 'b'), (1, 'a'), (2, 'c');
WITH RECURSIVE walk AS (
  SELECT step, label FROM labels WHERE step = 0
  UNION ALL
  SELECT walk.step + 1, l.label FROM walk JOIN (SELECT step, MIN(label) AS label FROM labels GROUP BY step) AS l ON l.step = walk.step + 1)
SELECT step, label FROM walk ORDER BY step;
-- rows:
-- 0|start
-- 1|a
-- 2|c
