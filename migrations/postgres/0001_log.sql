-- The log. docs/format.md describes it. The view_ tables are not here: they can always be rebuilt.

CREATE TABLE leagues (
    league      BIGINT      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id          UUID        NOT NULL UNIQUE,
    name        TEXT        NOT NULL,
    name_key    TEXT        NOT NULL UNIQUE,
    entry       BIGINT      NOT NULL,
    position    BIGINT      NOT NULL,
    hash        TEXT        NOT NULL,
    recorded_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE entries (
    league         BIGINT      NOT NULL,
    entry          BIGINT      NOT NULL,
    command_id     UUID        NOT NULL,
    recorded_at    TIMESTAMPTZ NOT NULL,
    actor          TEXT        NOT NULL,
    action         TEXT        NOT NULL,
    undoes         BIGINT,
    correction     BIGINT      NOT NULL,
    first_position BIGINT      NOT NULL,
    last_position  BIGINT      NOT NULL,
    hash           TEXT        NOT NULL,
    request        TEXT,
    PRIMARY KEY (league, entry)
);
CREATE UNIQUE INDEX entries_by_command ON entries (league, command_id);
CREATE INDEX entries_that_undo ON entries (league, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX entries_that_correct ON entries (league, last_position) WHERE correction = 1;

CREATE TABLE events (
    league   BIGINT NOT NULL,
    position BIGINT NOT NULL,
    entry    BIGINT NOT NULL,
    season   BIGINT NOT NULL,
    stream   BIGINT NOT NULL,
    type     TEXT   NOT NULL,
    version  BIGINT NOT NULL,
    data     TEXT   NOT NULL,
    PRIMARY KEY (league, position)
);

CREATE TABLE private_parts (
    league   BIGINT NOT NULL,
    position BIGINT NOT NULL,
    entry    BIGINT NOT NULL,
    digest   TEXT   NOT NULL,
    salt     TEXT,
    data     TEXT,
    PRIMARY KEY (league, position, entry)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the log is append-only';
END
$$;

CREATE TRIGGER events_stay BEFORE UPDATE OR DELETE OR TRUNCATE ON events
EXECUTE FUNCTION refuse_change();

CREATE TRIGGER entries_stay BEFORE DELETE OR TRUNCATE OR UPDATE
OF league, entry, command_id, recorded_at, actor, action, undoes, correction, first_position, last_position, hash
ON entries
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER entries_only_blank BEFORE UPDATE OF request ON entries
FOR EACH ROW WHEN (NEW.request IS NOT NULL) EXECUTE FUNCTION refuse_change();

CREATE TRIGGER private_parts_stay BEFORE DELETE OR TRUNCATE OR UPDATE OF league, position, entry, digest ON private_parts
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER private_parts_only_blank BEFORE UPDATE OF salt, data ON private_parts
FOR EACH ROW WHEN (NEW.salt IS NOT NULL OR NEW.data IS NOT NULL) EXECUTE FUNCTION refuse_change();

CREATE TRIGGER leagues_keep BEFORE DELETE OR TRUNCATE ON leagues
EXECUTE FUNCTION refuse_change();
CREATE TRIGGER leagues_only_advance BEFORE UPDATE ON leagues
FOR EACH ROW WHEN (NEW.id <> OLD.id OR NEW.entry < OLD.entry OR NEW.position < OLD.position)
EXECUTE FUNCTION refuse_change();
