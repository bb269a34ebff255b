-- An item's own properties, as JSON. NULL for an item that is just like its template.
ALTER TABLE items ADD COLUMN properties TEXT;
