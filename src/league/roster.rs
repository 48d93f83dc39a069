//! A season's teams and the bowlers on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BowlerId, Person, Points, Tally, TeamId, Week};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub id: TeamId,
    pub number: u16,
    pub name: String,
    pub division: Option<String>,
    /// The team's usual bowling order. It may still list bowlers who have since left.
    pub lineup: Vec<BowlerId>,
    /// The bowler who was named captain. `Season::captain` checks whether they are still on the team.
    pub captain: Option<BowlerId>,
    pub withdrawn_from: Option<Week>,
    /// The standings carried over from another program, by the last week that each covers.
    pub carried: BTreeMap<Week, CarriedStanding>,
}

/// A team's figures from before the league moved to pinfall, counted from the start of the segment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedStanding {
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub scratch_pins: i32,
    pub total_pins: i32,
    pub highs: Highs,
}

/// A person's membership and starting figures in one season.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// The person's memberships, by the first week that each applies to.
    pub memberships: BTreeMap<Week, Membership>,
    pub class: Option<String>,
    pub entering: Option<Entering>,
    pub carried: CarriedTotals,
    /// The secretary's standing overrides of the average, by the first week that each applies to.
    pub fixed_averages: BTreeMap<Week, Option<i32>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Membership {
    Team(TeamId),
    Substitute,
    Left,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entering {
    pub average: i32,
    /// The name of the season that the average was taken from.
    pub source: Option<String>,
}

/// A bowler's figures from games that are not in this season's log.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedTotals {
    pub tally: Tally,
    pub highs: Highs,
    /// The points that the bowler won head to head.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub match_points: Option<Points>,
}

/// The scores from before this season that a rolling average can reach back to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastGames {
    /// The most games that were carried over for any one bowler.
    pub reach: u16,
    /// Each bowler's scores, oldest first.
    pub bowlers: Vec<(BowlerId, Vec<i32>)>,
}

impl LastGames {
    /// Returns a person's carried scores. If their records were merged, the record with the most scores is
    /// used.
    pub fn of(&self, person: &Person) -> &[i32] {
        let theirs = self.bowlers.iter().filter(|&&(bowler, _)| person.is(bowler));
        theirs.map(|(_, scores)| scores.as_slice()).max_by_key(|scores| scores.len()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Highs {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handicap_game: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handicap_series: Option<i32>,
}

impl Highs {
    /// Returns the higher value of each field.
    pub fn max(self, other: Self) -> Self {
        Self {
            game: self.game.max(other.game),
            series: self.series.max(other.series),
            handicap_game: self.handicap_game.max(other.handicap_game),
            handicap_series: self.handicap_series.max(other.handicap_series),
        }
    }
}

impl Team {
    pub fn plays_in(&self, week: Week) -> bool {
        self.withdrawn_from.is_none_or(|from| week < from)
    }
}

/// Returns the value that was last set in or before `week`.
pub(super) fn in_force<T>(by_first_week: &BTreeMap<Week, T>, week: Week) -> Option<&T> {
    by_first_week.range(..=week).next_back().map(|(_, value)| value)
}

impl Member {
    pub fn membership(&self, week: Week) -> Option<Membership> {
        in_force(&self.memberships, week).copied()
    }

    pub fn team(&self, week: Week) -> Option<TeamId> {
        match self.membership(week)? {
            Membership::Team(team) => Some(team),
            Membership::Substitute | Membership::Left => None,
        }
    }

    pub fn fixed_average(&self, week: Week) -> Option<i32> {
        *in_force(&self.fixed_averages, week)?
    }

    /// Fills in this record's missing values from a duplicate record.
    pub(super) fn absorb(&mut self, duplicate: &Self) {
        if !self.memberships.values().any(|membership| matches!(membership, Membership::Team(_))) {
            self.memberships.extend(&duplicate.memberships);
        }
        if self.fixed_averages.is_empty() {
            self.fixed_averages.clone_from(&duplicate.fixed_averages);
        }
        if self.carried == CarriedTotals::default() {
            self.carried = duplicate.carried;
        }
        self.class = self.class.take().or_else(|| duplicate.class.clone());
        self.entering = self.entering.take().or_else(|| duplicate.entering.clone());
    }
}
