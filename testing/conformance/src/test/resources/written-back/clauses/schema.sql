CREATE TABLE parcels (id INTEGER PRIMARY KEY, town TEXT NOT NULL, weight NUMERIC, quota INTEGER);
CREATE TABLE scans (id INTEGER PRIMARY KEY, parcel INTEGER, step INTEGER NOT NULL, state TEXT);
CREATE TABLE notes (id INTEGER, body TEXT);
CREATE TABLE old_notes () INHERITS (notes);
CREATE VIEW held AS SELECT s.id, s.parcel, p.town FROM scans s JOIN parcels p ON p.id = s.parcel WHERE s.state = 'held';
CREATE VIEW latest AS SELECT DISTINCT ON (parcel) parcel, state FROM scans ORDER BY parcel, step DESC;
