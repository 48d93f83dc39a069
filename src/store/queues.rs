//! On Postgres, a process's writers to one league wait in these queues instead of on the league's row. The
//! queues are fair, and they leave the pool's connections free for other leagues. The row's lock is still what
//! keeps the log in order.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::{Mutex as Queue, OwnedMutexGuard};

use super::patience::WRITE_PATIENCE;

#[derive(Clone, Default)]
pub(super) struct Queues(Arc<Mutex<HashMap<String, Weak<Queue<()>>>>>);

/// The place at the front of a queue. Dropping it lets the next writer go ahead.
pub(super) type Front = OwnedMutexGuard<()>;

impl Queues {
    pub async fn wait_for(&self, league: &str) -> sqlx::Result<Front> {
        tokio::time::timeout(WRITE_PATIENCE, self.of(league).lock_owned())
            .await
            .map_err(|_| sqlx::Error::PoolTimedOut)
    }

    fn of(&self, league: &str) -> Arc<Queue<()>> {
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        queues.get(league).and_then(Weak::upgrade).unwrap_or_else(|| {
            let queue = Arc::default();
            queues.retain(|_, queue| queue.strong_count() > 0);
            queues.insert(league.to_owned(), Arc::downgrade(&queue));
            queue
        })
    }
}
