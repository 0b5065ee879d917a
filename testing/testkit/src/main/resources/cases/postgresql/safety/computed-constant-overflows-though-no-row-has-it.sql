-- No row passes the filter. With the constant column put into the sum, PostgreSQL computes that when it plans.
CREATE TABLE dials (turn INTEGER);
INSERT INTO dials VALUES (1);
SELECT d.width + 2147483646 AS total
FROM (SELECT 1 AS turn, length(CAST(CAST(-1 AS DOUBLE PRECISION) AS TEXT)) AS width FROM dials GROUP BY 1) AS d
WHERE 1 + d.width < 3;
-- rows:
