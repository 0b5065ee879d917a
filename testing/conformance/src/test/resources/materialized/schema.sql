CREATE TABLE region (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE store (id int PRIMARY KEY, region_id int NOT NULL REFERENCES region, city varchar(20));
CREATE TABLE product (id int PRIMARY KEY, category text NOT NULL);
CREATE TABLE promo (id int PRIMARY KEY, kind text);
CREATE TABLE sale (id int PRIMARY KEY, store_id int NOT NULL REFERENCES store, product_id int NOT NULL REFERENCES product,
  promo_id int REFERENCES promo, sold timestamp NOT NULL, due date, qty int, price numeric(8, 2), status varchar(8),
  weight float8, rate numeric);
CREATE TABLE secret (tenant text, n int);
CREATE VIEW wide AS
  SELECT s.*, t.city, r.name AS region, p.category, m.kind FROM sale s LEFT JOIN store t ON t.id = s.store_id
  LEFT JOIN region r ON r.id = t.region_id LEFT JOIN product p ON p.id = s.product_id LEFT JOIN promo m ON m.id = s.promo_id;
CREATE VIEW fenced WITH (security_barrier) AS SELECT * FROM promo WHERE id > 1;
ALTER TABLE secret ENABLE ROW LEVEL SECURITY;
