//! Puts each dated night of a past season in a bowling year. A year starts on August 1, but a league that bowls
//! through that day is not cut in two.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::NaiveDate;

use crate::{
    league::{BowlingYear, Week},
    sheets::rows::ScoresRow,
};

/// A longer break than this, in days, ends a league's run of nights.
const LONGEST_BREAK: i64 = 28;
/// The most days that a summer league lasts.
const LONGEST_SUMMER: i64 = 150;

type DatedNight = (NaiveDate, Option<Week>);

pub fn assign(rows: &mut [ScoresRow]) {
    let night_of =
        |row: &ScoresRow| Some((row.date.as_ref()?.value, row.week.as_ref().map(|week| week.value)));
    let mut by_league: BTreeMap<Option<String>, BTreeSet<DatedNight>> = BTreeMap::new();
    for row in rows.iter() {
        by_league.entry(row.season.league.clone()).or_default().extend(night_of(row));
    }
    let years: HashMap<_, _> =
        by_league.into_iter().map(|(league, nights)| (league, years_of(Vec::from_iter(nights)))).collect();
    for row in rows {
        row.season.bowling_year = night_of(row).map(|night| years[&row.season.league][&night]);
    }
}

/// Returns the year of each of one league's nights, which must be in order.
fn years_of(nights: Vec<DatedNight>) -> BTreeMap<DatedNight, BowlingYear> {
    let mut years = BTreeMap::new();
    let goes_on = |a: &DatedNight, b: &DatedNight| (b.0 - a.0).num_days() <= LONGEST_BREAK && a.1 <= b.1;
    for run in nights.chunk_by(goes_on) {
        let first = run[0].0;
        let is_short = (run[run.len() - 1].0 - first).num_days() <= LONGEST_SUMMER;
        let has_weeks = run.iter().all(|(_, week)| week.is_some());
        for &night in run {
            // A long run with no week numbers may be someone's practice all year round.
            let date = if is_short {
                first
            } else if has_weeks {
                run[run.len() / 2].0
            } else {
                night.0
            };
            years.insert(night, BowlingYear::of(date));
        }
    }
    years
}
