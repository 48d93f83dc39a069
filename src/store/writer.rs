//! SQLite's single write connection. Writers use it one at a time, and writers that were queued together share
//! one commit, because the commit is most of a small write's cost.
//!
//! A writer that has finished leaves the transaction open and goes to the back of the queue. The first such
//! writer to reach the front again commits for them all, so no caller gets an answer before its write is on
//! disk.

use std::{sync::Arc, time::Duration};

use sqlx::{Sqlite, SqliteConnection, SqlitePool, Transaction};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard, SetOnce, watch};

use super::SystemError;

/// How long a write waits for the one before it, which may be a long import or rebuild.
pub(super) const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(super) struct Writer {
    /// A pool of exactly one connection.
    pub pool: SqlitePool,
    queue: Arc<Mutex<Option<CommitGroup>>>,
    newest: watch::Sender<Option<CommitResult>>,
}

/// Whether a group was committed. The value is set when the group ends.
type CommitResult = Arc<SetOnce<bool>>;

/// Finished writes that await their commit. The savepoint `finished` lies after the last of them.
struct CommitGroup {
    tx: Transaction<'static, Sqlite>,
    /// Whether a writer has begun since that savepoint and has not finished.
    is_dirty: bool,
    outcome: CommitResult,
}

/// One writer's use of the write connection. Dropping it rolls back that writer's changes, and no one else's.
pub(super) struct WriteTurn {
    writer: Writer,
    place: PlaceInGroup,
}

enum PlaceInGroup {
    First(Transaction<'static, Sqlite>, OwnedMutexGuard<Option<CommitGroup>>),
    Later(OwnedMappedMutexGuard<Option<CommitGroup>, CommitGroup>),
}

impl Writer {
    pub fn new(pool: SqlitePool) -> Self {
        Self { pool, queue: Arc::default(), newest: watch::Sender::new(None) }
    }

    /// Waits for the newest group to end, so that readers can see whatever a writer may have seen.
    pub async fn settled(&self) {
        let newest = self.newest.borrow().clone();
        if let Some(outcome) = newest {
            outcome.wait().await;
        }
    }

    pub async fn turn(&self) -> Result<WriteTurn, SystemError> {
        let waited = tokio::time::timeout(PATIENCE, self.queue.clone().lock_owned()).await;
        let mut open = waited.map_err(|_| sqlx::Error::PoolTimedOut)?;
        if let Some(group) = open.as_mut()
            && group.clean().await.is_err()
        {
            _ = group.outcome.set(false);
            *open = None;
        }
        let place = match OwnedMutexGuard::try_map(open, Option::as_mut) {
            Ok(mut group) => {
                group.is_dirty = true;
                PlaceInGroup::Later(group)
            }
            Err(none) => PlaceInGroup::First(self.pool.begin_with("BEGIN IMMEDIATE").await?, none),
        };
        Ok(WriteTurn { writer: self.clone(), place })
    }
}

impl WriteTurn {
    pub fn connection(&mut self) -> &mut SqliteConnection {
        match &mut self.place {
            PlaceInGroup::First(tx, _) => tx,
            PlaceInGroup::Later(group) => &mut group.tx,
        }
    }

    /// Returns the statement that this writer must run last, just before [`Self::commit`].
    pub fn closing_statement(&self) -> &'static str {
        match self.place {
            PlaceInGroup::First(..) => "SAVEPOINT finished",
            PlaceInGroup::Later(_) => "RELEASE finished; SAVEPOINT finished",
        }
    }

    /// Commits this writer's changes together with the rest of its group. Neither this call nor the closing
    /// statement may be canceled.
    pub async fn commit(self) -> Result<(), SystemError> {
        let outcome = match self.place {
            PlaceInGroup::First(tx, mut none) => {
                let outcome = &none
                    .insert(CommitGroup { tx, is_dirty: false, outcome: CommitResult::default() })
                    .outcome;
                self.writer.newest.send_replace(Some(outcome.clone()));
                outcome.clone()
            }
            PlaceInGroup::Later(mut group) => {
                group.is_dirty = false;
                group.outcome.clone()
            }
        };
        let mut open = self.writer.queue.lock().await;
        match open.take_if(|group| Arc::ptr_eq(&group.outcome, &outcome)) {
            Some(group) => group.commit().await,
            None if outcome.get() == Some(&true) => Ok(()),
            None => Err(SystemError::TakenAlong),
        }
    }
}

impl CommitGroup {
    /// Rolls back the changes of a writer that didn't finish. Fails if SQLite has rolled back the whole
    /// transaction, as it may when the disk is full.
    async fn clean(&mut self) -> Result<(), SystemError> {
        if self.is_dirty {
            sqlx::query("ROLLBACK TO finished")
                .execute(&mut *self.tx)
                .await
                .map_err(|_| SystemError::TakenAlong)?;
            self.is_dirty = false;
        }
        Ok(())
    }

