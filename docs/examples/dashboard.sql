SELECT date_trunc('month', sold_at) AS month, city, sum(amount) AS revenue, count(*) AS sales
FROM sales
WHERE sold_at >= '2024-01-01'
GROUP BY 1, 2;
