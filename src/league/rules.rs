//! A league's settings. A rules event holds them all, so nothing here has a serde default: a later
//! change of default can't rewrite a season. A new one needs a line in `events/versions.rs`.
//! docs/rules.md explains each one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Percent, Points, Week};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub team_size: u8,
    /// Per bowler per night.
    pub games: u8,
    pub average: AverageRules,
    /// `None` in a scratch league.
    pub handicap: Option<HandicapRules>,
    pub absent: AbsentRules,
    pub vacancy: VacancyRules,
    pub points: PointRules,
    pub forfeit: ForfeitRules,
    pub segments: SegmentRules,
    pub awards: AwardRules,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AverageRules {
    pub established_after: i32,
    pub floor_below_entering: Option<i32>,
    pub newcomers: Newcomers,
    pub makeups: Makeups,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Newcomers {
    Running,
    FirstNight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Makeups {
    WhenBowled,
    ScheduledWeek,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandicapRules {
    pub basis: i32,
    pub percent: Percent,
    pub maximum: Option<i32>,
    pub negative: bool,
    pub method: HandicapMethod,
    /// By class name, in lower case.
    pub classes: BTreeMap<String, ClassHandicap>,
}

/// What a roster class sets for itself. It inherits the rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassHandicap {
    pub basis: Option<i32>,
    pub percent: Option<Percent>,
    pub maximum: Option<i32>,
    pub negative: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HandicapMethod {
    Individual,
    TeamBasis,
    TeamDifference,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbsentRules {
    pub penalty: Penalty,
    /// The last frame in which a late bowler can start and still count as present.
    pub arrive_by_frame: u8,
    /// Whether a game that a bowler quit without cause counts in their average.
    pub quit_counts_in_average: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Penalty {
    Pins(i32),
    Percent(Percent),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VacancyRules {
    pub score: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointRules {
    pub game: Points,
    pub series: Points,
    pub bowler_game: Points,
    pub bowler_series: Points,
    /// How a bowler gets the head-to-head point from an absentee or a vacancy.
    pub against_absent: AgainstAbsent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AgainstAbsent {
    Earns,
    Wins,
    /// By beating the blind or vacancy score, which can win the point too.
    Scores,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForfeitRules {
    pub legal_lineup: u8,
    pub opponent: Unopposed,
    pub bye: Unopposed,
    /// Pins per bowler.
    pub within: i32,
}

/// How a team with no opponent gets the points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Unopposed {
    Earns,
    Wins,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SegmentRules {
    /// The first week of each segment, rising from week 1. Empty in a season that isn't split.
    pub start_weeks: Vec<Week>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AwardRules {
    /// The share of the games so far that a bowler needs, to be eligible.
    pub minimum_share: Percent,
    pub one_per_bowler: bool,
}

impl Rules {
    pub const LARGEST_TEAM: u8 = 12;
    pub const MOST_GAMES: u8 = 12;

    /// A scratch league with every default.
    pub fn new(team_size: u8, games: u8) -> Self {
        Self {
            team_size,
            games,
            average: AverageRules {
                established_after: 3,
                floor_below_entering: None,
                newcomers: Newcomers::Running,
                makeups: Makeups::WhenBowled,
            },
            handicap: None,
            absent: AbsentRules {
                penalty: Penalty::Pins(10),
                arrive_by_frame: 3,
                quit_counts_in_average: true,
            },
            vacancy: VacancyRules { score: 120 },
            points: PointRules {
                game: Points::whole(1),
                series: Points::whole(1),
                bowler_game: Points::ZERO,
                bowler_series: Points::ZERO,
                against_absent: AgainstAbsent::Earns,
            },
            forfeit: ForfeitRules {
                legal_lineup: team_size.div_ceil(2),
                opponent: Unopposed::Earns,
                bye: Unopposed::Earns,
                within: 10,
            },
            segments: SegmentRules::default(),
            awards: AwardRules { minimum_share: Percent::TWO_THIRDS, one_per_bowler: false },
        }
    }

    /// What an absentee with this average scores.
    pub fn blind_score(&self, average: i32) -> i32 {
        let penalty = match self.absent.penalty {
            Penalty::Pins(pins) => pins,
            Penalty::Percent(share) => share.of_rounded_up(average),
        };
        (average - penalty).max(0)
    }

    /// What one team can win in one match.
    pub fn points_on_offer(&self) -> Points {
        let PointRules { game, series, bowler_game, bowler_series, .. } = self.points;
        (game + bowler_game * self.team_size) * self.games + series + bowler_series * self.team_size
    }
}

impl PointRules {
    pub fn has_head_to_head(&self) -> bool {
        self.bowler_game + self.bowler_series > Points::ZERO
    }
}

impl HandicapRules {
    pub fn new(basis: i32, percent: Percent) -> Self {
        let (method, classes) = (HandicapMethod::Individual, BTreeMap::new());
        Self { basis, percent, maximum: None, negative: false, method, classes }
    }
}