    async fn commit(mut self) -> Result<(), SystemError> {
        let outcome = match self.clean().await {
            Ok(()) => self.tx.commit().await.map_err(SystemError::from),
            failed => failed,
        };
        _ = self.outcome.set(outcome.is_ok());
        outcome
    }
}

#[cfg(test)]
mod tests {
    use crate::store::accounts;
    use futures_util::{FutureExt, future::BoxFuture, poll};

    use crate::store::{Address, Opening, Store, SystemError, Tx};

    async fn open(folder: &tempfile::TempDir) -> Store {
        Store::open(&Address::File(folder.path().join("pinfall.db")), Opening::OrCreate).await.unwrap()
    }

    /// Finishes `tx` with another writer queued behind it. Gives its commit, and that writer's turn.
    async fn hand_on(store: &Store, tx: Tx) -> (BoxFuture<'static, Result<(), SystemError>>, Tx) {
        let mut next = store.write();
        assert!(poll!(&mut next).is_pending());
        let commit = tokio::spawn(tx.commit()).map(Result::unwrap).boxed();
        (commit, next.await.unwrap())
    }

    async fn add(mut tx: Tx, name: &str) -> Tx {
        accounts::add_account(&mut tx, name, false).await.unwrap();
        tx
    }

    async fn names(store: &Store) -> Vec<String> {
        accounts::accounts(&mut store.read().await.unwrap())
            .await
            .unwrap()
            .into_iter()
            .map(|account| account.name)
            .collect()
    }

    #[tokio::test]
    async fn a_write_is_answered_only_once_the_shared_commit_is_done() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await;
        let (mut first, second) = hand_on(&store, add(store.write().await.unwrap(), "Ann").await).await;
        let second = add(second, "Bo").await;
        assert!(poll!(&mut first).is_pending() && names(&store).await.is_empty());
        second.commit().await.unwrap();
        first.await.unwrap();
        assert_eq!(names(&store).await, ["Ann", "Bo"]);
    }

    #[tokio::test]
    async fn a_caller_who_hangs_up_in_mid_commit_harms_no_one() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await;
        let (first, second) = hand_on(&store, add(store.write().await.unwrap(), "Ann").await).await;
        let mut abandoned = add(second, "Bo").await.commit().boxed();
        assert!(poll!(&mut abandoned).is_pending());
        drop(abandoned);
        first.await.unwrap();
        assert_eq!(names(&store).await, ["Ann", "Bo"]);
    }

    #[tokio::test]
    async fn once_settled_readers_see_what_a_refused_turn_saw() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await;
        let (_first, mut second) = hand_on(&store, add(store.write().await.unwrap(), "Ann").await).await;
        assert!(accounts::account(&mut second, "Ann").await.unwrap().is_some());
        let mut settled = store.settled().boxed();
        assert!(poll!(&mut settled).is_pending());
        drop(second);
        settled.await;
        assert_eq!(names(&store).await, ["Ann"]);
    }

    #[tokio::test]
    async fn a_turn_that_is_given_up_takes_back_only_its_own_writes() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await;
        let mut queued = [store.write(), store.write(), store.write(), store.write()];
        let ann = add((&mut queued[0]).await.unwrap(), "Ann").await;
        for turn in &mut queued[1..] {
            assert!(poll!(turn).is_pending());
        }
        let [_, bo, cy, di] = queued;
        let ann = tokio::spawn(ann.commit());
        drop(add(bo.await.unwrap(), "Bo").await);
        let cy = tokio::spawn(add(cy.await.unwrap(), "Cy").await.commit());
        drop(add(di.await.unwrap(), "Di").await);
        assert!(ann.await.unwrap().is_ok() && cy.await.unwrap().is_ok());
        assert_eq!(names(&store).await, ["Ann", "Cy"]);
    }

    #[tokio::test]
    async fn a_failure_that_ends_the_transaction_is_reported_to_all_who_shared_it() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await;
        let (first, mut second) = hand_on(&store, add(store.write().await.unwrap(), "Ann").await).await;
        let twice =
            "INSERT OR ROLLBACK INTO accounts (name, name_key, administrator) VALUES ('Ann', 'ann', 0)";
        assert!(second.execute(twice, &[]).await.is_err());
        drop(second);
        assert!(matches!(first.await, Err(SystemError::TakenAlong)));
        add(store.write().await.unwrap(), "Bo").await.commit().await.unwrap();
        assert_eq!(names(&store).await, ["Bo"]);
    }
}
