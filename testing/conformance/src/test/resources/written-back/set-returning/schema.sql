CREATE TYPE spot AS (x integer, label text);
CREATE TABLE posts (id integer PRIMARY KEY, words integer, tags text[], scores integer[], doc jsonb, spots spot[], home spot);
CREATE FUNCTION two(n int, OUT a int, OUT b text) RETURNS SETOF record LANGUAGE sql AS $$ SELECT g, g::text FROM generate_series(1, n) g $$;
CREATE FUNCTION one(n int, OUT a int) LANGUAGE sql IMMUTABLE AS $$ SELECT n $$;
CREATE FUNCTION tab(n int) RETURNS TABLE (v varchar(3)) LANGUAGE sql AS $$ SELECT 'x'::varchar $$;
CREATE FUNCTION allp() RETURNS SETOF posts LANGUAGE sql STABLE AS $$ SELECT * FROM posts $$;
CREATE FUNCTION anon(int) RETURNS SETOF record LANGUAGE sql AS $$ SELECT 1, 'a'::text $$;
CREATE FUNCTION dup(f1 anyelement, OUT f2 anyelement, OUT f3 anyarray) LANGUAGE sql AS 'select $1, array[$1,$1]';
CREATE FUNCTION nothing() RETURNS void LANGUAGE sql AS '';
