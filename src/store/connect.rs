//! Opens a database.

use std::{fs::File, io::ErrorKind, path::Path, time::Duration};

use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteLockingMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{
    Address, SystemError,
    database::{Pools, Store},
    error::sqlite,
    file_paths::{folder_of, wal_index_of, wal_of},
    file_watch::FileRescue,
    owner_only_files::{close_to_others, create_private_file, create_private_folder},
    patience::WRITE_PATIENCE,
    postgres::answered,
    schema::SchemaWork,
};

/// The time within which a running Postgres server has nearly always answered.
const PROMPT_ANSWER: Duration = Duration::from_millis(250);
/// How to open a database. Only a command that writes creates a missing file, so a mistyped path never reads as
/// an empty league.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Existing,
    OrCreate,
    /// Opens the database as it is, for checking or copying. No migration runs, and missing views stay missing.
    Untouched,
}

impl Store {
    pub async fn open(address: &Address, opening: Opening) -> Result<Self, SystemError> {
        let Address::File(path) = address else {
            return Self::connect(address, opening)?.ready(opening).await;
        };
        match Self::open_file(path, opening).await {
            // Sharing a file needs a WAL index beside it. If the disk has no room for one, no other program
            // has the file open either, so exclusive mode is safe.
            Err(fault) if opening == Opening::Untouched && path.is_file() && lacks_room(&fault) => {
                let pool = pool(1, &sqlite_options(path).locking_mode(SqliteLockingMode::Exclusive));
                let pools = Pools::Sqlite { writer: pool.clone(), readers: pool, is_read_only: true };
                Self::new(address.clone(), pools).ready(opening).await
            }
            opened => opened,
        }
    }

    async fn open_file(path: &Path, opening: Opening) -> Result<Self, SystemError> {
        let has_wal = wal_of(path).exists();
        if has_wal && path.is_file() {
            // Check the file read-only first. Closing a writable connection would checkpoint the WAL into a
            // file that may not be a pinfall database.
            let look = Self::on_file(path, sqlite_options(path).read_only(true), true);
            let needs = look.needs().await;
            look.close().await;
            needs?;
        }
        // SQLite would leave a read-only WAL beside a read-only file, and can't create a WAL in a read-only
        // folder. If there is no WAL, no one is writing and every commit is in the file, so the file can be
        // opened without one.
        if has_wal || !is_read_only(path) {
            match Self::connect(&Address::File(path.into()), opening)?.ready(opening).await {
                Err(fault) if !has_wal && path.is_file() && cannot_write(&fault) => {}
                Err(fault) => return Err(fault),
                Ok(store) => {
                    if opening != Opening::Untouched {
                        [path, &wal_of(path), &wal_index_of(path)].into_iter().for_each(close_to_others);
                    }
                    return Ok(Self { file_rescue: Some(FileRescue::of(path)), ..store });
                }
            }
        }
        Self::on_file(path, sqlite_options(path).read_only(true).immutable(true), true)
            .ready(Opening::Untouched)
            .await
    }

    /// Creates the store's pools. No connection is opened until it is first used.
    pub(super) fn connect(address: &Address, opening: Opening) -> Result<Self, SystemError> {
        match address {
            Address::File(path) if opening == Opening::OrCreate => {
                create_private_folder(folder_of(path))?;
                // SQLite would let everyone read a file that it created, and gives the WAL the file's mode, so
                // we create the file privately first. If this fails, the file either exists or can't be
                // created, and opening it gives a better error.
                _ = create_private_file(path);
                Ok(Self::on_file(path, sqlite_options(path).create_if_missing(true), false))
            }
            Address::File(path) if path.is_file() => Ok(Self::on_file(path, sqlite_options(path), false)),
            Address::File(_) => Err(SystemError::NoDatabase(address.to_string())),
            Address::Postgres(server) => Ok(Self::new(address.clone(), Pools::Postgres(server.pool()))),
        }
    }

    fn on_file(path: &Path, options: SqliteConnectOptions, is_read_only: bool) -> Self {
        let pools = Pools::Sqlite { writer: pool(1, &options), readers: pool(8, &options), is_read_only };
        Self::new(Address::File(path.into()), pools)
    }

    /// Checks the database, and prepares it if necessary. A database that is refused is closed, so that SQLite
    /// leaves no files beside it.
    async fn ready(self, opening: Opening) -> Result<Self, SystemError> {
        let needs = tokio::select! {
            needs = self.needs() => needs,
            Err(fault) = self.probe() => Err(fault),
        };
        let needs = match needs {
            Ok(needs) if opening != Opening::Untouched => self.check_encoding().await.map(|()| needs),
            other => other,
        };
        let prepared = match (needs, opening) {
            (Ok(SchemaWork::Everything), Opening::Untouched) => {
                Err(SystemError::NoDatabase(self.address.to_string()))
            }
            (Ok(SchemaWork::Nothing), _) | (Ok(_), Opening::Untouched) => Ok(()),
            (Ok(_), _) => self.prepare().await,
            (Err(fault), _) => Err(fault),
        };
        if prepared.is_err() {
            self.close().await;
        }
        prepared.map(|()| self)
    }

