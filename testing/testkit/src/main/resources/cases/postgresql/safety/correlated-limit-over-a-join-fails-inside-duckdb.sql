-- DuckDB numbers the rows of a correlated limit, and one of its own passes then fails on them.
CREATE TABLE trays (shelf INTEGER);
CREATE TABLE checks (shelf INTEGER, made TIMESTAMP);
CREATE TABLE visits (shelf INTEGER, made TIMESTAMP);
INSERT INTO trays VALUES (0), (2), (-1), (2), (0);
INSERT INTO checks VALUES (1, '2024-11-03 01:30:00');
INSERT INTO visits VALUES (2, '1969-12-31 12:00:00.5'), (2, '2024-01-31 23:59:59'), (NULL, NULL);
SELECT v.shelf IN (SELECT t.shelf FROM (SELECT shelf FROM trays OFFSET 0) AS t JOIN checks AS c ON t.shelf = c.shelf
                   WHERE c.made = v.made ORDER BY t.shelf LIMIT 4) AS checked
FROM visits AS v;
-- rows:
-- false
-- false
-- false
