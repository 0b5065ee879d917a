-- Who has ordered nothing? The two queries look alike, and are not.

CREATE TABLE customer (id INT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE orders (id INT PRIMARY KEY, customer INT);

SELECT name FROM customer WHERE id NOT IN (SELECT customer FROM orders);

SELECT name FROM customer c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer = c.id);
