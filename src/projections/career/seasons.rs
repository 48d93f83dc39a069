//! Builds a career's seasons, so that each game is counted in only one of them.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::{CareerGame, CareerSeason, tally};
use crate::{
    league::{BowlingYear, ListedSeason, Person, Score, SeasonId, State, Tally},
    projections::Counted,
};

/// One league's record of a person.
#[derive(Debug, Clone)]
pub struct LeagueRecord {
    pub person: Person,
    /// The league's state, loaded with the person's own games and the seasons that the person took part in.
    pub state: State,
    /// The seasons that the person carried pins into and in which anyone has a game in week 1.
    pub begun_here: BTreeSet<SeasonId>,
}

/// The facts about a person's season that decide whether its carried pins are also counted in another season.
#[derive(Debug, Clone, Copy)]
pub(super) struct CarriedPinFacts {
    pub league: usize,
    pub start: NaiveDate,
    pub is_history: bool,
    /// Whether anyone has a game in the season's week 1.
    pub is_begun_here: bool,
    pub carried: Tally,
    pub bowled: Tally,
}

impl CarriedPinFacts {
    pub fn all(&self) -> Tally {
        self.carried + self.bowled
    }

    pub fn order(&self) -> impl Ord + use<> {
        (self.start, !self.is_history)
    }
}

/// Returns the date that a season sorts by. A season with no year sorts first if it is imported history, and
/// otherwise last, because it is taken to be in progress.
pub(in crate::projections) fn start(year: Option<BowlingYear>, is_history: bool) -> NaiveDate {
    year.map_or(if is_history { NaiveDate::MIN } else { NaiveDate::MAX }, |year| *year.dates().start())
}

pub(super) fn of(records: &[LeagueRecord]) -> Vec<CareerSeason> {
    let mut seasons = Vec::new();
    for (league, record) in records.iter().enumerate() {
        seasons.extend(record.state.league.seasons.iter().filter_map(|title| {
            let season = record.season(title)?;
            let sums = CarriedPinFacts {
                league,
                start: season.start(),
                is_history: title.history,
                is_begun_here: record.begun_here.contains(&title.id),
                carried: season.carried,
                bowled: tally(&season.games),
            };
            Some((season, sums))
        }));
    }
    seasons.sort_by_key(|(_, sums)| sums.order());
    let (seasons, sums): (Vec<_>, _) = seasons.into_iter().unzip();
    let judged = seasons.into_iter().zip(without_repeats(sums));
    judged.map(|(season, CarriedPinFacts { carried, .. })| CareerSeason { carried, ..season }).collect()
}

/// Clears any carried pins that are already counted in another season. `seasons` must be one person's, oldest
/// first.
pub(super) fn without_repeats(seasons: Vec<CarriedPinFacts>) -> Vec<CarriedPinFacts> {
    let judged = |(index, &own)| {
        if repeats_other_games(&seasons, index) {
            CarriedPinFacts { carried: Tally::default(), ..own }
        } else {
            own
        }
    };
    seasons.iter().enumerate().map(judged).collect()
}

/// Returns whether a season's carried pins repeat another season's games. A league that moved in mid-season has
/// no games in week 1, so its carried pins are not assumed to come from its earlier seasons.
fn repeats_other_games(seasons: &[CarriedPinFacts], index: usize) -> bool {
    let own = &seasons[index];
    let mut others = seasons.iter().enumerate().filter(|&(other, _)| other != index);
    let earlier = seasons[..index].iter().filter(|other| other.league == own.league);
    let earlier_games: i32 = earlier.map(|other| other.all().games).sum();
    let comes_from_earlier = own.is_begun_here && earlier_games >= own.carried.games;
    let has_a_source = others.any(|(other, season)| {
        // If two seasons have nothing but the same carried sum, the earlier season keeps it.
        let holds_games = other < index || season.is_history || season.bowled.games > 0;
        holds_games && [season.all(), season.bowled].contains(&own.carried)
    });
    !own.is_history && (comes_from_earlier || has_a_source)
}

impl LeagueRecord {
    /// Returns the person's part in a season, or `None` if the person had none.
    fn season(&self, title: &ListedSeason) -> Option<CareerSeason> {
        let season = self.state.season(title.id);
        let theirs =
            self.state.games.of_season(title.id).filter(|game| self.person.is(game.placement.bowler));
        let mut counted: Vec<_> = theirs.filter_map(|game| Counted::of(game, season)).collect();
        if counted.is_empty() && !season.has_member(&self.person) {
            return None;
        }
        if counted.iter().all(|game| game.date.is_some()) {
            counted.sort_by_key(|game| game.date);
        }
        let dates =
            season.nights.values().map(|night| night.date).chain(counted.iter().map(|game| game.date));
        let game = |Counted { game, week, date, pins }| {
            let card = if let Score::Balls(card) = &game.score { Some(card.as_ref().clone()) } else { None };
            CareerGame { week, date, pins, card }
        };
        Some(CareerSeason {
            league: self.state.league.name.clone(),
            name: title.name.clone(),
            year: BowlingYear::of_season(&title.name, dates.flatten().next()),
            carried: season.member(&self.person).carried.tally,
            moved_in_on: season.moved_in_after().and_then(|week| season.date(week)),
            games: counted.into_iter().map(game).collect(),
            is_certified: season.is_certified(),
            scoring: season.scoring(),
            is_history: title.history,
        })
    }
}
