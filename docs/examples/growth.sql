-- How did one customer's spending change from year to year?
--
-- The WITH query is read twice, so PostgreSQL computes it for every customer
-- and filters afterwards. relix moves the filter inside, where the index serves it.

CREATE TABLE orders (id int PRIMARY KEY, customer int NOT NULL, year int NOT NULL, amount int NOT NULL);
CREATE INDEX ON orders (customer);

WITH spent AS (SELECT customer, year, sum(amount) AS total FROM orders GROUP BY customer, year)
SELECT cur.year, cur.total - prev.total AS growth
FROM spent cur JOIN spent prev ON prev.customer = cur.customer AND prev.year = cur.year - 1
WHERE cur.customer = 42;
