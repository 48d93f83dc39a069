//! A season with its figures, as of one state of the log.

use std::{sync::Arc, time::Duration};

use chrono::NaiveDate;

use super::today;
use crate::{
    league::{Season, SeasonId, State, money::Books},
    projections::Figures,
    store::Head,
};

/// How long figures that were calculated from the views stay cached. The log's hash reveals every write, but
/// not another process's rebuild of damaged views.
pub const VIEWS_TRUSTED: Duration = Duration::from_secs(60);
/// The estimated memory for each game and each person, including their share of the figures and the allocator's
/// overhead.
const BYTES_PER_GAME: usize = 1100;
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

    pub(super) fn bytes(&self) -> usize {
        let State { games, league, .. } = self.state();
        games.all().count() * BYTES_PER_GAME + league.people.iter().count() * BYTES_PER_PERSON
    }
}

impl Snapshot {
    pub fn today(&self) -> NaiveDate {
        today(&self.state().league)
    }
}
