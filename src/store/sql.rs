//! Runs queries on either engine through one interface. Queries number their parameters `$1`, `$2`…

use std::{borrow::Cow, fmt::Write, sync::Arc};

use chrono::{DateTime, Utc};
use futures_util::{FutureExt, TryFutureExt, TryStreamExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, FromRow, PgConnection, Postgres, Row, SqlSafeStr, SqlStr, Sqlite, Transaction,
    postgres::PgRow, sqlite::SqliteRow,
};
use uuid::Uuid;

use super::{SystemError, postgres::answered, queues::Front};

/// The most rows in one INSERT. On SQLite, each statement costs a hand-off between threads.
const ROWS_PER_INSERT: usize = 500;
/// Below this many rows, starting a COPY costs more than it saves.
const FEWEST_ROWS_TO_COPY: usize = 50;
const ROWS_PER_COPY_MESSAGE: usize = 1000;

/// A transaction. Dropping it rolls it back.
pub struct Tx {
    link: HeldConnection,
    has_changes: bool,
    pub(super) front: Option<Front>,
}

pub(super) enum HeldConnection {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

impl From<HeldConnection> for Tx {
    fn from(link: HeldConnection) -> Self {
        Self { link, has_changes: false, front: None }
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

/// Builds a query and binds its parameters, for whichever engine it is then run on.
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

/// A boxed future. sqlx's futures are deeply nested, and without the box the compiler would prove each one
/// `Send` again for every handler that calls it, which takes longer than all the rest of compilation.
pub(super) type Pending<'a, T> = BoxFuture<'a, Result<T, SystemError>>;

/// A row type that can be read from both engines, such as a tuple.
pub(super) trait SqlRow:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{
}
impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> SqlRow for T {}

impl HeldConnection {
    fn commit(self) -> Pending<'static, ()> {
        match self {
            Self::Sqlite(tx) => tx.commit().err_into().boxed(),
            Self::Postgres(tx) => answered(tx.commit()).err_into().boxed(),
        }
    }

    fn change(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, u64> {
        match self {
            Self::Sqlite(sqlite) => bound!(sql, params)
                .execute(&mut **sqlite)
                .map_ok(|done| done.rows_affected())
                .err_into()
                .boxed(),
            Self::Postgres(postgres) => answered(bound!(sql, params).execute(&mut **postgres))
                .map_ok(|done| done.rows_affected())
                .err_into()
                .boxed(),
        }
    }

    fn fetch(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, Fetched> {
        match self {
            Self::Sqlite(sqlite) => {
                bound!(sql, params).fetch_all(&mut **sqlite).map_ok(Fetched::Sqlite).err_into().boxed()
            }
            Self::Postgres(postgres) => answered(bound!(sql, params).fetch_all(&mut **postgres))
                .map_ok(Fetched::Postgres)
                .err_into()
                .boxed(),
        }
    }
}

impl Tx {
    pub async fn commit(self) -> Result<(), SystemError> {
        let could_be_lost = self.has_changes && self.is_postgres();
        match self.link.commit().await {
            Err(fault) if could_be_lost && fault.is_lost_connection() => {
                Err(SystemError::Unconfirmed { cause: fault.into(), command: None })
            }
            committed => committed,
        }
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self.link, HeldConnection::Postgres(_))
    }

    /// Runs a statement, and returns the number of rows changed.
    pub(super) async fn execute(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<u64, SystemError> {
        let sql = sql.into_sql_str();
        self.has_changes = true;
        self.link.change(sql, params).await
    }

    pub(super) async fn rows<T: SqlRow>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Vec<T>, SystemError> {
        let sql = sql.into_sql_str();
        let rows: sqlx::Result<_> = match self.link.fetch(sql, params).await? {
            Fetched::Sqlite(rows) => rows.iter().map(T::from_row).collect(),
            Fetched::Postgres(rows) => rows.iter().map(T::from_row).collect(),
        };
        Ok(rows?)
    }

    pub(super) async fn row<T: SqlRow>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Option<T>, SystemError> {
        Ok(self.rows(sql, params).await?.into_iter().next())
    }

    /// Returns the single text that a query produces, or an empty one. Joining many rows with `string_agg`
    /// avoids a hand-off between threads for each row.
    pub(super) async fn joined(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<String, SystemError> {
        Ok(self.row::<(Option<String>,)>(sql, params).await?.and_then(|(text,)| text).unwrap_or_default())
    }

    /// Passes each text of a query's one column to `take`, while the database goes on to the next rows.
    pub(super) async fn each_text(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
        take: &mut (dyn FnMut(&str) -> Result<(), SystemError> + Send),
    ) -> Result<(), SystemError> {
        let sql = sql.into_sql_str();
        match &mut self.link {
            HeldConnection::Sqlite(sqlite) => {
                let mut rows = bound!(sql, params).fetch(&mut **sqlite);
                while let Some(row) = rows.try_next().await? {
                    take(row.try_get::<Option<&str>, _>(0)?.unwrap_or_default())?;
                }
            }
            HeldConnection::Postgres(postgres) => {
                let mut rows = bound!(sql, params).fetch(&mut **postgres);
                while let Some(row) = answered(rows.try_next()).await? {
                    take(row.try_get::<Option<&str>, _>(0)?.unwrap_or_default())?;
                }
            }
        }
        Ok(())
    }

    /// Adds rows in bulk. `target` is a table with its columns, as in `events (league, position)`.
    pub(super) async fn insert<const N: usize>(
        &mut self,
        target: &'static str,
        rows: &[[Param<'_>; N]],
    ) -> Result<(), SystemError> {
        self.has_changes = true;
        if rows.len() >= FEWEST_ROWS_TO_COPY
            && let HeldConnection::Postgres(tx) = &mut self.link
        {
            return copy(tx, target, N, rows.as_flattened()).await;
        }
        self.upsert(target, rows, "").await
    }

    /// Adds rows in bulk, with an `ON CONFLICT` clause.
    pub(super) async fn upsert<const N: usize>(
        &mut self,
        target: &'static str,
        rows: &[[Param<'_>; N]],
        on_conflict: &'static str,
    ) -> Result<(), SystemError> {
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
            self.execute(statement.1.clone(), chunk.as_flattened()).await?;
        }
        Ok(())
    }

    fn placeholders(&self, rows: usize, columns: usize) -> String {
        // SQLite looks up a numbered parameter by name, which is eight times slower than `?` in a bulk insert.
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
        let mut copy =
            answered(connection.copy_in_raw(&format!("COPY {target} FROM STDIN (FORMAT csv)"))).await?;
        for rows in values.chunks(columns * ROWS_PER_COPY_MESSAGE) {
            answered(copy.send(csv(rows, columns).map_err(SystemError::internal)?.into_bytes())).await?;
        }
        answered(copy.finish()).await?;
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
