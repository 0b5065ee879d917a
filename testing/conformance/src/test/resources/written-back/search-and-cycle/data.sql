INSERT INTO links VALUES (1, 2, 'a'), (2, 3, 'b'), (3, 1, 'c'), (1, 4, NULL);
