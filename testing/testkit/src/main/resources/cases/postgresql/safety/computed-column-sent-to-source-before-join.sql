-- One database casts only the rows that the join keeps. A source that is sent the projection casts them all.
CREATE TABLE setting (kind TEXT, val TEXT);
CREATE TABLE kinds (kind TEXT, weight DOUBLE PRECISION);
INSERT INTO setting VALUES ('port', '8080'), ('motto', 'onward');
INSERT INTO kinds VALUES ('port', 1), ('ttl', 2);
SELECT kinds.kind, v
FROM kinds LEFT JOIN (SELECT kind, CAST(val AS INTEGER) AS v FROM setting) AS x ON lower(x.kind) = lower(kinds.kind);
-- rows:
-- port|8080
-- ttl|NULL
