//! The reports that answer bowlers' questions. Each answer says what the records can't show.

mod achievements;
mod games;
mod outlook;
mod records;
mod targets;
mod verification;
mod versus;
mod yearbook;

pub use achievements::Achievements;
pub use games::{GameKind, GameList, GameRows, Grouping};
pub use outlook::Outlook;
pub use records::Records;
pub use targets::Targets;
pub use verification::{Proof, VerificationLetter};
pub use versus::Versus;
pub use yearbook::Yearbook;

use crate::{
    league::{Refusal, Season, refuse},
    projections::Figures,
    reports::{Document, listed},
    scoring::System,
};

/// The most names that a sentence lists. Any further names are only counted.
const MOST_NAMED: usize = 6;

/// A report on all of one league's seasons. It receives the seasons one at a time, and keeps only what it needs
/// from each.
pub trait LeagueReport {
    type Gathered: Send;

    fn begin(&self, all: &AllSeasons<'_>) -> Result<Self::Gathered, Refusal>;

    /// Adds one season to `gathered`. It is called for each of [`AllSeasons::set_ups`], in order.
    fn add(&self, gathered: &mut Self::Gathered, season: &Figures<'_>, all: &AllSeasons<'_>);

    fn document(&self, gathered: Self::Gathered, all: &AllSeasons<'_>) -> Document;
}

/// The data that is available to a [`LeagueReport`] at every step.
pub struct AllSeasons<'a> {
    /// The season that was asked about.
    pub chosen: &'a Figures<'a>,
    /// Every season without its games, oldest first.
    pub set_ups: &'a [Season],
}

/// Returns a caveat of the form `what: a, b and c`, or `None` if there are no names.
fn caveat(what: &str, names: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let mut names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{more} more"));
    }
    (!names.is_empty()).then(|| format!("{what}: {}", listed(names)))
}

/// Returns the most common scoring system. Ten-pin wins a tie.
fn commonest(systems: impl Iterator<Item = System>) -> System {
    let systems: Vec<_> = systems.collect();
    system_with_most(|system| systems.iter().filter(|&&other| other == system).count())
}

fn system_with_most(count: impl Fn(System) -> usize) -> System {
    System::ALL.into_iter().rev().max_by_key(|&system| count(system)).unwrap_or_default()
}

fn check_has_nights(figures: &Figures<'_>) -> Result<(), Refusal> {
    if figures.season.is_history() {
        refuse!(InvalidValue, format!("{} is a past season, with no nights to come", figures.season_name()));
    }
    Ok(())
}

/// If some of the season's games are known only by their sum, returns the period that they cover, such as
/// `2019-20` or `2026-27 through week 10`.
fn known_by_totals(figures: &Figures<'_>) -> Option<String> {
    let has_totals = figures.people().iter().any(|it| figures.season.member(it).carried.tally.games > 0);
    match figures.season.moved_in_after() {
        Some(week) => Some(format!("{} through week {week}", figures.season_name())),
        None => has_totals.then(|| figures.season_name().into()),
    }
}
