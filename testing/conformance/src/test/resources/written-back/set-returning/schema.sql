CREATE TYPE spot AS (x integer, label text);
CREATE TABLE posts (id integer PRIMARY KEY, words integer, tags text[], scores integer[], doc jsonb, spots spot[], home spot);
