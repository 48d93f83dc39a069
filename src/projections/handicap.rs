//! A bowler's handicap, and a team's.

use crate::league::{Percent, Rounding, Rules, rules::HandicapMethod};

/// The handicap settings for one bowler, or for a team as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Formula {
    pub basis: i32,
    pub percent: Percent,
    pub maximum: Option<i32>,
    pub negative: bool,
    pub rounding: Rounding,
}

/// A bowler's handicap for one game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Handicap {
    pub pins: i32,
    /// The formula that applies, or `None` in a scratch league.
    pub formula: Option<Formula>,
    /// Whether the secretary's figure replaced the formula's.
    pub overridden: bool,
    /// Whether the handicap is withheld, because it is for a blind or a vacancy in a league that gives them
    /// none.
    pub withheld: bool,
}

/// A team's handicap in one game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TeamHandicap {
    pub pins: i32,
    /// How a team method calculated the handicap: the formula, the team average that it was applied to, and the
    /// source of its basis.
    pub worked_from: Option<(Formula, i32, TeamBasis)>,
    /// If a limit reduced the handicap, the value before the reduction and the limit that applied.
    pub cut: Option<(i32, TeamLimit)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TeamLimit {
    Maximum,
    /// The game cap, multiplied by the number of positions.
    GameCap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TeamBasis {
    Own,
    OpponentsAverage,
    /// The opponents' average, adjusted for the gap between the bases of the two sides' classes.
    AdjustedAverage,
}

/// The sums over a complete lineup's bowlers that the team's handicap is calculated from.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Strength {
    pub basis: i32,
    pub average: i32,
    pub handicaps: i32,
    /// The number of positions that get handicap. The other positions are in none of the sums.
    pub places: i32,
}

impl Strength {
    pub fn with(self, average: i32, handicap: Handicap) -> Self {
        if handicap.withheld {
            return self;
        }
        Self {
            basis: self.basis + handicap.formula.map_or(0, |formula| formula.basis),
            average: self.average + average,
            handicaps: self.handicaps + handicap.pins,
            places: self.places + 1,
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
            rounding: league.rounding,
        })
    }

    pub fn before_limits(self, average: i32) -> i32 {
        self.percent.of_rounded(self.basis - average, self.rounding)
    }

    pub fn pins(self, average: i32) -> i32 {
        let least = if self.negative { i32::MIN } else { 0 };
        self.before_limits(average).max(least).min(self.maximum.unwrap_or(i32::MAX))
    }
}

impl Handicap {
    pub(super) fn new(formula: Option<Formula>, average: i32, overridden: Option<i32>) -> Self {
        let pins = overridden.or(formula.map(|formula| formula.pins(average))).unwrap_or(0);
        Self { pins, formula, overridden: overridden.is_some(), withheld: false }
    }

    /// Returns the handicap unchanged if `is_given`, and otherwise a withheld handicap of zero.
    pub(super) fn given_if(self, is_given: bool) -> Self {
        if is_given || self.formula.is_none() { self } else { Self { withheld: true, ..Self::default() } }
    }
}

impl TeamHandicap {
    /// Returns the handicap that a lineup with these averages would get, without regard to classes or overrides.
    pub fn of_averages(rules: &Rules, own: &[i32], opponent: Option<&[i32]>) -> Self {
        let formula = Formula::of(rules, None);
        let strength = |averages: &[i32]| {
            let with = |strength: Strength, &average: &i32| {
                strength.with(average, Handicap::new(formula, average, None))
            };
            averages.iter().fold(Strength::default(), with)
        };
        let complete = opponent.filter(|opponent| opponent.len() == own.len());
        Self::new(rules, strength(own), complete.map(strength))
    }

    /// Calculates a team's handicap. `opponent` is `None` for a bye, or if the opposing lineup is incomplete.
    pub(super) fn new(rules: &Rules, own: Strength, opponent: Option<Strength>) -> Self {
        let summed = Self { pins: own.handicaps, ..Self::default() };
        let Some((league, bowlers)) = rules.handicap.as_ref().zip(Formula::of(rules, None)) else {
            return summed;
        };
        let size = i32::from(rules.team_size);
        let by_formula = |basis, source| {
            let percent = league.team_percent.unwrap_or(league.percent);
            let maximum = league.team_maximum.or(league.maximum.map(|each| each * size));
            let formula = Formula { basis, percent, maximum, negative: false, ..bowlers };
            Self {
                pins: formula.pins(own.average),
                worked_from: Some((formula, own.average, source)),
                cut: None,
            }
        };
        match (league.method, opponent) {
            (HandicapMethod::Individual, _) => summed.cut_to(league.team_maximum, TeamLimit::Maximum),
            (HandicapMethod::TeamBasis, _) => by_formula(
                league.team_basis.map_or(own.basis, |basis| basis * own.places / size),
                TeamBasis::Own,
            ),
            (HandicapMethod::TeamDifference, None) => Self::default(),
            // The stronger team's average stands in for the basis, after allowing for each side's classes.
            (HandicapMethod::TeamDifference, Some(other)) => match own.basis - other.basis {
                0 => by_formula(other.average, TeamBasis::OpponentsAverage),
                gap => by_formula(other.average + gap, TeamBasis::AdjustedAverage),
            },
        }
    }

    /// Applies the game cap to a handicap from a team method. A sum of the bowlers' own handicaps is already
    /// capped, bowler by bowler.
    pub(super) fn capped(self, rules: &Rules, scratch: i32) -> Self {
        let cap = if self.worked_from.is_some() {
            rules.handicap.as_ref().and_then(|league| league.game_cap)
        } else {
            None
        };
        self.cut_to(cap.map(|each| each * i32::from(rules.team_size) - scratch), TeamLimit::GameCap)
    }

    fn cut_to(self, most: Option<i32>, limit: TeamLimit) -> Self {
        match most.filter(|&most| most < self.pins) {
            Some(most) => Self { pins: most, cut: Some((self.pins, limit)), ..self },
            None => self,
        }
    }
}
