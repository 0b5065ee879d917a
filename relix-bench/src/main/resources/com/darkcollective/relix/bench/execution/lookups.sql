-- Short queries on TPC-H at scale 0.1 with indexes.sql and views.sql. Each is fast as written, and must stay so.
-- Where SQLite needs other words than SqliteSpelling gives it, they follow the line "-- sqlite:".
-- name: sum-for-one-customer
SELECT o_orderkey, (SELECT sum(l_quantity) FROM lineitem WHERE l_orderkey = o_orderkey) FROM orders WHERE o_custkey = 4711 ORDER BY 1;
-- name: subquery-on-a-page
SELECT o_orderkey, (SELECT max(l_shipdate) FROM lineitem WHERE l_orderkey = o_orderkey) FROM orders ORDER BY o_totalprice DESC LIMIT 20;
-- name: in-by-name
SELECT count(*) FROM orders WHERE o_custkey IN (SELECT c_custkey FROM customer WHERE c_name = 'Customer#000004711');
-- name: not-in
SELECT count(*) FROM customer WHERE c_custkey NOT IN (SELECT o_custkey FROM orders WHERE o_totalprice > 400000);
-- name: keyset-page
SELECT l_orderkey, l_linenumber FROM lineitem WHERE (l_orderkey, l_linenumber) > (500000, 2) ORDER BY 1, 2 LIMIT 20;
-- name: not-materialized
WITH o AS NOT MATERIALIZED (SELECT * FROM orders) SELECT a.o_totalprice, b.o_totalprice FROM o a, o b WHERE a.o_orderkey = 7 AND b.o_orderkey = 32;
-- name: date-against-timestamp
SELECT count(*) FROM orders WHERE o_orderdate >= current_date - interval '3 days';
-- sqlite:
SELECT count(*) FROM orders WHERE o_orderdate >= date('now', '-3 days');
-- name: text-page
SELECT p_name FROM part WHERE p_name > 'maroon' ORDER BY p_name LIMIT 20;
-- name: left-join-is-null
SELECT count(*) FROM customer LEFT JOIN orders ON o_custkey = c_custkey AND o_totalprice > 400000 WHERE o_orderkey IS NULL;
-- name: latest-with-names
SELECT o_totalprice, c_name FROM orders LEFT JOIN customer ON c_custkey = o_custkey ORDER BY o_totalprice DESC LIMIT 5;
-- name: offset-page
SELECT o_orderkey, c_name FROM orders JOIN customer ON c_custkey = o_custkey ORDER BY o_orderkey LIMIT 20 OFFSET 200;
-- name: keyset-page-backwards
SELECT l_orderkey, l_linenumber FROM lineitem WHERE (l_orderkey, l_linenumber) < (300000, 3) ORDER BY l_orderkey DESC, l_linenumber DESC LIMIT 20;
-- name: keyset-page-by-date
SELECT o_orderkey, o_orderdate FROM orders WHERE (o_orderdate, o_orderkey) > (DATE '1995-06-01', 1000) ORDER BY o_orderdate, o_orderkey LIMIT 20;
-- name: page-of-a-page
SELECT o_orderkey, c_name FROM (SELECT * FROM orders ORDER BY o_totalprice DESC LIMIT 10) page JOIN customer ON c_custkey = o_custkey ORDER BY o_totalprice DESC;
-- name: exists-on-a-page
SELECT c_custkey FROM customer WHERE EXISTS (SELECT 1 FROM orders WHERE o_custkey = c_custkey AND o_orderstatus = 'P') ORDER BY c_custkey LIMIT 20;
-- name: not-exists-in-a-range
SELECT c_custkey FROM customer WHERE c_custkey BETWEEN 100 AND 150 AND NOT EXISTS (SELECT 1 FROM orders WHERE o_custkey = c_custkey);
-- name: exists-as-a-column
SELECT c_name, EXISTS (SELECT 1 FROM orders WHERE o_custkey = c_custkey AND o_orderstatus = 'O') AS has_open FROM customer WHERE c_custkey IN (10, 20, 30);
-- name: exists-alone
SELECT EXISTS (SELECT 1 FROM lineitem WHERE l_shipmode = 'AIR');
-- name: exists-or-flag
SELECT o_orderkey FROM orders WHERE o_custkey = 4711 AND (o_orderstatus = 'O' OR EXISTS (SELECT 1 FROM lineitem WHERE l_orderkey = o_orderkey AND l_returnflag = 'R'));
-- name: in-list-of-keys
SELECT o_orderkey, o_totalprice FROM orders WHERE o_orderkey IN (1, 7, 32, 65, 97, 129, 4711, 70017, 300001, 599969);
-- name: in-list-of-names
SELECT c_custkey FROM customer WHERE c_name IN ('Customer#000000007', 'Customer#000004711', 'Customer#000012000');
-- name: in-list-of-pairs
SELECT l_quantity FROM lineitem WHERE (l_orderkey, l_linenumber) IN ((1, 2), (7, 3), (32, 1));
-- name: or-of-keys
SELECT o_orderkey FROM orders WHERE o_orderkey = 7 OR o_custkey = 4711 OR o_clerk = 'Clerk#000000042';
-- name: latest-orders-of-each
SELECT c_custkey, o_orderkey FROM customer, LATERAL (SELECT o_orderkey FROM orders WHERE o_custkey = c_custkey ORDER BY o_orderkey DESC LIMIT 3) latest WHERE c_custkey < 20;
-- not for sqlite, which has no LATERAL
-- name: lateral-totals
SELECT o_orderkey, lines FROM orders LEFT JOIN LATERAL (SELECT count(*) AS lines FROM lineitem WHERE l_orderkey = o_orderkey) totals ON true WHERE o_clerk = 'Clerk#000000042';
-- not for sqlite, which has no LATERAL
-- name: latest-as-a-column
SELECT c_name, (SELECT o_totalprice FROM orders WHERE o_custkey = c_custkey ORDER BY o_orderkey DESC LIMIT 1) FROM customer ORDER BY c_name LIMIT 20;
-- name: greatest-by-index
SELECT max(o_totalprice) FROM orders;
-- name: least-text-by-index
SELECT min(p_name) FROM part;
-- name: both-ends-by-index
SELECT (SELECT min(o_orderdate) FROM orders), (SELECT max(o_orderdate) FROM orders);
-- name: row-of-the-greatest
SELECT o_orderkey FROM orders WHERE o_totalprice = (SELECT max(o_totalprice) FROM orders);
-- name: union-all-with-a-limit
SELECT c_custkey AS id FROM customer UNION ALL SELECT o_orderkey FROM orders ORDER BY id LIMIT 10;
-- name: union-of-lookups
SELECT o_orderkey FROM orders WHERE o_custkey = 4711 UNION SELECT l_orderkey FROM lineitem WHERE l_partkey = 4711;
-- name: distinct-on
SELECT DISTINCT ON (o_custkey) o_custkey, o_orderkey FROM orders WHERE o_custkey < 50 ORDER BY o_custkey, o_orderkey DESC;
-- sqlite:
SELECT o_custkey, max(o_orderkey) FROM orders WHERE o_custkey < 50 GROUP BY o_custkey ORDER BY o_custkey;
-- name: distinct-page
SELECT DISTINCT o_clerk FROM orders ORDER BY o_clerk LIMIT 10;
-- name: grouped-page
SELECT o_custkey, count(*) FROM orders GROUP BY o_custkey ORDER BY o_custkey LIMIT 10;
-- name: first-of-each-by-rank
SELECT o_custkey, o_orderkey FROM (SELECT o_custkey, o_orderkey, row_number() OVER (PARTITION BY o_custkey ORDER BY o_orderkey) AS place FROM orders WHERE o_custkey IN (10, 20, 4711)) ranked WHERE place = 1;
-- name: with-read-once
WITH mine AS (SELECT * FROM orders WHERE o_custkey = 4711) SELECT o_orderkey, l_linenumber FROM mine JOIN lineitem ON l_orderkey = o_orderkey;
-- name: with-read-twice
WITH mine AS (SELECT * FROM orders WHERE o_clerk = 'Clerk#000000042') SELECT o_orderkey FROM mine WHERE o_totalprice > (SELECT avg(o_totalprice) FROM mine);
-- name: view-of-totals
SELECT lines, quantity FROM order_totals WHERE orderkey = 4711;
-- name: text-prefix
SELECT p_partkey FROM part WHERE p_name LIKE 'maroon b%';
-- sqlite:
SELECT p_partkey FROM part WHERE p_name GLOB 'maroon b*';
-- name: text-range
SELECT c_custkey FROM customer WHERE c_name >= 'Customer#0000047' AND c_name < 'Customer#0000048';
-- name: date-range
SELECT o_orderdate, count(*) FROM orders WHERE o_orderdate BETWEEN DATE '1995-03-01' AND DATE '1995-03-07' GROUP BY o_orderdate ORDER BY o_orderdate;
-- name: date-plus-interval
SELECT count(*) FROM orders WHERE o_orderdate >= DATE '1995-03-01' AND o_orderdate < DATE '1995-03-01' + interval '1 week';
-- sqlite:
SELECT count(*) FROM orders WHERE o_orderdate >= '1995-03-01' AND o_orderdate < date('1995-03-01', '+7 days');
-- name: recent-of-one-status
SELECT count(*) FROM orders WHERE o_orderstatus = 'O' AND o_orderdate > now() - interval '30 days';
-- sqlite:
SELECT count(*) FROM orders WHERE o_orderstatus = 'O' AND o_orderdate > datetime('now', '-30 days');
-- name: recent-with-names
SELECT c_name, o_orderkey FROM customer JOIN orders ON o_custkey = c_custkey WHERE o_orderdate >= current_date - 7;
-- sqlite:
SELECT c_name, o_orderkey FROM customer JOIN orders ON o_custkey = c_custkey WHERE o_orderdate >= date('now', '-7 days');
-- name: arithmetic-beside-a-key
SELECT l_linenumber FROM lineitem JOIN orders ON o_orderkey = l_orderkey WHERE o_custkey = 4711 AND l_extendedprice / l_quantity > 1000 AND l_linenumber + 1 > 2;
-- name: next-key
SELECT b.o_orderkey FROM orders a JOIN orders b ON b.o_orderkey = a.o_orderkey + 1 WHERE a.o_custkey = 4711;
-- name: computed-on-a-page
SELECT o_orderkey, o_totalprice / (o_shippriority + 1) FROM orders WHERE o_totalprice * 2 > 1000 ORDER BY o_orderkey LIMIT 20;
-- name: price-range
SELECT o_orderkey FROM orders WHERE o_totalprice BETWEEN 100000 AND 100050.50;
-- name: order-with-details
SELECT c_name, l_linenumber, p_name, s_name FROM orders JOIN customer ON c_custkey = o_custkey JOIN lineitem ON l_orderkey = o_orderkey JOIN part ON p_partkey = l_partkey LEFT JOIN supplier ON s_suppkey = l_suppkey WHERE o_orderkey = 4711 ORDER BY l_linenumber;
-- name: counts-for-a-few
SELECT c_custkey, c_name, count(o_orderkey) FROM customer LEFT JOIN orders ON o_custkey = c_custkey WHERE c_custkey BETWEEN 1 AND 20 GROUP BY c_custkey, c_name;
-- name: above-own-average
SELECT l_orderkey, l_linenumber FROM lineitem l WHERE l_partkey = 4711 AND l_quantity > (SELECT avg(l_quantity) FROM lineitem WHERE l_orderkey = l.l_orderkey);
-- name: tenant-by-key
SELECT o_totalprice FROM tenant_orders WHERE o_orderkey = 4711;
-- name: tenant-by-name
SELECT c_custkey FROM tenant_customer WHERE c_name = 'Customer#000000062';
-- name: tenant-by-dates
SELECT count(*) FROM tenant_orders WHERE o_orderdate >= DATE '1995-03-01' AND o_orderdate < DATE '1995-03-08';
-- name: tenant-join
SELECT c_name, o_orderkey FROM tenant_customer JOIN tenant_orders ON o_custkey = c_custkey WHERE c_custkey = 62;
-- name: orders-by-name
SELECT o_orderkey FROM orders WHERE o_custkey = (SELECT c_custkey FROM customer WHERE c_name = 'Customer#000004711');
-- name: arithmetic-before-a-join
SELECT count(*) FROM customer JOIN orders ON c_custkey = o_custkey WHERE c_custkey + c_nationkey < 30;
-- name: last-keys
SELECT o_orderkey, c_name FROM orders JOIN customer ON c_custkey = o_custkey WHERE o_orderkey > (SELECT max(o_orderkey) - 100 FROM orders);
-- name: count-filters-a-page
SELECT c_custkey FROM customer WHERE (SELECT count(*) FROM orders WHERE o_custkey = c_custkey) > 20 ORDER BY c_custkey LIMIT 10;
-- name: name-as-a-column
SELECT o_orderkey, (SELECT c_name FROM customer WHERE c_custkey = o_custkey) FROM orders ORDER BY o_orderdate DESC, o_orderkey LIMIT 10;
-- name: in-a-page
SELECT l_orderkey, l_linenumber FROM lineitem WHERE l_orderkey IN (SELECT o_orderkey FROM orders ORDER BY o_totalprice DESC LIMIT 5);
-- name: recursive-chain
WITH RECURSIVE chain(k, n) AS (SELECT CAST(7 AS bigint), 1 UNION ALL SELECT o_custkey, n + 1 FROM chain JOIN orders ON o_orderkey = k WHERE n < 10) SELECT * FROM chain;
-- name: having-on-a-page
SELECT o_custkey, sum(o_totalprice) FROM orders GROUP BY o_custkey HAVING sum(o_totalprice) > 2000000 ORDER BY o_custkey LIMIT 5;
-- name: key-through-a-union
SELECT * FROM (SELECT c_custkey AS k, c_name AS n FROM customer UNION ALL SELECT p_partkey, p_name FROM part) u WHERE k = 77;
-- name: numbered-page
SELECT o_orderkey, row_number() OVER (PARTITION BY o_custkey ORDER BY o_orderkey) FROM orders WHERE o_custkey < 3000 ORDER BY o_custkey, o_orderkey LIMIT 10;
