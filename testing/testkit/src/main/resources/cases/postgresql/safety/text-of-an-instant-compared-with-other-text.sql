-- DuckDB moves the cast to the constant, which is no timestamp, and so compares with NULL.
CREATE TABLE visits (id INTEGER, made TIMESTAMPTZ);
INSERT INTO visits VALUES (1, '2024-11-03 05:30:00+00'), (2, NULL);
SELECT id FROM visits WHERE CAST(made AS TEXT) < 'ab';
-- rows:
-- 1
