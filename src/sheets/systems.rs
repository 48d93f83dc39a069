//! The scoring system of each night in a file. A file never says, so the season's rules decide.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::{
    league::{Season, Week},
    scoring::System,
};

#[derive(Debug, Clone, Default)]
pub struct Systems {
    /// The system of averages, and of any night that isn't in `others`.
    pub usual: System,
    others: BTreeMap<Week, (Option<NaiveDate>, System)>,
    /// The week to assume for rows that don't give their own.
    week: Option<Week>,
}

impl Systems {
    pub fn only(usual: System) -> Self {
        Self { usual, ..Self::default() }
    }

    pub fn of(season: &Season, week: Option<Week>) -> Self {
        let other = |&week: &Week| Some((week, (season.date(week), season.other_scoring_in(week)?)));
        Self { usual: season.scoring(), others: season.nights.keys().filter_map(other).collect(), week }
    }

    /// Returns a night's scoring system. `date` is called only if the week is unknown and some night has
    /// another system.
    pub(super) fn of_night(&self, week: Option<Week>, date: impl FnOnce() -> Option<NaiveDate>) -> System {
        let other = match week.or(self.week) {
            Some(week) => self.others.get(&week),
            None if self.others.is_empty() => None,
            None => date().and_then(|date| self.others.values().find(|(day, _)| *day == Some(date))),
        };
        other.map_or(self.usual, |&(_, system)| system)
    }
}
