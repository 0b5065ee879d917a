-- The column is text, so its cast is never reached. A bare string would be cast as the statement is parsed.
SELECT k FROM (VALUES (1, '')) AS given (k, v)
WHERE COALESCE(CASE WHEN v NOT IN ('1', '2') THEN 2 END, CAST(v AS INTEGER)) >= k;
-- rows:
-- 1
