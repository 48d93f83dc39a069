-- Choices that belong to this database and not to a league's history, such as a folder on this machine.
-- They are not in the log, and stay out of exports. League 0 stands for the database as a whole.

CREATE TABLE settings (
    league INTEGER NOT NULL,
    name   TEXT    NOT NULL,
    value  TEXT    NOT NULL,
    PRIMARY KEY (league, name)
) STRICT, WITHOUT ROWID;
