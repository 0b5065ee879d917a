CREATE TABLE author (id integer PRIMARY KEY, name text NOT NULL, "Born" date, links json, tags json[]);
CREATE TABLE book (id integer PRIMARY KEY, author bigint, title varchar(20), price numeric(6,2), weight real);
CREATE TABLE point (x integer, y integer);
CREATE TABLE nothing (a integer, b text);
CREATE TABLE handle (id oid, at timetz);
CREATE VIEW cheap AS SELECT id, title, price * 2 AS twice FROM book WHERE price < 20;
CREATE VIEW same AS SELECT * FROM nothing;
