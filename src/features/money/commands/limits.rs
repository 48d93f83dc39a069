//! The largest amounts that are likely to be meant. A lost decimal point makes one a hundred times too large, so the
//! limits are generous, and follow the league's own fee wherever it has one.

use crate::{
    league::{
        Week,
        money::{Money, Party},
    },
    projections::money::Treasury,
};

/// Nothing up to this is questioned: with its decimal point back, it would be small change.
pub const ALWAYS_LIKELY: Money = Money::whole(100);
/// The limit where there is no weekly fee to go by.
const WITHOUT_A_FEE: Money = Money::whole(500);
/// A small league can still have saved this much.
const SAVINGS: Money = Money::whole(10_000);
/// For a season that has no schedule yet.
const USUAL_WEEKS: usize = 36;

pub struct Limits {
    /// One bowler's fees for the whole season.
    bowler: Money,
    team_size: usize,
    /// For one sum of other income or spending: five nights' fees of the whole league.
    pub one_sum: Money,
    /// For what the bank, the box or a fund holds: the whole league's fees for the season.
    pub holding: Money,
}

impl Limits {
    pub fn of(treasury: &Treasury<'_>) -> Self {
        let season = treasury.figures.season;
        let fee = treasury.books.dues.values().map(|dues| dues.fee()).max().unwrap_or_default();
        let weeks = if season.nights.is_empty() { USUAL_WEEKS } else { season.nights.len() };
        let team_size = usize::from(season.rules_in(Week::LAST).team_size);
        let one_night = fee * team_size * season.teams.len();
        Self {
            bowler: if fee == Money::ZERO { WITHOUT_A_FEE } else { (fee * weeks).max(ALWAYS_LIKELY) },
            team_size,
            one_sum: (one_night * 5).max(WITHOUT_A_FEE),
            holding: (one_night * weeks).max(SAVINGS),
        }
    }

    pub fn for_party(&self, party: Party) -> Money {
        match party {
            Party::Bowler(_) => self.bowler,
            Party::Team(_) => self.bowler * self.team_size,
        }
    }
}
