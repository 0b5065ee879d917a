-- PostgreSQL does not merge a subquery that has a WITH. Merged, the cast of the constant fails as the query is read.
CREATE TABLE bells (peals INTEGER);
INSERT INTO bells VALUES (1);
SELECT CAST(tag AS INTEGER) AS n
FROM (WITH rung AS (SELECT peals FROM bells) SELECT 'loud' AS tag FROM rung, rung AS again WHERE rung.peals > 5) AS tagged;
-- rows:
