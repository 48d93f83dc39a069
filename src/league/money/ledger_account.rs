//! The accounts that money moves between, and the people and teams that have one.

use serde::{Deserialize, Serialize};

use crate::league::{BowlerId, TeamId};

/// Someone who can owe, or be owed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Bowler(BowlerId),
    Team(TeamId),
}

impl Party {
    pub fn id(self) -> i64 {
        match self {
            Self::Bowler(BowlerId(id)) | Self::Team(TeamId(id)) => id,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LedgerAccount {
    /// The cash in the cash box.
    Cash,
    /// The checks in the cash box.
    Cheques,
    Bank,
    /// A bowler's or a team's account. An amount that enters it is owed to the league.
    Party(Party),
    /// A fund's account. An amount that leaves it adds to the fund's balance.
    Fund(String),
    /// The other side of the opening balances. It sums to zero if they agree with each other.
    Opening,
}
