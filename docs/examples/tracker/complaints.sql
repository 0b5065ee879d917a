SELECT o.item, count(*) AS tickets
FROM desk.tickets t
JOIN shop.orders o ON o.id = t.order_id
WHERE t.status = 'open' AND t.opened >= DATE '2026-04-01'
GROUP BY o.item
ORDER BY o.item
