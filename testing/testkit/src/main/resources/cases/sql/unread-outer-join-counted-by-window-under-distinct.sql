-- Nothing reads the reviews, and DISTINCT ignores duplicates, so the join looks redundant. But the
-- window between them counts the rows that it repeats.
CREATE TABLE recipes (id INTEGER PRIMARY KEY, dish VARCHAR NOT NULL);
CREATE TABLE reviews (id INTEGER PRIMARY KEY, recipe_id INTEGER NOT NULL);
INSERT INTO recipes VALUES (1, 'soup'), (2, 'pie'), (3, 'soup'), (4, 'tart');
INSERT INTO reviews VALUES (7, 1), (8, 1), (9, 1);
SELECT DISTINCT dish
FROM (
  SELECT r.dish, COUNT(*) OVER (PARTITION BY r.id) AS copies
  FROM recipes AS r LEFT JOIN reviews AS v ON v.recipe_id = r.id
) AS t
WHERE copies > 1;
-- rows:
-- soup
