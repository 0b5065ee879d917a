INSERT INTO item VALUES
  (1, 'Red fox', 'ab', 1.50, 5, 'glad', '{a,b}', '{1,2,3}', '{"a": 1, "b": {"c": [1, 2]}}', '{"z": 1,  "a": 2}', '[1,5)', '(1,x)',
   '0b9f6c1e-aaaa-4bbb-8ccc-00000000000d', '1010', '\x00ff', '10.0.0.1', '10.0.0.0/8', 'fox:2 red:1', '2024-03-10 10:30+00', '2000-02-29', '08:00', '1 day 2 hours'),
  (2, 'owl', 'abcd', 'NaN', 0, 'sad', '{}', '{3,NULL}', '[1, "a"]', 'null', 'empty', '(,)',
   NULL, '0001', '', '::1', '192.168.0.0/16', '', 'infinity', '0044-03-15 BC', '24:00', '-1 month'),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO note VALUES (1, 1, 'b', 0.5), (2, 1, 'a', 2), (3, 2, 'c', 1), (4, NULL, NULL, NULL);
INSERT INTO word VALUES ('a', 'a', 'a', 'a', '<a>1</a>', 1.5), ('B', 'B', 'B', 'B', 'x', 2), ('É', 'É', 'É', 'É', NULL, NULL);
INSERT INTO sized VALUES (1, 'é', 'a', '2020-01-01', NULL), (2, 'B', 'A', NULL, '2020-01-01');
