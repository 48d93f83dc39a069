//! The largest amounts that a user is likely to mean. A missing decimal point makes an amount a hundred times
//! too large, so the limits can be generous. They scale with the league's weekly fee if it has one.

use crate::{
    league::{
        Week,
        money::{Money, Party},
    },
    projections::money::Treasury,
};

/// No amount up to this is questioned, because with a decimal point restored it would be only small change.
pub const ALWAYS_LIKELY: Money = Money::whole(100);
/// The limit for a league that has no weekly fee to scale by.
const WITHOUT_A_FEE: Money = Money::whole(500);
/// The lowest limit on an account's balance, because even a small league can have saved this much.
const SAVINGS: Money = Money::whole(10_000);
/// The number of weeks assumed for a season that has no schedule yet.
const USUAL_WEEKS: usize = 36;

pub struct Limits {
    /// The limit for one bowler, which is their fees for the whole season.
    bowler: Money,
    team_size: usize,
    /// The limit for one item of other income or spending, which is five nights of the whole league's fees.
    pub one_sum: Money,
    /// The limit for the balance of the bank, the cash box or a fund, which is the whole league's fees for the
    /// season.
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
