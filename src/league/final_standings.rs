//! How a season ended: each team's final place, and the titles.

use serde::{Deserialize, Serialize};

use super::{Points, TeamId};

/// A winner that the standings alone don't give.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    /// The segment number, from 1, or `None` for the whole season.
    pub segment: Option<u8>,
    pub division: Option<String>,
    pub team: TeamId,
    pub by: TitleBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TitleBy {
    RollOff,
    /// The title was won before the league moved to pinfall.
    Carried,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinalPlace {
    pub place: u16,
    pub team: TeamId,
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub scratch_pins: i32,
    pub total_pins: i32,
}
