CREATE TABLE links (src integer NOT NULL, dst integer NOT NULL, label varchar(10));
