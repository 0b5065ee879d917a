SELECT setseed(0);
INSERT INTO region SELECT i, 'region ' || i FROM generate_series(1, 5) i;
INSERT INTO store SELECT i, 1 + i % 5, 'city ' || i % 12 FROM generate_series(1, 20) i;
INSERT INTO product SELECT i, 'product ' || i, 'category ' || i % 25 FROM generate_series(1, 2000) i;
INSERT INTO customer SELECT i, 'customer ' || i, 'segment ' || i % 4 FROM generate_series(1, 30000) i;
INSERT INTO sale
SELECT i, timestamp '2023-01-01' + i * interval '210 seconds', 1 + floor(20 * random()), 1 + floor(2000 * random() ^ 2),
       1 + floor(30000 * random()), 1 + floor(5 * random()), 200 * random()
FROM generate_series(1, 300000) i;
REFRESH MATERIALIZED VIEW daily_by_store;
REFRESH MATERIALIZED VIEW monthly_by_category;
