CREATE TABLE money (
    id integer, a numeric(8,2), b numeric(8,2), wide numeric(15,2), fine numeric(38,10), huge numeric(38,0),
    unbounded numeric, f double precision, r real);
INSERT INTO money VALUES
    (1, 1.05, 0.35, 1234567890123.45, 0.0001234567, 0, 0.5, 2.5e20, 0.1),
    (2, 10.70, 0.10, 0.10, 0, 0, 1, 0, 1),
    (3, 0.55, 1, 0.01, NULL, NULL, NULL, NULL, NULL);

CREATE TABLE numbers (id integer, n integer, big bigint);
INSERT INTO numbers VALUES
    (1, 1700000001, 1700000000000000000), (2, 1700000002, 1700000000000000000), (3, 1700000003, 1700000000000000000),
    (4, 1073741823, 1700000000000000000), (5, 1073741824, 1700000000000000000), (6, NULL, 1700000000000000000);

-- The second starts with the sign of the kelvin.
CREATE TABLE words (id integer, name text);
INSERT INTO words VALUES (1, 'École'), (2, 'Kelvin');

CREATE TABLE times (day date, at timestamp, instant timestamptz);
INSERT INTO times VALUES ('2024-03-10', '2024-03-10 02:30:00', '2024-03-09 17:00:00+00');
