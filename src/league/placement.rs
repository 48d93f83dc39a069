//! Where a game belongs: its week, its number, its bowler and its place in a lineup.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{BowlerId, TeamId, Week};

/// Where a game belongs. Every field can be corrected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub week: Week,
    /// The game's number within the night, from 1.
    pub number: u8,
    /// The bowler, or `None` for a vacancy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bowler: Option<BowlerId>,
    /// The team, or `None` in imported history.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<TeamId>,
    /// The position in the lineup, from 1. A pacer's game or an extra game has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<u8>,
    /// The date on which the game was bowled, if that is not its week's date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
}

impl Placement {
    /// Whether one person can't have bowled both games. A week's game can be bowled again only for another
    /// team, on another date.
    pub fn clashes_with(self, other: Self) -> bool {
        (self.week, self.number) == (other.week, other.number)
            && (self.team == other.team || self.date == other.date)
    }
}
