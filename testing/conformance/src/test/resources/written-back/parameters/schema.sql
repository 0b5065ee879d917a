CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE TYPE pair AS (a integer, b text);
CREATE TABLE item (id integer PRIMARY KEY, big bigint, small smallint, name varchar(20), note text, code char(3), price numeric(6,2), weight real, day date, at timestamptz, key uuid, doc jsonb, tags text[], mood mood, ok boolean);
