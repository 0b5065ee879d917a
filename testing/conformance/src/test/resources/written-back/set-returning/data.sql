INSERT INTO posts VALUES (1, 3, '{z,a,m}', '{5,1}', '{"a": 1, "list": [3, "x"]}', '{"(1,one)","(2,two)"}', '(7,seven)'), (2, 0, '{}', NULL, '{"list": []}', NULL, NULL), (3, 2, '{b,NULL}', '{9,8,7}', '{"a": 2, "b": "long", "list": [{}]}', '{}', '(8,)');
INSERT INTO links VALUES (1, 2, 'a'), (2, 3, 'b'), (3, 1, 'c'), (1, 4, NULL);
