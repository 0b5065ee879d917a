INSERT INTO region VALUES (1, 'north'), (2, 'south');
INSERT INTO store VALUES (1, 1, 'Oslo'), (2, 1, NULL), (3, 2, 'Rome'), (4, 2, 'Bari');
INSERT INTO product VALUES (1, 'tea'), (2, 'tea'), (3, 'jam');
INSERT INTO promo VALUES (1, 'sale'), (2, NULL);
INSERT INTO secret VALUES ('a', 1), ('b', 2);
INSERT INTO sale SELECT i, 1 + i % 3, 1 + i / 2 % 3, nullif(i / 5 % 3, 0), timestamp '2023-12-20' + i * interval '9 hours',
  date '2023-12-01' + nullif(i % 90, 7), nullif(i % 7, 6), nullif(i % 11, 3) * 1.25, (ARRAY['new', 'paid', 'sent', NULL])[1 + i % 4],
  i / 4.0, (ARRAY[1.0, 1.00, 2])[1 + i % 3] FROM generate_series(1, 300) i;
