//! Removes erased text from the database's files, where it remains after the rows that held it have changed.

use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, PgPool};

use super::{
    Store, SystemError,
    database::Pools,
    postgres::{PATIENCE, answered},
};

/// Every table that can hold a name, or a digest against which a guessed name could be checked.
const TABLES_WITH_TEXT: [&str; 6] =
    ["private_parts", "view_leagues", "view_seasons", "view_books", "settings", "entries"];

const WAIT_FOR_READERS: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

impl Store {
    pub async fn scrub(&self) -> Result<(), SystemError> {
        match &self.pools {
            // `secure_delete` misses the stale copies that are left when rows move between pages, so the whole
            // file is rewritten. The old pages then remain until the WAL has been checkpointed and emptied.
            Pools::Sqlite { writer, .. } => {
                sqlx::query("VACUUM").execute(writer).await?;
                self.checkpoint().await
            }
            Pools::Postgres(pool) => rewrite_tables(pool).await,
        }
    }
}

/// Rewrites every table that can hold a name. `ANALYZE` also replaces the planner's statistics, which keep
/// samples of each column's values.
async fn rewrite_tables(pool: &PgPool) -> Result<(), SystemError> {
    // A separate connection is used, so that the lock timeout set below ends when it closes.
    let mut connection = answered(pool.connect_options().connect()).await?;
    let is_unwatched = wait_for_older_transactions(&mut connection).await?;
    let limit = format!("SET lock_timeout = {}", PATIENCE.as_millis() / 3);
    answered(sqlx::raw_sql(AssertSqlSafe(limit)).execute(&mut connection)).await?;
    for table in TABLES_WITH_TEXT {
        let file = async |connection: &mut PgConnection| {
            let sql = "SELECT pg_relation_filenode($1::regclass)::bigint";
            answered(sqlx::query_scalar::<_, i64>(sql).bind(table).fetch_one(connection)).await
        };
        let before = file(&mut connection).await?;
        let sql = format!("VACUUM (FULL, ANALYZE) {table}");
        answered(sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection)).await?;
        // Postgres skips a table that this user may not vacuum, and still reports success.
        if file(&mut connection).await? == before {
            return Err(SystemError::internal(format!("only the owner of the table {table} can rewrite it")));
        }
    }
    _ = connection.close().await;
    if !is_unwatched {
        return Err(SystemError::internal("a transaction that began before the erasure is still open"));
    }
    Ok(())
}

/// Waits for older transactions, and returns whether they all ended in time. Rewriting a table keeps the old
/// rows that an open transaction could still see.
async fn wait_for_older_transactions(connection: &mut PgConnection) -> Result<bool, SystemError> {
    const NOW: &str = "SELECT (txid_current() % 4294967296)::text";
    const ANY_OLDER: &str = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE pid <> pg_backend_pid() \
         AND (age(backend_xid) > age($1::xid) \
              OR (datname = current_database() AND age(backend_xmin) > age($1::xid))))";
    let now: String = answered(sqlx::query_scalar(NOW).fetch_one(&mut *connection)).await?;
    let began = Instant::now();
    while answered(sqlx::query_scalar::<_, bool>(ANY_OLDER).bind(&now).fetch_one(&mut *connection)).await? {
        if began.elapsed() > WAIT_FOR_READERS {
            return Ok(false);
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
    Ok(true)
}
