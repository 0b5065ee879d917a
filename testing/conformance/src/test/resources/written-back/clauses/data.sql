INSERT INTO parcels VALUES (1, 'Ayr', 1.0, 1), (2, 'Ayr', 1.00, 2), (3, 'Bath', 2.5, NULL), (4, 'Cork', NULL, 0);
INSERT INTO scans VALUES (1, 1, 1, 'held'), (2, 1, 2, 'sent'), (3, 2, 1, 'held'), (4, 3, 1, 'sent'), (5, 3, 2, 'held'),
  (6, 3, 3, NULL), (7, NULL, 1, 'lost'), (8, NULL, 2, 'held');
INSERT INTO notes SELECT n, 'note ' || n FROM generate_series(1, 40) AS n;
INSERT INTO old_notes VALUES (100, 'old');
