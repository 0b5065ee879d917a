-- A cast that cannot fail lies between the constant and the one that can.
CREATE TABLE bells (peals INTEGER);
INSERT INTO bells VALUES (1);
SELECT CAST(CAST(tag AS VARCHAR) AS INTEGER) AS n
FROM (WITH rung AS MATERIALIZED (SELECT peals FROM bells) SELECT 'loud' AS tag FROM rung WHERE peals > 5) AS tagged;
-- rows:
