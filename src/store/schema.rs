//! Checks that a database is pinfall's, and brings its schema up to date.

use std::{fs::File, path::Path};

use sqlx::{ConnectOptions, Connection};

use super::{
    Address, Store, SystemError, Tx, database::Pools, error::sqlite, migrations, sql::Pending, views,
};

/// The key of the Postgres advisory lock. Any number will do, as long as every pinfall process uses the same
/// one.
const OPENING_LOCK: i64 = 0x0070_696e_6661_6c6c;

/// What a pinfall database still needs before it can be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SchemaWork {
    Everything,
    Migrations,
    /// The database lacks its view tables, or isn't in WAL mode. A backup isn't in WAL mode.
    Finishing,
    Nothing,
}

/// A migration's version and checksum.
type AppliedMigration = (i64, Vec<u8>);

impl Store {
    /// Runs the migrations and makes the view tables, if either is needed.
    pub fn prepare(&self) -> Pending<'_, ()> {
        Box::pin(async move {
            if self.needs().await? == SchemaWork::Nothing {
                return Ok(());
            }
            // Several processes may get here at once, and sqlx's own lock does nothing on SQLite.
            match (&self.pools, &self.address) {
                (Pools::Sqlite { is_read_only: true, .. }, _) => Err(SystemError::ReadOnly),
                (Pools::Sqlite { writer, .. }, Address::File(path)) => {
                    let lock_path = path.with_added_extension("lock");
                    let _lock = lock_file(&lock_path).await?;
                    let needs = self.needs().await?;
                    if needs == SchemaWork::Migrations {
                        self.back_up_before_upgrade().await?;
                    }
                    if needs != SchemaWork::Nothing {
                        sqlx::query("PRAGMA journal_mode = WAL").execute(writer).await?;
                        migrations::SQLITE.run(writer).await?;
                        self.create_views().await?;
                    }
                    // Once the lock file is removed, two processes could each hold a lock, one on the old file
                    // and one on a new file. That is harmless, because both would find nothing left to do.
                    _ = std::fs::remove_file(lock_path);
                    Ok(())
                }
                (Pools::Postgres(pool), _) => {
                    let mut lock = pool.connect_options().connect().await?;
                    sqlx::query("SELECT pg_advisory_lock($1)").bind(OPENING_LOCK).execute(&mut lock).await?;
                    migrations::POSTGRES.run(pool).await?;
                    self.create_views().await?;
                    Ok(lock.close().await?)
                }
                (Pools::Sqlite { .. }, Address::Postgres(_)) => Err(SystemError::BadAddress),
            }
        })
    }

    /// Refuses a Postgres database whose encoding can't hold all text. `SQL_ASCII` is accepted because it
    /// stores whatever bytes it is given.
    pub(super) async fn check_encoding(&self) -> Result<(), SystemError> {
        let Pools::Postgres(_) = self.pools else { return Ok(()) };
        match self.read().await?.joined("SELECT current_setting('server_encoding')", &[]).await? {
            encoding if ["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) => Ok(()),
            encoding => Err(SystemError::NarrowEncoding(encoding)),
        }
    }

    async fn create_views(&self) -> Result<(), SystemError> {
        let mut tx = self.write().await?;
        if !views::are_current(&tx.table_names().await?) {
            tx.recreate_views().await?;
        }
        tx.commit().await
    }

    /// Returns what the database still needs. Refuses, before anything is written, a database that belongs to
    /// another program or to a newer pinfall.
    pub(super) async fn needs(&self) -> Result<SchemaWork, SystemError> {
        let address = self.address.to_string();
        let (known, not_ours): (_, fn(_) -> _) = match self.pools {
            Pools::Postgres(_) => (&migrations::POSTGRES, SystemError::SharedSchema),
            Pools::Sqlite { .. } => (&migrations::SQLITE, SystemError::NotOurs),
        };
        let (tables, applied, lacks_wal) = match self.schema().await {
            Err(fault) if fault.sqlite_code() == Some(sqlite::NOTADB) => return Err(not_ours(address)),
            other => other?,
        };
        let is_known = |(version, checksum): &AppliedMigration| {
            known.iter().any(|ours| (ours.version, &*ours.checksum) == (*version, checksum))
        };
        match applied.first() {
            None if tables.iter().any(|table| table != "_sqlx_migrations") => Err(not_ours(address)),
            None => Ok(SchemaWork::Everything),
            Some(first) if !is_known(first) => Err(not_ours(address)),
            _ if !applied.iter().all(is_known) => Err(SystemError::TooNew(address)),
            _ if applied.len() < known.iter().count() => Ok(SchemaWork::Migrations),
            _ if lacks_wal || !views::are_current(&tables) => Ok(SchemaWork::Finishing),
            _ => Ok(SchemaWork::Nothing),
        }
    }

    async fn schema(&self) -> Result<(Vec<String>, Vec<AppliedMigration>, bool), SystemError> {
        let mut tx = self.read().await?;
        let tables = tx.table_names().await?;
        let mut applied = Vec::new();
        if tables.iter().any(|table| table == "_sqlx_migrations") {
            applied = tx.rows("SELECT version, checksum FROM _sqlx_migrations ORDER BY version", &[]).await?;
        }
        let lacks_wal = !tx.is_postgres() && tx.joined("PRAGMA journal_mode", &[]).await? != "wal";
        tx.commit().await?;
        Ok((tables, applied, lacks_wal))
    }
}

impl Tx {
    pub(super) async fn table_names(&mut self) -> Result<Vec<String>, SystemError> {
        let sql = if self.is_postgres() {
            "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema()))"
        } else {
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        };
        Ok(self.rows(sql, &[]).await?.into_iter().map(|(name,)| name).collect())
    }
}

/// Takes a lock that is held until the returned file is dropped. The lock is on a separate file, because
/// closing any handle on the database file would release SQLite's locks on it.
async fn lock_file(path: &Path) -> Result<File, SystemError> {
    let path = path.to_owned();
    let lock = move || {
        File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(SystemError::file(&path))
    };
    tokio::task::spawn_blocking(lock).await.map_err(SystemError::internal)?
}
