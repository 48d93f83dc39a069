-- Who may do what. These are ordinary tables: they are not in the log, and stay out of exports.
-- Times are seconds since 1970.

CREATE TABLE accounts (
    account       BIGINT  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          TEXT    NOT NULL,
    name_key      TEXT    NOT NULL UNIQUE,
    password_hash TEXT,
    administrator BIGINT  NOT NULL
);

-- A secretary's grant has season 0 and team 0. Any other is a scorer's.
CREATE TABLE grants (
    account BIGINT  NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league  BIGINT  NOT NULL,
    season  BIGINT  NOT NULL,
    team    BIGINT  NOT NULL,
    PRIMARY KEY (account, league, team)
);

-- Sessions, API tokens and one-time links, each known only by its SHA-256.
CREATE TABLE credentials (
    credential BIGINT  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest     TEXT    NOT NULL UNIQUE,
    account    BIGINT  NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind       TEXT    NOT NULL,
    label      TEXT    NOT NULL,
    created_at BIGINT  NOT NULL,
    expires_at BIGINT
);

CREATE TABLE public_leagues (
    league BIGINT  PRIMARY KEY
);

-- By a digest of the name that was tried, since people type passwords into the wrong box.
CREATE TABLE sign_in_attempts (
    digest   TEXT    PRIMARY KEY,
    attempts BIGINT  NOT NULL,
    since    BIGINT  NOT NULL
);
