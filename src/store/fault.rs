use std::path::PathBuf;

use crate::league::{EntryNumber, Position};

/// A failure that is not the command's fault. Its transaction is rolled back.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no database at {0}: check --db, or start a league there with `pinfall league start`")]
    NoDatabase(String),
    #[error(
        "the database address can't be read: give a file's path, or postgres://user:password@host/database"
    )]
    BadAddress,
    #[error("{0} is not a pinfall database, and was left untouched: check --db")]
    NotOurs(String),
    #[error(
        "{0} has another program's tables, and was left untouched: give pinfall a database of its own, or run \
         `CREATE SCHEMA pinfall` there and end the address with ?options=-csearch_path%3Dpinfall"
    )]
    SharedSchema(String),
    #[error("{0} was written by a newer pinfall, and was left untouched: upgrade the program")]
    TooNew(String),
    #[error("{READ_ONLY}")]
    ReadOnly,
    #[error("{} already exists, and is never overwritten: move it, or give another name", .0.display())]
    Taken(PathBuf),
    #[error("the log is damaged at event {position}: {problem}. Run `pinfall verify`, and restore a backup")]
    Damaged { position: Position, problem: String },
    #[error("entry {entry} is damaged: {problem}")]
    Broken { entry: EntryNumber, problem: String },
    #[error("the database's file is damaged ({0}): restore a backup")]
    BadFile(String),
    #[error("a view can't be read ({0}): run `pinfall rebuild`")]
    BadView(serde_json::Error),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error("the export could not be written: {0}")]
    Output(std::io::Error),
    #[error("{}", explain(.0))]
    Database(#[from] sqlx::Error),
    #[error("the database could not be brought up to date: {0}")]
    Migration(sqlx::migrate::MigrateError),
    #[error("a write that shared this one's commit failed, so neither is recorded: try again")]
    TakenAlong,
    #[error("{0}")]
    Internal(String),
}

const READ_ONLY: &str = "the database is read-only: allow writing to it and to its folder, or work on a copy";

/// SQLite's primary result codes.
pub(super) mod sqlite {
    pub const BUSY: i32 = 5;
    pub const READONLY: i32 = 8;
    pub const IOERR: i32 = 10;
    pub const CORRUPT: i32 = 11;
    pub const FULL: i32 = 13;
    pub const CANTOPEN: i32 = 14;
    pub const NOTADB: i32 = 26;
}

impl From<sqlx::migrate::MigrateError> for Fault {
    fn from(error: sqlx::migrate::MigrateError) -> Self {
        use sqlx::migrate::MigrateError::{Execute, ExecuteMigration};
        match error {
            Execute(error) | ExecuteMigration(error, _) => Self::Database(error),
            other => Self::Migration(other),
        }
    }
}

impl Fault {
    pub fn internal(problem: impl ToString) -> Self {
        Self::Internal(problem.to_string())
    }

    pub fn damaged(position: Position, problem: impl ToString) -> Self {
        Self::Damaged { position, problem: problem.to_string() }
    }

    pub(super) fn broken(entry: EntryNumber, problem: impl ToString) -> Self {
        Self::Broken { entry, problem: problem.to_string() }
    }

    pub fn file(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }

    /// Whether the database is out of reach or too busy, so that the same call may work in a moment.
    pub fn is_passing(&self) -> bool {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Tls};
        // Postgres's classes for a lost connection, too many of them, a shutdown and a deadlock.
        const POSTGRES: [&str; 4] = ["080", "533", "57P", "40P"];
        match self {
            Self::TakenAlong | Self::Database(Io(_) | Tls(_) | PoolTimedOut | PoolClosed) => true,
            _ if self.sqlite_code().is_some() => self.sqlite_code() == Some(sqlite::BUSY),
            Self::Database(Database(error)) => {
                error.code().is_some_and(|code| POSTGRES.iter().any(|class| code.starts_with(class)))
            }
            _ => false,
        }
    }

    /// Damage at an event, once its entry is known.
    pub(super) fn within(self, entry: EntryNumber) -> Self {
        match self {
            Self::Damaged { position, problem } => {
                Self::broken(entry, format!("at event {position}, {problem}"))
            }
            other => other,
        }
    }

    /// Damage that stops work on several leagues has to say whose it is.
    pub(super) fn of_league(self, name: &str) -> Self {
        match self {
            Self::Broken { .. } => Self::internal(format!(
                "in {name}, {self}. Run `pinfall verify`, and save each sound league with `pinfall export --league`"
            )),
            other => other,
        }
    }

    pub(super) fn during(self, what: &str) -> Self {
        Self::internal(format!("{what} {self}"))
    }

    /// Whether someone dropped a table while the store was open.
    pub fn is_missing_table(&self) -> bool {
        let Self::Database(sqlx::Error::Database(error)) = self else { return false };
        error.code().as_deref() == Some("42P01") || error.message().starts_with("no such table")
    }

    pub(super) fn is_duplicate(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Database(error)) if error.is_unique_violation())
    }

    pub(super) fn is_unreadable_row(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::Database(sqlx::Error::ColumnDecode { .. }))
    }

    pub(super) fn sqlite_code(&self) -> Option<i32> {
        let Self::Database(error) = self else { return None };
        sqlite_code(error)
    }
}

fn sqlite_code(error: &sqlx::Error) -> Option<i32> {
    let error = error.as_database_error()?;
    error.try_downcast_ref::<sqlx::sqlite::SqliteError>()?;
    Some(error.code()?.parse::<i32>().ok()? & 0xff)
}

/// The failures that a secretary can mend, in their words. No driver's message has the password in it.
fn explain(error: &sqlx::Error) -> String {
    let reported = error.as_database_error();
    let detail = reported.map_or_else(|| error.to_string(), |reported| reported.message().to_owned());
    let code = reported.and_then(|reported| reported.code());
    match (error, sqlite_code(error), code.as_deref()) {
        (_, Some(sqlite::FULL), _) | (_, _, Some("53100")) => {
            "the disk is full: free some space, and try again".into()
        }
        (_, Some(sqlite::IOERR), _) => {
            "the disk could not be written or read: check that it is connected and not full, and try again"
                .into()
        }
        (_, Some(sqlite::READONLY), _) => READ_ONLY.into(),
        (_, Some(sqlite::CANTOPEN), _) => {
            "the database's file can't be opened or made: check --db, and that you may write to its folder"
                .into()
        }
        (_, Some(sqlite::BUSY), _) | (_, _, Some("55P03")) => {
            "another program has kept the database locked: let it finish, or close it, and try again".into()
        }
        (_, Some(sqlite::CORRUPT), _) => Fault::BadFile(detail).to_string(),
        (_, _, Some("28P01" | "28000" | "3D000")) => {
            format!("Postgres refused the sign-in ({detail}): check the user, password and database in --db")
        }
        (_, _, Some("3F000" | "42501" | "25006")) => {
            format!(
                "Postgres refused ({detail}): give this user a schema that it may create and change tables in"
            )
        }
        (sqlx::Error::Io(cause), ..) => {
            format!(
                "the database can't be reached ({cause}): check that it is running, and the address in --db"
            )
        }
        (sqlx::Error::PoolTimedOut, ..) => {
            "the database didn't answer in time: check that it is running, and try again".into()
        }
        _ => format!("the database failed: {detail}"),
    }
}
