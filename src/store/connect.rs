//! Opening a database, bringing it up to date, and beginning transactions on it.

use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use sqlx::{
    ConnectOptions, Connection, PgPool, SqlitePool,
    migrate::Migrator,
    postgres::{PgConnectOptions, PgPoolOptions},
    sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Fault, Tx, views};

static SQLITE_MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES_MIGRATIONS: Migrator = sqlx::migrate!("migrations/postgres");

/// How long a write waits for the one before it, which may be a long import or rebuild.
const WRITE_PATIENCE: Duration = Duration::from_secs(120);
/// Any number will do, as long as every pinfall takes the same advisory lock.
const OPENING_LOCK: i64 = 0x0070_696e_6661_6c6c;

#[derive(Clone)]
pub enum Address {
    File(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

/// Only a command that writes creates a missing file, so a mistyped path never reads as an empty league.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Existing,
    OrCreate,
}

#[derive(Clone)]
pub struct Store {
    pub address: Address,
    pools: Pools,
}

#[derive(Clone)]
enum Pools {
    /// One connection writes, so that writers queue here and never meet "database is locked".
    Sqlite {
        writer: SqlitePool,
        readers: SqlitePool,
    },
    Postgres(PgPool),
}

impl FromStr for Address {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        match text.split_once("://") {
            // The parser's own message could repeat the password.
            Some(("postgres" | "postgresql", _)) => {
                Ok(Self::Postgres(Box::new(text.parse().map_err(|_| Fault::BadAddress)?)))
            }
            None if !text.is_empty() => Ok(Self::File(text.into())),
            _ => Err(Fault::BadAddress),
        }
    }
}

/// Never shows a password.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Postgres(server) => {
                write!(
                    f,
                    "postgres://{}:{}/{}",
                    server.get_host(),
                    server.get_port(),
                    server.get_database().unwrap_or("")
                )
            }
        }
    }
}

impl Store {
    pub async fn open(address: &Address, opening: Opening) -> Result<Self, Fault> {
        let pools = match address {
            Address::File(path) => sqlite_pools(path, opening)?,
            Address::Postgres(server) => {
                let pool = PgPoolOptions::new().max_connections(16).acquire_timeout(Duration::from_secs(10));
                Pools::Postgres(pool.connect_lazy_with((**server).clone().disable_statement_logging()))
            }
        };
        let store = Self { address: address.clone(), pools };
        store.prepare().await?;
        Ok(store)
    }

    /// A snapshot: everything read in it is from one moment.
    pub async fn read(&self) -> Result<Tx, Fault> {
        Ok(match &self.pools {
            Pools::Sqlite { readers, .. } => Tx::Sqlite(readers.begin().await?),
            Pools::Postgres(pool) => {
                Tx::Postgres(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?)
            }
        })
    }

    /// On SQLite this already holds the file's write lock. On Postgres, [`Tx::lock_league`] takes the lock.
    pub async fn write(&self) -> Result<Tx, Fault> {
        Ok(match &self.pools {
            Pools::Sqlite { writer, .. } => Tx::Sqlite(writer.begin_with("BEGIN IMMEDIATE").await?),
            Pools::Postgres(pool) => {
                Tx::Postgres(pool.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?)
            }
        })
    }

