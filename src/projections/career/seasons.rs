//! A career's seasons, with each game in just one of them.

use std::collections::BTreeSet;

use super::{CareerGame, CareerSeason, tally};
use crate::{
    league::{BowlingYear, ListedSeason, Person, Score, SeasonId, State, Tally},
    projections::Counted,
};

/// What one league knows of a person.
#[derive(Debug, Clone)]
pub struct LeagueRecord {
    pub person: Person,
    /// With the person's own games, and the seasons that they took part in.
    pub state: State,
    /// Of the seasons that the person carried pins into, those in which anyone has a game in week 1.
    pub begun_here: BTreeSet<SeasonId>,
}

/// A season, before its carried pins are judged.
struct Candidate {
    season: CareerSeason,
    league: usize,
    is_begun_here: bool,
}

pub(super) fn of(records: &[LeagueRecord]) -> Vec<CareerSeason> {
    let mut candidates = Vec::new();
    for (league, record) in records.iter().enumerate() {
        candidates.extend(record.state.league.seasons.iter().filter_map(|title| {
            let is_begun_here = record.begun_here.contains(&title.id);
            Some(Candidate { season: record.season(title)?, league, is_begun_here })
        }));
    }
    candidates.sort_by_key(|Candidate { season, .. }| (season.start(), !season.is_history));
    let repeats: Vec<_> =
        (0..candidates.len()).map(|index| repeats_other_games(&candidates, index)).collect();
    let judged = |(Candidate { season, .. }, repeats)| match repeats {
        true => CareerSeason { carried: Tally::default(), ..season },
        false => season,
    };
    candidates.into_iter().zip(repeats).map(judged).collect()
}

/// Whether the games that a season carried in are in the career already. A league that moved in
/// mid-season has no games in week 1, and so keeps them.
fn repeats_other_games(candidates: &[Candidate], index: usize) -> bool {
    let Candidate { season: own, league, is_begun_here } = &candidates[index];
    let mut others = candidates.iter().enumerate().filter(|&(other, _)| other != index);
    let earlier = candidates[..index].iter().filter(|other| other.league == *league);
    let earlier_games: i32 = earlier.map(|other| other.season.tally().games).sum();
    let comes_from_earlier = *is_begun_here && earlier_games >= own.carried.games;
    let has_a_source = others.any(|(other, Candidate { season, .. })| {
        // Of two seasons that have only the same sum, the earlier keeps it.
        let holds_games = other < index || season.is_history || !season.games.is_empty();
        holds_games && [season.tally(), tally(&season.games)].contains(&own.carried)
    });
    !own.is_history && (comes_from_earlier || has_a_source)
}

impl LeagueRecord {
    /// `None` where the person had no part in it.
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
            let card = if let Score::Balls(card) = &game.score { Some(card.clone()) } else { None };
            CareerGame { week, date, pins, card }
        };
        Some(CareerSeason {
            league: self.state.league.name.clone(),
            name: title.name.clone(),
            year: BowlingYear::of_season(&title.name, dates.flatten().next()),
            carried: season.member(&self.person).carried.tally,
            games: counted.into_iter().map(game).collect(),
            is_certified: season.latest_rules().certified,
            is_history: title.history,
        })
    }
}
