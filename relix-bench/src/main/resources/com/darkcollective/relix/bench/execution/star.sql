-- A star schema, the wide view that a semantic layer queries, and two rollups.
CREATE TABLE region (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE store (id int PRIMARY KEY, region_id int NOT NULL REFERENCES region, city text NOT NULL);
CREATE TABLE product (id int PRIMARY KEY, name text NOT NULL, category text NOT NULL);
CREATE TABLE customer (id int PRIMARY KEY, name text NOT NULL, segment text NOT NULL);
CREATE TABLE sale (
  id int PRIMARY KEY,
  sold_at timestamp NOT NULL,
  store_id int NOT NULL REFERENCES store,
  product_id int NOT NULL REFERENCES product,
  customer_id int NOT NULL REFERENCES customer,
  quantity int NOT NULL,
  amount numeric(10, 2) NOT NULL
);

CREATE VIEW sales AS
SELECT s.id, s.sold_at, s.quantity, s.amount, t.city, r.name AS region,
       p.name AS product, p.category, c.name AS customer, c.segment
FROM sale s
JOIN store t ON t.id = s.store_id
JOIN region r ON r.id = t.region_id
JOIN product p ON p.id = s.product_id
JOIN customer c ON c.id = s.customer_id;

CREATE MATERIALIZED VIEW daily_by_store AS
SELECT CAST(sold_at AS date) AS day, store_id, sum(amount) AS revenue, count(*) AS sales
FROM sale
GROUP BY 1, 2;

CREATE MATERIALIZED VIEW monthly_by_category AS
SELECT date_trunc('month', sold_at) AS month, category, sum(amount) AS revenue, sum(quantity) AS units
FROM sales
GROUP BY 1, 2;
