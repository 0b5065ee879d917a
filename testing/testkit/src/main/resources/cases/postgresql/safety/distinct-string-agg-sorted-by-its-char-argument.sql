-- The argument is cast to text. A sort key that is not cast with it is no longer among the arguments.
CREATE TABLE payments (currency CHAR(3));
INSERT INTO payments VALUES ('USD'), ('EUR'), ('USD'), (NULL);
SELECT string_agg(DISTINCT currency, ',' ORDER BY currency DESC) AS currencies FROM payments;
-- rows:
-- USD,EUR
