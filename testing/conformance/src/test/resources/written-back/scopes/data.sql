INSERT INTO author VALUES (1, 'Ann', '1970-01-02', '{"a":  1}', '{"1","[]"}'), (2, 'Bo', NULL, NULL, '{}'), (3, 'Cy', NULL, '[]', NULL);
INSERT INTO book VALUES (1, 1, 'One', 9.5, 0.5), (2, 1, 'Two', 30, 1.5), (3, 2, NULL, NULL, NULL), (4, NULL, 'Four', 12, 2);
INSERT INTO point VALUES (1, 2);
INSERT INTO nothing VALUES (NULL, NULL), (1, NULL), (2, 'b');
INSERT INTO handle VALUES (1, '10:00+01'), (2, '10:30+01');
