//! An open database, and beginning transactions on it.

use std::sync::Arc;

use sqlx::{PgPool, SqlitePool};

use super::{
    Address, SystemError, Tx,
    file_watch::FileRescue,
    postgres::{self, answered},
    queues::Queues,
    sql::{HeldConnection, Pending},
};

#[derive(Clone)]
pub struct Store {
    pub address: Address,
    pub(super) pools: Pools,
    /// The file watch and rescue, which only a writable SQLite file has.
    pub(super) file_rescue: Option<Arc<FileRescue>>,
    pub(super) queues: Queues,
}

#[derive(Clone)]
pub(super) enum Pools {
    /// Only one connection writes, so that writers queue here and never get "database is locked".
    Sqlite {
        writer: SqlitePool,
        readers: SqlitePool,
        is_read_only: bool,
    },
    Postgres(PgPool),
}

impl Store {
    pub(super) fn new(address: Address, pools: Pools) -> Self {
        Self { address, pools, file_rescue: None, queues: Queues::default() }
    }

    /// Returns the writer's pool and the readers' pool, if the database is a SQLite file.
    pub(super) fn sqlite(&self) -> Option<(&SqlitePool, &SqlitePool)> {
        match &self.pools {
            Pools::Sqlite { writer, readers, .. } => Some((writer, readers)),
            Pools::Postgres(_) => None,
        }
    }

    /// Begins a read transaction, in which everything is read from one snapshot.
    pub fn read(&self) -> Pending<'_, Tx> {
        Box::pin(async move {
            self.check_in_place()?;
            Ok(Tx::from(match &self.pools {
                Pools::Sqlite { readers, .. } => HeldConnection::Sqlite(readers.begin().await?),
                Pools::Postgres(pool) => HeldConnection::Postgres(
                    answered(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")).await?,
                ),
            }))
        })
    }

    /// Begins a write transaction. On SQLite, it already holds the file's write lock. On Postgres,
    /// [`Tx::lock_league`] takes the lock.
    pub fn write(&self) -> Pending<'_, Tx> {
        Box::pin(async move {
            Ok(Tx::from(match &self.pools {
                Pools::Sqlite { is_read_only: true, .. } => return Err(SystemError::ReadOnly),
                Pools::Sqlite { writer, .. } => {
                    self.check_in_place()?;
                    let tx = writer.begin_with("BEGIN IMMEDIATE").await;
                    // Check the file again, because the wait may have been long.
                    self.check_in_place()?;
                    HeldConnection::Sqlite(tx?)
                }
                Pools::Postgres(pool) => {
                    HeldConnection::Postgres(answered(pool.begin_with(postgres::BEGIN_WRITE.as_str())).await?)
                }
            }))
        })
    }

    /// Begins a write transaction that will lock this league. On Postgres, it first waits in the league's
    /// queue.
    pub async fn write_to(&self, league: &str) -> Result<Tx, SystemError> {
        let front = match self.pools {
            Pools::Sqlite { .. } => None,
            Pools::Postgres(_) => Some(self.queues.wait_for(league).await?),
        };
        let mut tx = self.write().await?;
        tx.front = front;
        Ok(tx)
    }

    /// Closes the connections, which lets SQLite checkpoint its WAL into the file.
    pub async fn close(&self) {
        if self.finish_rescue().await {
            return;
        }
        match &self.pools {
            Pools::Sqlite { writer, readers, .. } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => _ = tokio::time::timeout(*postgres::PATIENCE, pool.close()).await,
        }
    }
}
