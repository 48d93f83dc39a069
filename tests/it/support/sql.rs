//! SQL for the tests that tamper or count.

use sqlx::{
    AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection, TypeInfo, ValueRef,
    postgres::PgRow,
    sqlite::{SqliteConnectOptions, SqliteRow},
};

/// Runs statements on a connection of their own. Each value comes as text: NULL is empty, and bytes are
/// `\x` and hex.
pub fn query(url: &str, text: &str) -> Result<Vec<Vec<String>>, String> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        if url.starts_with("postgres") {
            runtime.block_on(on_postgres(url, text))
        } else {
            runtime.block_on(on_sqlite(url, text))
        }
    };
    // On its own thread, so that an async test can call it too.
    std::thread::scope(|scope| scope.spawn(run).join().unwrap()).map_err(|error| error.to_string())
}

async fn on_postgres(url: &str, text: &str) -> sqlx::Result<Vec<Vec<String>>> {
    let mut connection = PgConnection::connect(url).await?;
    let rows = sqlx::raw_sql(AssertSqlSafe(text)).fetch_all(&mut connection).await;
    connection.close().await?;
    // Postgres answers an unprepared query in text, whatever the columns' types.
    let cell = |row: &PgRow, index| row.try_get_unchecked(index).map(Option::<String>::unwrap_or_default);
    rows?.iter().map(|row| (0..row.len()).map(|index| cell(row, index)).collect()).collect()
}

async fn on_sqlite(path: &str, text: &str) -> sqlx::Result<Vec<Vec<String>>> {
    let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
    let mut connection = SqliteConnection::connect_with(&options).await?;
    let rows = sqlx::raw_sql(AssertSqlSafe(text)).fetch_all(&mut connection).await;
    connection.close().await?;
    rows?.iter().map(|row| (0..row.len()).map(|index| sqlite_cell(row, index)).collect()).collect()
}

fn sqlite_cell(row: &SqliteRow, index: usize) -> sqlx::Result<String> {
    let value = row.try_get_raw(index)?;
    Ok(match value.type_info().name() {
        _ if value.is_null() => String::new(),
        "BLOB" => format!("\\x{}", hex::encode(row.try_get::<&[u8], _>(index)?)),
        _ => row.try_get_unchecked(index)?,
    })
}