    /// Connects to Postgres directly, to learn why it isn't answering. The pool keeps retrying a server that is
    /// down, and then doesn't say why it gave up.
    async fn probe(&self) -> Result<(), SystemError> {
        let Pools::Postgres(pool) = &self.pools else { return Ok(()) };
        tokio::time::sleep(PROMPT_ANSWER).await;
        match answered(pool.connect_options().connect()).await {
            Err(down @ sqlx::Error::Io(_)) => Err(down.into()),
            Ok(connection) => Ok(connection.close().await?),
            // The server may be starting up, and the pool waits for that.
            Err(_) => Ok(()),
        }
    }
}

/// Creates a pool whose connections never expire, because a connection opened later might find a different file
/// under the same name.
fn pool(size: u32, options: &SqliteConnectOptions) -> SqlitePool {
    let pool = SqlitePoolOptions::new().max_connections(size).acquire_timeout(WRITE_PATIENCE);
    pool.idle_timeout(None).max_lifetime(None).test_before_acquire(false).connect_lazy_with(options.clone())
}

fn sqlite_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        // An absolute path is never mistaken for a `file:` URI.
        .filename(std::path::absolute(path).unwrap_or_else(|_| path.into()))
        .busy_timeout(WRITE_PATIENCE)
        // With NORMAL, a power cut can lose a commit that was acknowledged.
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON")
        // Deleted content is overwritten, so that an erased name also leaves the file's bytes.
        .pragma("secure_delete", "ON")
        .disable_statement_logging()
}

/// Returns whether the file can't be opened for writing. Call it only for a file with no WAL, because closing
/// the file here would release the locks of any connection that has it open.
fn is_read_only(path: &Path) -> bool {
    let refusal = || File::options().write(true).open(path).err().map(|error| error.kind());
    path.is_file() && matches!(refusal(), Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem))
}

fn lacks_room(fault: &SystemError) -> bool {
    matches!(fault.sqlite_code(), Some(sqlite::FULL | sqlite::IOERR))
}

fn cannot_write(fault: &SystemError) -> bool {
    match fault {
        SystemError::File { source, .. } => source.kind() == ErrorKind::PermissionDenied,
        _ => matches!(fault.sqlite_code(), Some(sqlite::READONLY | sqlite::CANTOPEN)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn open(folder: &tempfile::TempDir) -> Store {
        Store::open(&Address::File(folder.path().join("pinfall.db")), Opening::OrCreate).await.unwrap()
    }

    #[tokio::test]
    async fn sqlite_is_new_enough_for_two_programs_to_share_a_wal() {
        let folder = tempfile::tempdir().unwrap();
        let version =
            open(&folder).await.read().await.unwrap().joined("SELECT sqlite_version()", &[]).await.unwrap();
        let numbers: Vec<u32> = version.split('.').map(|number| number.parse().unwrap()).collect();
        assert!(numbers >= vec![3, 51, 3], "{version}");
    }

    #[tokio::test]
    async fn a_commit_waits_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let mut tx = open(&folder).await.write().await.unwrap();
        assert_eq!(tx.joined("PRAGMA journal_mode", &[]).await.unwrap(), "wal");
        assert_eq!(tx.row("PRAGMA synchronous", &[]).await.unwrap(), Some((2_i64,)));
    }

    #[tokio::test]
    async fn a_database_that_stays_locked_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let holder = open(&folder).await;
        let waiter = open(&folder).await;
        sqlx::query("PRAGMA busy_timeout = 0").execute(waiter.sqlite().unwrap().0).await.unwrap();
        let held = holder.write().await.unwrap();
        let fault = waiter.write().await.err().unwrap();
        assert!(fault.to_string().starts_with("another program has kept the database locked"), "{fault}");
        held.commit().await.unwrap();
        assert!(waiter.write().await.is_ok());
    }

    #[tokio::test]
    async fn a_full_disk_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let mut tx = open(&folder).await.write().await.unwrap();
        tx.execute("PRAGMA max_page_count = 1", &[]).await.unwrap();
        let fault = tx.execute("CREATE TABLE big AS SELECT zeroblob(1000000)", &[]).await.unwrap_err();
        assert!(fault.to_string().starts_with("the disk is full"), "{fault}");
    }
}
