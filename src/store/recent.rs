//! What the last ball left in memory, for the next. Reading a season's set-up and a week's games from the
//! views again is most of a ball's work.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{GamesOf, Head, LeagueKey};
use crate::league::{League, State};

/// It bounds the memory, and how long a rebuild by another process can go unnoticed.
const KEPT_FOR: Duration = Duration::from_secs(2);

/// Part of a league's views, as of one entry.
pub struct Loaded {
    pub state: State,
    pub games: Vec<GamesOf>,
    pub since: Instant,
}

/// Each is good only while the log ends in the same hash, so no other writer needs to know of it.
#[derive(Clone, Default)]
pub struct Recent(Arc<Mutex<HashMap<LeagueKey, (String, Loaded)>>>);

impl Loaded {
    pub fn new(league: League) -> Self {
        Self { state: State { league, ..State::default() }, games: Vec::new(), since: Instant::now() }
    }
}

impl Recent {
    pub fn take(&self, head: &Head) -> Option<Loaded> {
        let (hash, loaded) = self.lock().remove(&head.key)?;
        (hash == head.hash && loaded.since.elapsed() < KEPT_FOR).then_some(loaded)
    }

    /// Call it before the commit, while the next writer still waits. If that fails, the hash never matches.
    pub fn keep(&self, head: &Head, loaded: Loaded) {
        let mut recent = self.lock();
        recent.retain(|_, (_, loaded)| loaded.since.elapsed() < KEPT_FOR);
        if !loaded.games.is_empty() && loaded.games.iter().all(|games| matches!(games, GamesOf::Week(..))) {
            recent.insert(head.key, (head.hash.clone(), loaded));
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<LeagueKey, (String, Loaded)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
