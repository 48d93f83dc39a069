//! A season that is calculated from its games' totals, for a read that needs no balls and shares no figures.

use super::{Reading, Result, today};
use crate::{
    league::{Game, SeasonId, State},
    projections::Figures,
    store::GamesOf,
};

self_cell::self_cell! {
    pub struct SeasonTotals {
        owner: (State, Vec<Game>),
        #[covariant]
        dependent: Figures,
    }
}

impl SeasonTotals {
    pub fn figures(&self) -> &Figures<'_> {
        self.borrow_dependent()
    }
}

impl Reading {
    pub async fn totals(&mut self, season: SeasonId) -> Result<SeasonTotals> {
        let set_up = self.set_up(season).await?;
        let games = self.games(GamesOf::Totals(season)).await?;
        Ok(SeasonTotals::new((set_up, games), |(set_up, games)| {
            Figures::with_games(set_up, season, games.iter()).read_on(today(&set_up.league))
        }))
    }
}
