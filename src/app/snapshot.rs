//! A season with its figures, calculated once for each state of the log and shared by all callers.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::NaiveDate;
use futures_util::future::BoxFuture;

use super::{App, Audience, Made, Moment, ReadContext, Result, SharedCache, access::KnownChildren, today};
use crate::{
    league::{Season, SeasonId, State, money::Books},
    projections::Figures,
    store::{Head, LeagueKey},
};

/// How long figures that were calculated from the views stay cached. The log's hash reveals every write, but
/// not another process's rebuild of damaged views.
pub const VIEWS_TRUSTED: Duration = Duration::from_secs(60);
const MOST_BYTES: u64 = 200 << 20;
/// The estimated memory for each game and each person, including their share of the figures and the allocator's
/// overhead.
const BYTES_PER_GAME: usize = 1400;
const BYTES_PER_PERSON: usize = 800;

self_cell::self_cell! {
    struct Figured {
        owner: State,
        #[covariant]
        dependent: Figures,
    }
}

/// One complete season, at one moment.
#[derive(Clone)]
pub struct Snapshot {
    pub head: Head,
    pub season_id: SeasonId,
    figured: Arc<Figured>,
    books: Arc<Books>,
}

/// The caches of calculated seasons, and of the children whose names are shortened in the public's copies.
pub(super) struct Snapshots {
    seasons: SharedCache<SnapshotKey, Edition, Snapshot>,
    pub children: KnownChildren,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SnapshotKey {
    league: LeagueKey,
    season: Option<String>,
    as_of: Option<Moment>,
    has_private_details: bool,
    has_whole_names: bool,
}

/// The stamp of a cached snapshot. It has the log's newest hash even for a past moment, because an erasure also
/// changes the past.
#[derive(PartialEq)]
pub(super) struct Edition {
    hash: String,
    repairs: u64,
}

pub(super) fn none_yet() -> Snapshots {
    Snapshots { seasons: SharedCache::new(MOST_BYTES, VIEWS_TRUSTED), children: KnownChildren::default() }
}

impl Snapshot {
    /// Builds a snapshot for the league's current date, from which its figures know which night is tonight.
    pub fn new(head: Head, state: State, season_id: SeasonId) -> Self {
        let today = today(&state.league);
        Self::read_on(today, head, state, season_id)
    }

    /// Builds a snapshot as it would have been read on `day`, for showing a past moment.
    pub(super) fn read_on(day: NaiveDate, head: Head, mut state: State, season_id: SeasonId) -> Self {
        let books = Arc::new(state.books.remove(&season_id).unwrap_or_default());
        let figured = Arc::new(Figured::new(state, |state| Figures::of(state, season_id).read_on(day)));
        Self { head, season_id, figured, books }
    }

    pub fn state(&self) -> &State {
        self.figured.borrow_owner()
    }

    pub fn figures(&self) -> &Figures<'_> {
        self.figured.borrow_dependent()
    }

    pub fn season(&self) -> &Season {
        self.figures().season
    }

    /// Returns the season's books, which are empty unless they were asked for.
    pub fn books(&self) -> &Books {
        &self.books
    }

    pub(super) fn with_books(self, books: Books) -> Self {
        Self { books: Arc::new(books), ..self }
    }

    fn bytes(&self) -> usize {
        let State { games, league, .. } = self.state();
        games.all().count() * BYTES_PER_GAME + league.people.iter().count() * BYTES_PER_PERSON
    }
}

impl App {
    pub fn snapshot<'a>(&'a self, read_context: &'a ReadContext) -> BoxFuture<'a, Result<Snapshot>> {
        Box::pin(async move {
            let repairs = self.repairs();
            let head = self.league(&read_context.target).await?;
            let asked = SnapshotKey {
                league: head.key,
                season: read_context.target.season.clone(),
                as_of: read_context.as_of,
                has_private_details: read_context.audience == Audience::Secretary,
                has_whole_names: read_context.audience != Audience::Public,
            };
            let make = async {
                let mut reading = self.reading(read_context).await?;
                let value = reading.snapshot(reading.season_of(read_context)?).await?;
                let stamp = Some(Edition { hash: reading.newest.hash, repairs });
                Ok(Made { bytes: value.bytes(), value, stamp })
            };
            let edition = Edition { hash: head.hash, repairs };
            let at = self.asked_at.unwrap_or_else(Instant::now);
            self.memory.snapshots.seasons.get_or_make(asked, &edition, at, make).await
        })
    }

    /// Returns a snapshot without games, for callers that need only the season's people, teams and weeks.
    pub async fn set_up(&self, read_context: &ReadContext) -> Result<Snapshot> {
        let mut reading = self.reading(read_context).await?;
        let season = reading.season_of(read_context)?;
        let state = reading.set_up(season).await?;
        Ok(Snapshot::new(reading.head, state, season))
    }
}
