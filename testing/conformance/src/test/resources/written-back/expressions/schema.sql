CREATE TYPE mood AS ENUM ('sad', 'ok', 'glad');
CREATE DOMAIN amount AS integer CHECK (VALUE >= 0);
CREATE TYPE pair AS (a integer, b text);
CREATE TABLE item (
  id integer PRIMARY KEY, label varchar(20), code char(4), price numeric(8,2), stock amount, mood mood, tags text[], sizes integer[],
  spec jsonb, raw json, span int4range, part pair, token uuid, flags bit(4), body bytea, host inet, net cidr, words tsvector,
  seen timestamptz, born date, opens time, term interval);
CREATE TABLE note (id integer PRIMARY KEY, item integer, text text, weight double precision);
CREATE TABLE word (w text, c text COLLATE "C", fixed char(3), n name, doc xml, sum money);
CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE sized (id integer PRIMARY KEY, v varchar(10) COLLATE "C", b text COLLATE any_case, at timestamp(3), plain timestamp);
