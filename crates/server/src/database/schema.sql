CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL,
    game_master INTEGER NOT NULL,
    banned_until INTEGER NOT NULL,
    ban_reason TEXT NOT NULL
) STRICT;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    account TEXT NOT NULL,
    name TEXT NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    heading REAL NOT NULL,
    sheet TEXT NOT NULL
) STRICT;

-- A chest with a row here and no items is empty; one with no row has never been touched.
CREATE TABLE holdings (
    owner TEXT PRIMARY KEY,
    x REAL,
    y REAL
) STRICT;

-- The key keeps an item from being in two places.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    slot INTEGER NOT NULL,
    pack INTEGER,
    template TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count > 0),
    wielded INTEGER NOT NULL
) STRICT;

CREATE INDEX items_by_owner ON items (owner, slot);

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    next INTEGER NOT NULL
) STRICT;
