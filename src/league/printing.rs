//! A league's preferences for its standings sheet and for the order of names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Printing {
    pub hidden: BTreeSet<SheetPart>,
    /// The number of upcoming weeks whose lanes are on the sheet.
    pub lane_weeks: u8,
    pub names: NameOrder,
}

// Each variant's doc comment is its help text and its label on the form.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum SheetPart {
    /// Last week's results
    Results,
    /// Lanes for the weeks to come
    Lanes,
    /// Last week's achievements
    Achievements,
    /// Last week's highs
    WeekHighs,
    /// The season's high games and series
    SeasonHighs,
    /// High average
    HighAverage,
    /// Most improved
    MostImproved,
    /// Rosters
    Rosters,
    /// Substitutes, and those who have left
    Substitutes,

    /// The share of points won
    Percent,
    /// The whole season's points, in a later half or third
    SeasonWon,
    /// The team's average and handicap
    TeamAverage,
    /// Pins with handicap
    TotalPins,
    /// Scratch pins
    ScratchPins,
    /// The team's scratch highs
    TeamHighs,
    /// The team's highs with handicap
    TeamHandicapHighs,
    /// Next week's lanes
    NextLanes,

    /// Pins and games
    PinsAndGames,
    /// Last week's scores
    LastScores,
    /// High game and series
    BowlerHighs,
    /// Match points, where bowlers win any
    MatchPoints,
    /// The series that raises the average
    ToRaise,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum NameOrder {
    /// Each as it was entered
    #[default]
    AsEntered,
    /// Ada Okafor
    FirstLast,
    /// Okafor, Ada
    LastFirst,
}

impl Printing {
    pub const MOST_LANE_WEEKS: u8 = 6;

    pub fn shows(&self, part: SheetPart) -> bool {
        !self.hidden.contains(&part)
    }
}

impl Default for Printing {
    fn default() -> Self {
        Self { hidden: BTreeSet::new(), lane_weeks: 3, names: NameOrder::default() }
    }
}
