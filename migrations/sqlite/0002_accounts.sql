-- Who may do what. These are ordinary tables: they are not in the log, and stay out of exports.
-- Times are seconds since 1970.

CREATE TABLE accounts (
    account       INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT    NOT NULL,
    name_key      TEXT    NOT NULL UNIQUE,
    password_hash TEXT,
    administrator INTEGER NOT NULL
) STRICT;

-- A secretary's grant has season 0 and team 0. Any other is a scorer's.
CREATE TABLE grants (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league  INTEGER NOT NULL,
    season  INTEGER NOT NULL,
    team    INTEGER NOT NULL,
    PRIMARY KEY (account, league, team)
) STRICT, WITHOUT ROWID;

-- Sessions, API tokens and one-time links, each known only by its SHA-256.
CREATE TABLE credentials (
    credential INTEGER PRIMARY KEY AUTOINCREMENT,
    digest     TEXT    NOT NULL UNIQUE,
    account    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind       TEXT    NOT NULL,
    label      TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;

CREATE TABLE public_leagues (
    league INTEGER PRIMARY KEY
) STRICT;

-- By a digest of the name that was tried, since people type passwords into the wrong box.
CREATE TABLE sign_in_attempts (
    digest   TEXT    PRIMARY KEY,
    attempts INTEGER NOT NULL,
    since    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
