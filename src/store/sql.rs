//! One way to run a query on either engine. Queries number their parameters `$1`, `$2`…

use std::{borrow::Cow, fmt::Write};

use chrono::{DateTime, Utc};
use sqlx::{
    AssertSqlSafe, FromRow, Postgres, SqlSafeStr, Sqlite, Transaction, postgres::PgRow, sqlite::SqliteRow,
};
use uuid::Uuid;

use super::Fault;

/// Rows per INSERT. On SQLite each statement costs a hand-off between threads.
const ROWS_PER_INSERT: usize = 500;
/// Below this many rows, starting a COPY costs more than it saves.
const FEWEST_ROWS_TO_COPY: usize = 50;
const COPY_CHUNK_BYTES: usize = 256 * 1024;

/// A transaction. Dropping it rolls it back.
pub enum Tx {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

#[derive(Debug, Clone)]
pub(super) enum Param<'a> {
    Int(Option<i64>),
    Text(Option<Cow<'a, str>>),
    Time(DateTime<Utc>),
    Uuid(Uuid),
}

macro_rules! params_from {
    ($($source:ty => $param:expr),* $(,)?) => {$(
        impl<'a> From<$source> for Param<'a> {
            fn from(source: $source) -> Self {
                $param(source)
            }
        }
    )*};
}

params_from! {
    i64 => |number| Param::Int(Some(number)),
    Option<i64> => Param::Int,
    &'a str => |text| Param::Text(Some(Cow::Borrowed(text))),
    Option<&'a str> => |text: Option<&'a str>| Param::Text(text.map(Cow::Borrowed)),
    String => |text| Param::Text(Some(Cow::Owned(text))),
    DateTime<Utc> => Param::Time,
    Uuid => Param::Uuid,
    super::LeagueKey => |league: super::LeagueKey| Param::Int(Some(league.0)),
}

macro_rules! params {
    ($($param:expr),* $(,)?) => { [$($crate::store::sql::Param::from($param)),*] };
}
pub(super) use params;

/// Binds the parameters and runs `$run`, whichever the engine.
macro_rules! on_either {
    ($tx:expr, $query:expr, $params:expr, $run:ident, $finish:expr) => {
        match $tx {
            Tx::Sqlite(tx) => on_either!(@bound $query, $params).$run(&mut **tx).await.map($finish),
            Tx::Postgres(tx) => on_either!(@bound $query, $params).$run(&mut **tx).await.map($finish),
        }
        .map_err(Fault::from)
    };
    (@bound $query:expr, $params:expr) => {
        $params.iter().fold($query, |query, param| match param {
            Param::Int(number) => query.bind(*number),
            Param::Text(text) => query.bind(text.as_deref()),
            Param::Time(time) => query.bind(*time),
            Param::Uuid(id) => query.bind(*id),
        })
    };
}

/// A row that reads the same from both engines, such as a tuple.
pub(super) trait Row:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{
}
impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Row for T {}

impl Tx {
    pub async fn commit(self) -> Result<(), Fault> {
        match self {
            Self::Sqlite(tx) => Ok(tx.commit().await?),
            Self::Postgres(tx) => Ok(tx.commit().await?),
        }
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Gives the number of rows changed.
    pub(super) async fn execute(&mut self, sql: impl SqlSafeStr, params: &[Param<'_>]) -> Result<u64, Fault> {
        on_either!(self, sqlx::query(sql), params, execute, |done| done.rows_affected())
    }

    pub(super) async fn rows<T: Row>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Vec<T>, Fault> {
        on_either!(self, sqlx::query_as(sql), params, fetch_all, |rows| rows)
    }

    pub(super) async fn row<T: Row>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Option<T>, Fault> {
        Ok(self.rows(sql, params).await?.into_iter().next())
    }

    /// Many rows as the one text that a `string_agg` makes of them, which spares a hand-off for each.
    pub(super) async fn joined(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<String, Fault> {
        Ok(self.row::<(Option<String>,)>(sql, params).await?.and_then(|(text,)| text).unwrap_or_default())
    }

    /// Adds rows in bulk. `target` is a table with its columns, as in `events (league, position)`.
    pub(super) async fn insert<const N: usize>(
        &mut self,
        target: &'static str,
        rows: &[[Param<'_>; N]],
    ) -> Result<(), Fault> {
        match self {
            Self::Postgres(tx) if rows.len() >= FEWEST_ROWS_TO_COPY => copy(tx, target, rows).await,
            _ => self.upsert(target, rows, "").await,
        }
    }

    /// The same, with an `ON CONFLICT` clause.
    pub(super) async fn upsert<const N: usize>(
        &mut self,
        target: &'static str,
        rows: &[[Param<'_>; N]],
        on_conflict: &'static str,
    ) -> Result<(), Fault> {
        for chunk in rows.chunks(ROWS_PER_INSERT) {
            // SQLite looks a numbered parameter up by name, which is eight times slower in bulk.
            let numbered = self.is_postgres();
            let mark = |number: usize| if numbered { format!("${number}") } else { "?".to_owned() };
            let row = |row: usize| {
                format!("({})", (1..=N).map(|column| mark(row * N + column)).collect::<Vec<_>>().join(","))
            };
            let values = (0..chunk.len()).map(row).collect::<Vec<_>>().join(",");
            self.execute(
                AssertSqlSafe(format!("INSERT INTO {target} VALUES {values} {on_conflict}")),
                chunk.as_flattened(),
            )
            .await?;
        }
        Ok(())
    }
}

async fn copy<const N: usize>(
    tx: &mut Transaction<'static, Postgres>,
    target: &str,
    rows: &[[Param<'_>; N]],
) -> Result<(), Fault> {
    let mut copy = tx.copy_in_raw(&format!("COPY {target} FROM STDIN (FORMAT csv)")).await?;
    let mut text = String::new();
    for row in rows {
        for (column, param) in row.iter().enumerate() {
            match param {
                Param::Int(None) | Param::Text(None) => Ok(()),
                Param::Int(Some(number)) => write!(text, "{number}"),
                Param::Text(Some(value)) => write!(text, "\"{}\"", value.replace('"', "\"\"")),
                Param::Time(time) => write!(text, "{}", time.to_rfc3339()),
                Param::Uuid(id) => write!(text, "{id}"),
            }
            .map_err(Fault::internal)?;
            text.push(if column + 1 == N { '\n' } else { ',' });
        }
        if text.len() >= COPY_CHUNK_BYTES {
            copy.send(std::mem::take(&mut text).into_bytes()).await?;
        }
    }
    copy.send(text.into_bytes()).await?;
    copy.finish().await?;
    Ok(())
}