    /// Lets SQLite fold its WAL back into the file.
    pub async fn close(&self) {
        match &self.pools {
            Pools::Sqlite { writer, readers } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }

    /// Runs the migrations and makes the view tables, if either is needed.
    pub async fn prepare(&self) -> Result<(), Fault> {
        if self.is_ready().await? {
            return Ok(());
        }
        // Several processes may get here at once, and sqlx's own lock does nothing on SQLite.
        match (&self.pools, &self.address) {
            (Pools::Sqlite { writer, .. }, Address::File(path)) => {
                let _lock = lock_beside(path).await?;
                sqlx::query("PRAGMA journal_mode = WAL").execute(writer).await?;
                SQLITE_MIGRATIONS.run(writer).await?;
                self.create_views().await
            }
            (Pools::Postgres(pool), _) => {
                let mut lock = pool.connect_options().connect().await?;
                sqlx::query("SELECT pg_advisory_lock($1)").bind(OPENING_LOCK).execute(&mut lock).await?;
                POSTGRES_MIGRATIONS.run(pool).await?;
                self.create_views().await?;
                Ok(lock.close().await?)
            }
            (Pools::Sqlite { .. }, Address::Postgres(_)) => Err(Fault::BadAddress),
        }
    }

    async fn create_views(&self) -> Result<(), Fault> {
        let mut tx = self.write().await?;
        if !views::all_among(&tx.table_names().await?) {
            tx.recreate_views().await?;
        }
        tx.commit().await
    }

    /// Refuses, before anything is written, a database that is someone else's or a newer program's.
    async fn is_ready(&self) -> Result<bool, Fault> {
        let not_ours = || Fault::NotOurs(self.address.to_string());
        let (tables, applied) = match self.schema().await {
            Err(Fault::Database(sqlx::Error::Database(error)))
                if error.code().as_deref() == Some(SQLITE_NOTADB) =>
            {
                Err(not_ours())
            }
            other => other,
        }?;
        let known =
            if matches!(self.pools, Pools::Postgres(_)) { &POSTGRES_MIGRATIONS } else { &SQLITE_MIGRATIONS };
        let is_known = |(version, checksum): &Applied| {
            known.iter().any(|ours| (ours.version, &*ours.checksum) == (*version, checksum))
        };
        match applied.first() {
            None if tables.iter().any(|table| table != "_sqlx_migrations") => Err(not_ours()),
            Some(first) if !is_known(first) => Err(not_ours()),
            _ if !applied.iter().all(is_known) => Err(Fault::TooNew(self.address.to_string())),
            _ => Ok(applied.len() == known.iter().count() && views::all_among(&tables)),
        }
    }

    async fn schema(&self) -> Result<(Vec<String>, Vec<Applied>), Fault> {
        let mut tx = self.read().await?;
        let tables = tx.table_names().await?;
        if !tables.iter().any(|table| table == "_sqlx_migrations") {
            return Ok((tables, Vec::new()));
        }
        let applied = tx.rows("SELECT version, checksum FROM _sqlx_migrations ORDER BY version", &[]).await?;
        tx.commit().await?;
        Ok((tables, applied))
    }
}

/// A migration's version and checksum.
type Applied = (i64, Vec<u8>);

const SQLITE_NOTADB: &str = "26";

impl Tx {
    async fn table_names(&mut self) -> Result<Vec<String>, Fault> {
        let sql = match self {
            Self::Sqlite(_) => {
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
            }
            Self::Postgres(_) => {
                "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema()))"
            }
        };
        Ok(self.rows(sql, &[]).await?.into_iter().map(|(name,)| name).collect())
    }
}

fn sqlite_pools(path: &Path, opening: Opening) -> Result<Pools, Fault> {
    if opening == Opening::Existing && !path.is_file() {
        return Err(Fault::NoDatabase(path.into()));
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(Fault::file(folder))?;
    }
    let options = SqliteConnectOptions::new()
        .filename(path)
        .create_if_missing(opening == Opening::OrCreate)
        .busy_timeout(WRITE_PATIENCE)
        // With NORMAL, a power cut can lose a commit that was acknowledged.
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON")
        // So that an erased name leaves the file's bytes too.
        .pragma("secure_delete", "ON")
        .disable_statement_logging();
    let pool = |size| {
        SqlitePoolOptions::new()
            .max_connections(size)
            .acquire_timeout(WRITE_PATIENCE)
            .test_before_acquire(false)
    };
    Ok(Pools::Sqlite {
        writer: pool(1).connect_lazy_with(options.clone()),
        readers: pool(8).connect_lazy_with(options),
    })
}

/// Held until the file is dropped. It is a file of its own, because closing any handle on the database
/// would release SQLite's locks on it.
async fn lock_beside(database: &Path) -> Result<File, Fault> {
    let path = database.with_added_extension("lock");
    let lock =
        move || File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(Fault::file(&path));
    tokio::task::spawn_blocking(lock).await.map_err(Fault::internal)?
}
