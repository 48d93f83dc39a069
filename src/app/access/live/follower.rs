//! Runs one reader of each watched league's log in this process, however many viewers the league has.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::{
    sync::{Notify, Semaphore, broadcast},
    time::{sleep, timeout},
};

use super::LiveChange;
use crate::{
    app::{App, Result, Target},
    league::EntryNumber,
    store::{Head, LeagueKey},
};

/// How soon another process's write is noticed.
const POLL: Duration = Duration::from_millis(250);
/// The pause between reads, so that a busy league's entries are read several at a time.
const BREATH: Duration = Duration::from_millis(200);
/// A viewer who falls more than this many entries behind catches up from the log. Nobody waits for a slow
/// viewer.
const BACKLOG: usize = 512;

/// Limits how many viewers may read the log for themselves at once.
static CATCHING_UP: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Default)]
pub struct Followers(Arc<Mutex<HashMap<LeagueKey, Arc<Follower>>>>);

struct Follower {
    written: Notify,
    changes: broadcast::Sender<Arc<LiveChange>>,
}

impl Followers {
    /// Wakes the league's follower. Call this after a commit in this process.
    pub fn wake(&self, league: LeagueKey) {
        if let Some(follower) = self.lock().get(&league) {
            follower.written.notify_one();
        }
    }

    /// Ends the streams of the league's viewers. Call this when their positions in the log are no longer valid.
    pub fn cut_off(&self, league: LeagueKey) {
        self.lock().remove(&league);
    }

    /// Returns whether the follower should stop, and removes it if it has no viewers. This happens under the
    /// lock, so that no viewer joins a follower that is stopping.
    fn retire_if_unwatched(&self, league: LeagueKey, follower: &Arc<Follower>) -> bool {
        let mut followers = self.lock();
        let is_cut_off = followers.get(&league).is_none_or(|current| !Arc::ptr_eq(current, follower));
        is_cut_off || (follower.changes.receiver_count() == 0 && followers.remove(&league).is_some())
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<LeagueKey, Arc<Follower>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl App {
    /// Subscribes to every entry that is recorded from this moment on, and perhaps some from just before.
    pub(super) fn subscribe(&self, league: &Head) -> broadcast::Receiver<Arc<LiveChange>> {
        let mut followers = self.followers.lock();
        let follower = followers.entry(league.key).or_insert_with(|| {
            let follower =
                Arc::new(Follower { written: Notify::new(), changes: broadcast::Sender::new(BACKLOG) });
            tokio::spawn(self.clone().follow(league.clone(), follower.clone()));
            follower
        });
        follower.changes.subscribe()
    }

    /// Returns the next few changes for a viewer who is behind.
    pub(super) async fn catch_up(&self, league: &Head, after: EntryNumber) -> Result<Vec<LiveChange>> {
        let _turn = CATCHING_UP.acquire().await;
        self.changes_after(league, after).await
    }

    async fn follow(self, league: Head, follower: Arc<Follower>) {
        let mut told = league.entry;
        let mut was_failing = false;
        while !self.followers.retire_if_unwatched(league.key, &follower) {
            let is_woken = timeout(POLL, follower.written.notified()).await.is_ok();
            let outcome = self.pass_on(&league, &mut told, &follower, is_woken).await;
            if let (Err(error), false) = (&outcome, was_failing) {
                tracing::warn!(%error, league = league.name, "live events are held up");
            }
            was_failing = outcome.is_err();
            sleep(BREATH).await;
        }
    }

    async fn pass_on(
        &self,
        league: &Head,
        told: &mut EntryNumber,
        follower: &Follower,
        is_woken: bool,
    ) -> Result<()> {
        let target = Target { league: Some(league.id.to_string()), season: None };
        if is_woken || self.league(&target).await?.entry > *told {
            for change in self.changes_after(league, *told).await? {
                *told = change.entry;
                // Sending fails only after the last viewer has gone.
                _ = follower.changes.send(Arc::new(change));
            }
        }
        Ok(())
    }
}
