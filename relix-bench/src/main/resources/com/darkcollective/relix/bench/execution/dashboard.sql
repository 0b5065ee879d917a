-- What a dashboard asks of the wide view of star.sql. No rollup can answer the last four.
-- name: total
SELECT sum(amount), count(*) FROM sales;
-- name: months-by-city
SELECT date_trunc('month', sold_at) AS month, city, sum(amount) AS revenue, count(*) AS sales
FROM sales WHERE sold_at >= '2024-01-01' GROUP BY 1, 2;
-- name: average-by-region
SELECT region, avg(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC;
-- name: weeks-of-a-region
SELECT date_trunc('week', sold_at), count(*) FROM sales WHERE region = 'region 2' GROUP BY 1 ORDER BY 1;
-- name: years-by-category
SELECT extract(year FROM sold_at), category, sum(quantity) FROM sales GROUP BY 1, 2;
-- name: top-categories
SELECT category, sum(amount) FROM sales WHERE sold_at >= '2024-04-01' AND sold_at < '2024-07-01'
GROUP BY 1 ORDER BY 2 DESC LIMIT 5;
-- name: segments
SELECT segment, sum(amount) FROM sales GROUP BY 1;
-- name: hours
SELECT extract(hour FROM sold_at), sum(quantity) FROM sales GROUP BY 1;
-- name: largest-sales
SELECT id, amount FROM sales ORDER BY amount DESC, id LIMIT 10;
-- name: one-sale
SELECT customer, product, amount FROM sales WHERE id = 4711;
