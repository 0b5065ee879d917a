-- What did the items that arrived broken cost us?
--
-- The returns are in returns.csv and the orders in shop.sqlite. The numbers of
-- the returned orders go to SQLite as a filter, so it sends back only those.

SELECT o.item, count(*) AS broken, sum(o.cents) AS cents
FROM returns r
JOIN shop.orders o ON o.id = r.order_id
WHERE r.reason = 'broken'
GROUP BY o.item
ORDER BY o.item;
