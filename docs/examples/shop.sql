-- The contents of shop.sqlite. To make that file anew, delete it and run:
--   sqlite3 shop.sqlite < shop.sql

PRAGMA page_size = 512;

CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer TEXT NOT NULL,
  item TEXT NOT NULL,
  cents INTEGER NOT NULL
);

-- A thousand orders: forty customers, five items.
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000)
INSERT INTO orders
SELECT n,
       'c' || (n % 40 + 1),
       CASE n % 7 % 5 WHEN 0 THEN 'kettle' WHEN 1 THEN 'teapot' WHEN 2 THEN 'mug' WHEN 3 THEN 'tray' ELSE 'strainer' END,
       500 + n * 37 % 4000
FROM numbers;
