-- Which books did the readers of one branch borrow again and again?
--
-- The products become joins, the branch's number reaches the loans, and the
-- part of HAVING that reads only a key is checked before the rows are grouped.

CREATE TABLE branch (id integer PRIMARY KEY, town text NOT NULL);
CREATE TABLE book (id integer PRIMARY KEY, title text NOT NULL, published integer);
CREATE TABLE loan (book_id integer NOT NULL, branch_id integer NOT NULL, due date);

SELECT br.town, b.title, count(*) AS loans
FROM branch br, loan l, book b
WHERE br.id = l.branch_id
  AND l.book_id = b.id
  AND br.id = 7
  AND b.published BETWEEN 1950 AND 1999
GROUP BY br.town, b.title
HAVING count(*) > 10 AND b.title LIKE 'The %';
