//! Runs queries on either engine through one interface. Queries number their parameters `$1`, `$2`…

use std::{borrow::Cow, fmt::Write, sync::Arc};

use chrono::{DateTime, Utc};
use futures_util::{
    FutureExt, TryFutureExt, TryStreamExt,
    future::{BoxFuture, ready},
};
use sqlx::{
    AssertSqlSafe, Database, FromRow, PgConnection, Postgres, Row as _, SqlSafeStr, SqlStr, Sqlite,
    SqliteConnection, Transaction, pool::PoolConnection, postgres::PgRow, sqlite::SqliteRow,
};
use uuid::Uuid;

use super::{SystemError, deferred::Deferred, postgres::answered, queues::Front, writer::WriteTurn};

/// The most rows in one INSERT. On SQLite, each statement costs a hand-off between threads.
const ROWS_PER_INSERT: usize = 500;
/// Below this many rows, starting a COPY costs more than it saves.
const FEWEST_ROWS_TO_COPY: usize = 50;
const ROWS_PER_COPY_MESSAGE: usize = 1000;

/// A transaction. Dropping it rolls it back.
pub struct Tx {
    link: HeldConnection,
    deferred: Deferred,
    has_changes: bool,
    pub(super) front: Option<Front>,
}

pub(super) enum HeldConnection {
    Sqlite(Held<Sqlite>),
    Writer(WriteTurn),
    Postgres(Held<Postgres>),
}

enum Connection<'a> {
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

impl From<HeldConnection> for Tx {
    fn from(link: HeldConnection) -> Self {
        Self { link, deferred: Deferred::default(), has_changes: false, front: None }
    }
}

pub(super) enum Held<Engine: Database> {
    Begun(Transaction<'static, Engine>),
    /// A connection without a transaction, from `Store::glance`. Each statement runs on its own.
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

impl Param<'_> {
    pub fn to_static(&self) -> Param<'static> {
        match *self {
            Self::Int(number) => Param::Int(number),
            Self::Text(ref text) => Param::Text(text.as_deref().map(|text| text.to_owned().into())),
            Self::Time(time) => Param::Time(time),
            Self::Uuid(id) => Param::Uuid(id),
        }
    }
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

type TakeText<'a> = &'a mut (dyn FnMut(&str) + Send);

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
            Self::Writer(turn) => turn.commit().boxed(),
            Self::Postgres(tx) => answered(tx.commit()).err_into().boxed(),
        }
    }

    fn connection(&mut self) -> Connection<'_> {
        match self {
            Self::Sqlite(tx) => Connection::Sqlite(tx.connection()),
            Self::Writer(turn) => Connection::Sqlite(turn.connection()),
            Self::Postgres(tx) => Connection::Postgres(tx.connection()),
        }
    }

    fn change(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, u64> {
        match self.connection() {
            Connection::Sqlite(sqlite) => {
                bound!(sql, params).execute(sqlite).map_ok(|done| done.rows_affected()).err_into().boxed()
            }
            Connection::Postgres(postgres) => answered(bound!(sql, params).execute(postgres))
                .map_ok(|done| done.rows_affected())
                .err_into()
                .boxed(),
        }
    }

    fn fetch(&mut self, sql: SqlStr, params: &[Param<'_>]) -> Pending<'_, Fetched> {
        match self.connection() {
            Connection::Sqlite(sqlite) => {
                bound!(sql, params).fetch_all(sqlite).map_ok(Fetched::Sqlite).err_into().boxed()
            }
            Connection::Postgres(postgres) => {
                answered(bound!(sql, params).fetch_all(postgres)).map_ok(Fetched::Postgres).err_into().boxed()
            }
        }
    }

    fn stream<'a>(&'a mut self, sql: SqlStr, params: &[Param<'_>], take: TakeText<'a>) -> Pending<'a, ()> {
        let mut take =
            move |text: sqlx::Result<Option<&str>>| ready(text.map(|it| take(it.unwrap_or_default())));
        match self.connection() {
            Connection::Sqlite(sqlite) => bound!(sql, params)
                .fetch(sqlite)
                .try_for_each(move |row| take(row.try_get(0)))
                .err_into()
                .boxed(),
            Connection::Postgres(postgres) => {
                let rows = bound!(sql, params).fetch(postgres);
                answered(rows.try_for_each(move |row| take(row.try_get(0)))).err_into().boxed()
            }
        }
    }
}

impl Tx {
    /// Commits the transaction. The commit runs in its own task, because a caller that disconnected halfway
    /// would otherwise break a commit that other writers share.
    pub async fn commit(mut self) -> Result<(), SystemError> {
        if let HeldConnection::Writer(turn) = &self.link {
            self.deferred.add("", turn.closing_statement().into(), &[]);
        }
        let committing = tokio::spawn(async move {
            self.link().await?;
            let could_be_lost = self.has_changes && self.is_postgres();
            match self.link.commit().await {
                Err(fault) if could_be_lost && fault.is_lost_connection() => {
                    Err(SystemError::Unconfirmed { cause: fault.into(), command: None })
                }
                committed => committed,
            }
        });
        committing.await.map_err(SystemError::internal)?
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self.link, HeldConnection::Postgres(_))
    }

    /// Sends any deferred writes, and then returns the connection.
    async fn link(&mut self) -> Result<&mut HeldConnection, SystemError> {
        if let Some((sql, params)) = self.deferred.take(self.is_postgres()) {
            self.link.change(AssertSqlSafe(sql).into_sql_str(), &params).await?;
        }
        Ok(&mut self.link)
    }

    /// Queues a write to one table, to be sent with the next statement or the commit. The SQL uses `?` for each
    /// parameter.
    pub(super) async fn defer(
        &mut self,
        table: &'static str,
        sql: String,
        params: &[Param<'_>],
    ) -> Result<(), SystemError> {
        if self.deferred.writes_to(table) {
            self.link().await?;
        }
        self.has_changes = true;
        self.deferred.add(table, sql, params);
        Ok(())
    }

    /// Runs a statement, and returns the number of rows changed.
    pub(super) async fn execute(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<u64, SystemError> {
        let sql = sql.into_sql_str();
        self.has_changes = true;
        self.link().await?.change(sql, params).await
    }

    pub(super) async fn rows<T: SqlRow>(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
    ) -> Result<Vec<T>, SystemError> {
        let sql = sql.into_sql_str();
        let rows: sqlx::Result<_> = match self.link().await?.fetch(sql, params).await? {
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

    /// Passes the joined text of each of a query's groups to `take`, while the engine works on the next group.
    pub(super) async fn each_joined(
        &mut self,
        sql: impl SqlSafeStr,
        params: &[Param<'_>],
        take: TakeText<'_>,
    ) -> Result<(), SystemError> {
        let sql = sql.into_sql_str();
        self.link().await?.stream(sql, params, take).await
    }

    /// Adds rows in bulk. `target` is a table with its columns, as in `events (league, position)`.
    pub(super) async fn insert<const N: usize>(
        &mut self,
        target: &'static str,
        rows: &[[Param<'_>; N]],
    ) -> Result<(), SystemError> {
        self.has_changes = true;
        if rows.len() >= FEWEST_ROWS_TO_COPY
            && let HeldConnection::Postgres(tx) = self.link().await?
        {
            return copy(tx.connection(), target, N, rows.as_flattened()).await;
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
        if let [row] = rows {
            let table = target.split(' ').next().unwrap_or(target);
            let marks = ["?"; N].join(",");
            return self
                .defer(table, format!("INSERT INTO {target} VALUES ({marks}) {on_conflict}"), row)
                .await;
        }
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
