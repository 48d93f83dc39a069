//! One week on the schedule, and what the secretary has said about it.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{BowlerId, Points, TeamId, rules::Unopposed};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Night {
    pub date: Option<NaiveDate>,
    /// As paired. `Season::matches` turns a withdrawn team into a bye.
    pub matches: Vec<Match>,
    pub position_round: bool,
    pub counts: Counts,
    pub announcement: Option<String>,
    pub averages: Vec<(Holder, i32)>,
    pub handicaps: Vec<(Holder, i32)>,
    /// With the new date, where there is one.
    pub postponed: BTreeMap<TeamId, Option<NaiveDate>>,
    pub forfeits: BTreeMap<TeamId, Forfeit>,
    pub rulings: BTreeMap<TeamId, Points>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub team: TeamId,
    /// `None` for a bye.
    pub opponent: Option<TeamId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lanes: Option<String>,
}

/// What a week's games count for.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Counts {
    #[default]
    Everything,
    AveragesOnly,
    Nothing,
}

/// Whose average or handicap it is on one night.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Holder {
    Bowler(BowlerId),
    Vacancy { team: TeamId, position: u8 },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub games: Vec<u8>,
    /// In place of the league's rule.
    pub opponent: Option<Unopposed>,
}

impl Night {
    pub fn is_declared_forfeit(&self, team: TeamId, game: u8) -> bool {
        self.forfeits.get(&team).is_some_and(|forfeit| forfeit.games.contains(&game))
    }
}

impl Match {
    pub fn teams(&self) -> impl Iterator<Item = TeamId> + use<> {
        std::iter::once(self.team).chain(self.opponent)
    }

    pub fn has_the_teams_of(&self, other: &Self) -> bool {
        self.opponent.is_some() == other.opponent.is_some() && other.teams().all(|team| self.has(team))
    }

    pub fn has(&self, team: TeamId) -> bool {
        self.teams().any(|own| own == team)
    }
}

impl Holder {
    pub fn bowler(self) -> Option<BowlerId> {
        match self {
            Self::Bowler(bowler) => Some(bowler),
            Self::Vacancy { .. } => None,
        }
    }
}

impl From<BowlerId> for Holder {
    fn from(bowler: BowlerId) -> Self {
        Self::Bowler(bowler)
    }
}
