-- The first two laps have no boat. DuckDB would drop them before the limit, since their boat joins with nothing.
CREATE TABLE laps (lane INTEGER, boat INTEGER);
CREATE TABLE buoys (lane INTEGER);
CREATE TABLE boats (boat INTEGER);
INSERT INTO laps VALUES (-1, NULL), (1, 2), (2, 1), (3, 2), (2, 1), (-1, NULL);
INSERT INTO buoys VALUES (2), (2), (NULL), (2), (2), (2);
INSERT INTO boats VALUES (1);
SELECT count(*) AS n
FROM boats JOIN (SELECT laps.boat FROM buoys RIGHT JOIN laps ON buoys.lane = laps.lane ORDER BY laps.lane LIMIT 2) AS first
  ON boats.boat = first.boat;
-- rows:
-- 0
