-- What one tenant may see: the customers of one nation, and the orders of one priority.
CREATE VIEW tenant_customer WITH (security_barrier) AS SELECT * FROM customer WHERE c_nationkey = 7;
CREATE VIEW tenant_orders WITH (security_barrier) AS SELECT * FROM orders WHERE o_orderpriority = '1-URGENT';
CREATE VIEW order_totals AS SELECT l_orderkey AS orderkey, count(*) AS lines, sum(l_quantity) AS quantity FROM lineitem GROUP BY l_orderkey;
