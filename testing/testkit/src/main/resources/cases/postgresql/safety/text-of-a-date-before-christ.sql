-- DuckDB puts the era in parentheses, after the date.
CREATE TABLE events (day DATE, moment TIMESTAMP);
INSERT INTO events VALUES ('0044-03-15 BC', '0044-03-15 12:00:00 BC'), ('2024-03-15', '2024-03-15 12:00:00');
SELECT CAST(day AS TEXT) AS day, CAST(moment AS TEXT) AS moment, extract(year FROM day) AS yr FROM events;
-- rows:
-- 0044-03-15 BC|0044-03-15 12:00:00 BC|-44
-- 2024-03-15|2024-03-15 12:00:00|2024
