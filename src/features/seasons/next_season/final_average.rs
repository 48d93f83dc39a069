//! The average with which a bowler leaves a season.

use crate::{
    league::{Entering, Person, Week},
    projections::{Figures, bowlers},
};

/// Returns the person's final average, if they bowled at least `least` games.
fn final_average(last: &Figures<'_>, person: &Person, least: i32) -> Option<Entering> {
    let tally = bowlers::tally(last, person, Week::LAST);
    let average = tally.average()?;
    if tally.games < least {
        return None;
    }
    Some(Entering { average, source: Some(last.season_name().to_owned()) })
}

/// Returns the person's entering average for the next season. That is their final average if they bowled at
/// least `least` games, or else the average that they entered `last` with.
pub fn entering_after(last: &Figures<'_>, person: &Person, least: i32) -> Option<Entering> {
    final_average(last, person, least).or(last.season.member(person).entering.clone())
}
