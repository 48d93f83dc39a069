//! Caches the state that was loaded for one ball, for use by the next ball. Reading a season's setup and a
//! week's games from the views would otherwise be most of the work of recording a ball.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{GamesOf, Head, LeagueKey};
use crate::league::{League, State};

/// How long state stays cached. This limits memory use, and how long a rebuild by another process can go
/// unnoticed.
const KEPT_FOR: Duration = Duration::from_secs(2);

/// Part of a league's views, as of one entry.
pub struct Loaded {
    pub state: State,
    pub games: Vec<GamesOf>,
    pub since: Instant,
}

/// The cached state of each league. A cached value is valid only while the league's log ends in the hash stored
/// with it, so other writers never need to invalidate it.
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

    /// Caches the state. Call this before the commit, while the next writer is still waiting. If the commit
    /// fails, the stored hash never matches.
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
