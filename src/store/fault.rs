use std::path::PathBuf;

use crate::league::Position;

/// A failure that is not the command's fault. Its transaction is rolled back.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no database at {}: check --db, or start a league there with `pinfall league create`", .0.display())]
    NoDatabase(PathBuf),
    #[error(
        "the database address can't be read: give a file's path, or postgres://user:password@host/database"
    )]
    BadAddress,
    #[error("{0} is not a pinfall database, and was left untouched: check --db")]
    NotOurs(String),
    #[error("{0} was written by a newer pinfall, and was left untouched: upgrade the program")]
    TooNew(String),
    #[error("the log is damaged at event {position}: {problem}. Run `pinfall verify`, and restore a backup")]
    Damaged { position: Position, problem: String },
    #[error("a view can't be read ({0}): run `pinfall rebuild`")]
    BadView(serde_json::Error),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the database could not be brought up to date: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error("{0}")]
    Internal(String),
}

impl Fault {
    pub fn internal(problem: impl ToString) -> Self {
        Self::Internal(problem.to_string())
    }

    pub(super) fn damaged(position: Position, problem: impl ToString) -> Self {
        Self::Damaged { position, problem: problem.to_string() }
    }

    pub fn file(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }

    /// Whether the database is out of reach or too busy, so that the same call may work in a moment.
    pub fn is_passing(&self) -> bool {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Tls};
        // Postgres's classes for a lost connection, too many of them, a shutdown and a deadlock.
        const POSTGRES: [&str; 4] = ["080", "533", "57P", "40P"];
        const SQLITE_BUSY: &str = "5";
        match self {
            Self::Database(Io(_) | Tls(_) | PoolTimedOut | PoolClosed) => true,
            Self::Database(Database(error)) => error.code().is_some_and(|code| {
                code == SQLITE_BUSY
                    || (code.len() == 5 && POSTGRES.iter().any(|class| code.starts_with(class)))
            }),
            _ => false,
        }
    }

    /// Whether someone dropped a table while the store was open.
    pub fn is_missing_table(&self) -> bool {
        let Self::Database(sqlx::Error::Database(error)) = self else { return false };
        error.code().as_deref() == Some("42P01") || error.message().starts_with("no such table")
    }
}
