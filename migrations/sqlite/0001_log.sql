-- The log. docs/format.md describes it. The view_ tables are not here: they can always be rebuilt.

CREATE TABLE leagues (
    league      INTEGER PRIMARY KEY,
    id          BLOB    NOT NULL UNIQUE,
    name        TEXT    NOT NULL,
    name_key    TEXT    NOT NULL UNIQUE,
    entry       INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    hash        TEXT    NOT NULL,
    recorded_at TEXT    NOT NULL
) STRICT;

CREATE TABLE entries (
    league         INTEGER NOT NULL,
    entry          INTEGER NOT NULL,
    command_id     BLOB    NOT NULL,
    recorded_at    TEXT    NOT NULL,
    actor          TEXT    NOT NULL,
    action         TEXT    NOT NULL,
    undoes         INTEGER,
    correction     INTEGER NOT NULL,
    first_position INTEGER NOT NULL,
    last_position  INTEGER NOT NULL,
    hash           TEXT    NOT NULL,
    request        TEXT,
    PRIMARY KEY (league, entry)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entries_by_command ON entries (league, command_id);
CREATE INDEX entries_that_undo ON entries (league, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX entries_that_correct ON entries (league, last_position) WHERE correction = 1;

CREATE TABLE events (
    league   INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    stream   INTEGER NOT NULL,
    type     TEXT    NOT NULL,
    version  INTEGER NOT NULL,
    data     TEXT    NOT NULL,
    PRIMARY KEY (league, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE private_parts (
    league   INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    digest   TEXT    NOT NULL,
    salt     TEXT,
    data     TEXT,
    PRIMARY KEY (league, position, entry)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER events_keep BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER events_stay BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER entries_keep BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER entries_stay BEFORE UPDATE
OF league, entry, command_id, recorded_at, actor, action, undoes, correction, first_position, last_position, hash
ON entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER entries_only_blank BEFORE UPDATE OF request ON entries WHEN NEW.request IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER private_parts_keep BEFORE DELETE ON private_parts
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER private_parts_stay BEFORE UPDATE OF league, position, entry, digest ON private_parts
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER private_parts_only_blank BEFORE UPDATE OF salt, data ON private_parts
WHEN NEW.salt IS NOT NULL OR NEW.data IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER leagues_keep BEFORE DELETE ON leagues
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER leagues_only_advance BEFORE UPDATE ON leagues
WHEN NEW.league <> OLD.league OR NEW.id <> OLD.id OR NEW.entry < OLD.entry OR NEW.position < OLD.position
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
