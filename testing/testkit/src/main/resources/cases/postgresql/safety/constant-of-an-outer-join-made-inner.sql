-- On the padded side the column is no constant. Once the join is inner, PostgreSQL divides by it as it plans.
CREATE TABLE gates (width INTEGER);
INSERT INTO gates VALUES (1);
SELECT 1.05 / (marks.level - 1) AS share
FROM gates LEFT JOIN (SELECT CAST(TRUE AS INTEGER) AS level FROM gates WHERE width <> 0) AS marks ON TRUE
WHERE marks.level <> 1;
-- rows:
