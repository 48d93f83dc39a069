//! One way to run a query on either engine. Queries number their parameters `$1`, `$2`…

use std::{borrow::Cow, fmt::Write, sync::Arc};

use chrono::{DateTime, Utc};
use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, Database, FromRow, PgConnection, Postgres, SqlSafeStr, SqlStr, Sqlite, Transaction,
    pool::PoolConnection, postgres::PgRow, sqlite::SqliteRow,
};
use uuid::Uuid;

use super::Fault;

/// Rows per INSERT. On SQLite each statement costs a hand-off between threads.
const ROWS_PER_INSERT: usize = 500;
/// Below this many rows, starting a COPY costs more than it saves.
const FEWEST_ROWS_TO_COPY: usize = 50;
const ROWS_PER_COPY_MESSAGE: usize = 1000;

/// A transaction. Dropping it rolls it back.
pub enum Tx {
    Sqlite(Held<Sqlite>),
    Postgres(Held<Postgres>),
}

pub enum Held<Engine: Database> {
    Begun(Transaction<'static, Engine>),
    /// From `Store::glance`, where each statement stands alone.
    Bare(PoolConnection<Engine>),
}

impl<Engine: Database> Held<Engine> {
    fn connection(&mut self) -> &mut Engine::Connection {
        match self {
            Self::Begun(tx) => tx,
            Self::Bare(connection) => connection,
        }
    }

    async fn commit(self) -> sqlx::Result<()> {
        if let Self::Begun(tx) = self { tx.commit().await } else { Ok(()) }
    }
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

/// A query with its parameters, for whichever engine it is then run on.
macro_rules! bound {
    ($sql:expr, $params:expr) => {
        $params.iter().fold(sqlx::query($sql), |query, param| match param {
            Param::Int(number) => query.bind(*number),
            Param::Text(text) => query.bind(text.as_deref()),
            Param::Time(time) => query.bind(*time),
            Param::Uuid(id) => query.bind(*id),
        })
    };
}

enum Fetched {
    Sqlite(Vec<SqliteRow>),
    Postgres(Vec<PgRow>),
}

/// sqlx's futures are deeply nested. Unboxed, every handler above them would prove each one `Send` again,
/// which takes the compiler longer than all else.
pub(super) type Pending<'a, T> = BoxFuture<'a, Result<T, Fault>>;

/// A row that reads the same from both engines, such as a tuple.
pub(super) trait Row:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{
}
impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Row for T {}

impl Tx {
    pub fn commit(self) -> Pending<'static, ()> {
        match self {
            Self::Sqlite(tx) => tx.commit().err_into().boxed(),
            Self::Postgres(tx) => tx.commit().err_into().boxed(),
        }
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Gives the number of rows changed.
    pub(super) fn execute(&mut self, sql: impl SqlSafeStr, params: &[Param<'_>]) -> Pending<'_, u64> {
        self.change(sql.into_sql_str(), params)
    }

    fn change(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, u64> {
        match self {
            Self::Sqlite(tx) => bound!(sql, params)
                .execute(tx.connection())
                .map_ok(|done| done.rows_affected())
                .err_into()
                .boxed(),
            Self::Postgres(tx) => bound!(sql, params)
                .execute(tx.connection())
                .map_ok(|done| done.rows_affected())
                .err_into()
                .boxed(),
        }
    }

    fn fetch(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, Fetched> {
        match self {
            Self::Sqlite(tx) => {
                bound!(sql, params).fetch_all(tx.connection()).map_ok(Fetched::Sqlite).err_into().boxed()
            }
            Self::Postgres(tx) => {
                bound!(sql, params).fetch_all(tx.connection()).map_ok(Fetched::Postgres).err_into().boxed()
            }
        }
    }

    pub(super) async fn rows<T: Row>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Vec<T>, Fault> {
        let rows: sqlx::Result<_> = match self.fetch(sql.into_sql_str(), params).await? {
            Fetched::Sqlite(rows) => rows.iter().map(T::from_row).collect(),
            Fetched::Postgres(rows) => rows.iter().map(T::from_row).collect(),
        };
        Ok(rows?)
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
            Self::Postgres(tx) if rows.len() >= FEWEST_ROWS_TO_COPY => {
                copy(tx.connection(), target, N, rows.as_flattened()).await
            }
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
        let mut statement = (0, SqlStr::from_static(""));
        for chunk in rows.chunks(ROWS_PER_INSERT) {
            if statement.0 != chunk.len() {
                let values = self.placeholders(chunk.len(), N);
                statement = (
                    chunk.len(),
                    AssertSqlSafe(Arc::new(format!("INSERT INTO {target} VALUES {values} {on_conflict}")))
                        .into_sql_str(),
                );
            }
            self.change(statement.1.clone(), chunk.as_flattened()).await?;
        }
        Ok(())
    }

    fn placeholders(&self, rows: usize, columns: usize) -> String {
        // SQLite looks a numbered parameter up by name, which is eight times slower in bulk.
        let mark = |number: usize| if self.is_postgres() { format!("${number}") } else { "?".to_owned() };
        let row = |row: usize| {
            format!(
                "({})",
                (1..=columns).map(|column| mark(row * columns + column)).collect::<Vec<_>>().join(",")
            )
        };
        (0..rows).map(row).collect::<Vec<_>>().join(",")
    }
}

fn copy<'a>(
    connection: &'a mut PgConnection,
    target: &'a str,
    columns: usize,
    values: &'a [Param<'a>],
) -> Pending<'a, ()> {
    Box::pin(async move {
        let mut copy = connection.copy_in_raw(&format!("COPY {target} FROM STDIN (FORMAT csv)")).await?;
        for rows in values.chunks(columns * ROWS_PER_COPY_MESSAGE) {
            copy.send(csv(rows, columns).map_err(Fault::internal)?.into_bytes()).await?;
        }
        copy.finish().await?;
        Ok(())
    })
}

fn csv(values: &[Param<'_>], columns: usize) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for (value, number) in values.iter().zip(1..) {
        match value {
            Param::Int(None) | Param::Text(None) => {}
            Param::Int(Some(number)) => write!(text, "{number}")?,
            Param::Text(Some(value)) => write!(text, "\"{}\"", value.replace('"', "\"\""))?,
            Param::Time(time) => text.push_str(&time.to_rfc3339()),
            Param::Uuid(id) => write!(text, "{id}")?,
        }
        text.push(if number % columns == 0 { '\n' } else { ',' });
    }
    Ok(text)
}
