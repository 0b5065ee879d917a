-- The blanks that pad a CHAR count on neither side.
CREATE TABLE bins (code CHAR(3));
INSERT INTO bins VALUES ('a'), ('');
SELECT code <> ANY (SELECT b.code FROM bins AS c) AS other, code >= ALL (SELECT code FROM bins) AS last,
  code IN (SELECT CAST('a' AS CHAR(3))) AS listed
FROM bins AS b;
-- rows:
-- false|true|true
-- false|false|false
