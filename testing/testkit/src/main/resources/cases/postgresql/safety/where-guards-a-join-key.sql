-- The filter could overflow, so no rule moves it. PostgreSQL tests it on the table, and the join never casts the word.
CREATE TABLE labels (weight INTEGER, code TEXT);
CREATE TABLE racks (rack_id INTEGER);
INSERT INTO labels VALUES (0, 'spare'), (2, '2');
INSERT INTO racks VALUES (1), (2);
SELECT rack_id FROM labels JOIN racks ON rack_id = CAST(code AS INTEGER) WHERE weight + weight > 0;
-- rows:
-- 2
