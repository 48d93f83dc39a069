//! A bowler's handicap, and a team's.

use crate::league::{Percent, Rules, rules::HandicapMethod};

/// The handicap settings for one bowler, or for a team as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Formula {
    pub basis: i32,
    pub percent: Percent,
    pub maximum: Option<i32>,
    pub negative: bool,
}

/// Per game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Handicap {
    pub pins: i32,
    /// `None` in a scratch league.
    pub formula: Option<Formula>,
    /// Whether the secretary's figure replaced the formula's.
    pub overridden: bool,
}

/// A team's handicap in one game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TeamHandicap {
    pub pins: i32,
    /// Under a team method, the formula, the team average that it was applied to, and where its basis is from.
    pub worked_from: Option<(Formula, i32, TeamBasis)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TeamBasis {
    Own,
    OpponentsAverage,
    /// The same, allowing for the gap between the bases of each side's classes.
    AdjustedAverage,
}

/// What a whole lineup brings to the team's handicap: the sums over its bowlers.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Strength {
    pub basis: i32,
    pub average: i32,
    pub handicaps: i32,
}

impl Strength {
    pub fn with(self, average: i32, handicap: Handicap) -> Self {
        Self {
            basis: self.basis + handicap.formula.map_or(0, |formula| formula.basis),
            average: self.average + average,
            handicaps: self.handicaps + handicap.pins,
        }
    }
}

impl Formula {
    pub fn of(rules: &Rules, class: Option<&str>) -> Option<Self> {
        let league = rules.handicap.as_ref()?;
        let class = class.and_then(|class| league.classes.get(class)).copied().unwrap_or_default();
        Some(Self {
            basis: class.basis.unwrap_or(league.basis),
            percent: class.percent.unwrap_or(league.percent),
            maximum: class.maximum.or(league.maximum),
            negative: class.negative.unwrap_or(league.negative),
        })
    }

    pub fn before_limits(self, average: i32) -> i32 {
        self.percent.of(self.basis - average)
    }

    pub fn pins(self, average: i32) -> i32 {
        let least = if self.negative { i32::MIN } else { 0 };
        self.before_limits(average).max(least).min(self.maximum.unwrap_or(i32::MAX))
    }
}

impl Handicap {
    pub(super) fn new(formula: Option<Formula>, average: i32, overridden: Option<i32>) -> Self {
        let pins = overridden.or(formula.map(|formula| formula.pins(average))).unwrap_or(0);
        Self { pins, formula, overridden: overridden.is_some() }
    }
}

impl TeamHandicap {
    /// `opponent` is `None` for a bye, or a lineup that isn't whole.
    pub(super) fn new(rules: &Rules, own: Strength, opponent: Option<Strength>) -> Self {
        let by_formula = |basis, source| {
            let league = Formula::of(rules, None)?;
            let maximum = league.maximum.map(|each| each * i32::from(rules.team_size));
            let formula = Formula { basis, maximum, negative: false, ..league };
            Some(Self { pins: formula.pins(own.average), worked_from: Some((formula, own.average, source)) })
        };
        match rules.handicap.as_ref().map(|handicap| handicap.method) {
            None | Some(HandicapMethod::Individual) => Some(Self { pins: own.handicaps, worked_from: None }),
            Some(HandicapMethod::TeamBasis) => by_formula(own.basis, TeamBasis::Own),
            // The stronger team's average stands in for the basis, after allowing for each side's classes.
            Some(HandicapMethod::TeamDifference) => {
                opponent.and_then(|other| match own.basis - other.basis {
                    0 => by_formula(other.average, TeamBasis::OpponentsAverage),
                    gap => by_formula(other.average + gap, TeamBasis::AdjustedAverage),
                })
            }
        }
        .unwrap_or_default()
    }
}
