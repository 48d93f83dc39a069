//! One person's games across seasons and leagues.

mod balls;
mod seasons;
mod yearbook;

use std::{collections::BTreeSet, ops::RangeInclusive};

pub use balls::{BallStatistics, SuccessRate};
use chrono::NaiveDate;
pub use seasons::LeagueRecord;
pub(super) use seasons::start;
pub use yearbook::{Likeness, YearbookEntry, YearbookSeason, may_be_one, yearbook};

use crate::{
    league::{BowlingYear, Tally, Week},
    scoring::{self, System},
};

/// The fewest games that make a book average.
pub const BOOK_GAMES: i32 = 21;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Career {
    pub name: String,
    pub scoring: System,
    /// The other scoring systems that the person has bowled under. Those seasons are left out.
    pub other_systems: BTreeSet<System>,
    /// The seasons, oldest first.
    pub seasons: Vec<CareerSeason>,
    /// How many games a range of dates left out, because it is not known when they were bowled.
    pub undated: i32,
    /// The leagues that are left out, because they are damaged.
    pub unreadable: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CareerSeason {
    pub league: String,
    pub name: String,
    /// The bowling year, taken from the season's name or else from its dates.
    pub year: Option<BowlingYear>,
    /// The games that are known only by their sum, and that appear nowhere else in the career.
    pub carried: Tally,
    /// The date of the last night that the standings imported from another program cover.
    moved_in_on: Option<NaiveDate>,
    /// The games, in the order bowled.
    pub games: Vec<CareerGame>,
    /// Whether the season is certified. Only a certified season counts toward book averages.
    pub is_certified: bool,
    pub scoring: System,
    is_history: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CareerGame {
    pub week: Week,
    pub date: Option<NaiveDate>,
    pub pins: i32,
    pub card: Option<scoring::Game>,
}

/// The averages that a bowler declares for one year.
#[derive(Debug, Clone, Copy)]
pub struct BookYear<'a> {
    pub year: BowlingYear,
    /// The season with the highest average, among the certified seasons that have enough games.
    pub highest: Option<&'a CareerSeason>,
    /// All of the year's certified games.
    pub all: Tally,
}

/// A point on a chart of the bowler's form.
#[derive(Debug, Clone, Copy)]
pub struct TrendNight<'a> {
    pub season: &'a CareerSeason,
    pub week: Week,
    pub date: Option<NaiveDate>,
    pub night: Tally,
    /// The season's tally through this night.
    pub so_far: Tally,
}

impl CareerSeason {
    pub fn tally(&self) -> Tally {
        self.carried + tally(&self.games)
    }

    /// Returns the range of dates in which the season's undated games may have been bowled.
    fn dates(&self) -> RangeInclusive<NaiveDate> {
        self.year.map_or(NaiveDate::MIN..=NaiveDate::MAX, BowlingYear::dates)
    }

    fn start(&self) -> NaiveDate {
        start(self.year, self.is_history)
    }
}

impl BookYear<'_> {
    pub fn composite(&self) -> Option<i32> {
        composite(self.all)
    }
}

fn composite(all: Tally) -> Option<i32> {
    if all.games >= BOOK_GAMES { all.average() } else { None }
}

impl Career {
    /// Builds a career from the seasons whose names are wanted, under one scoring system. If `scoring` is not
    /// given, the system is the one that the person last bowled under, and is no-tap only if there is no other.
    pub fn of(
        name: &str,
        records: &[LeagueRecord],
        is_wanted: impl Fn(&str) -> bool,
        scoring: Option<System>,
    ) -> Self {
        let mut seasons = seasons::of(records);
        seasons.retain(|season| is_wanted(&season.name));
        let latest = seasons.iter().max_by_key(|it| (it.tally().games > 0, !it.scoring.is_no_tap()));
        let scoring = scoring.or(latest.map(|season| season.scoring)).unwrap_or_default();
        let (seasons, others): (Vec<_>, _) =
            seasons.into_iter().partition(|season| season.scoring == scoring);
        let other_systems = others.iter().filter(|it| it.tally().games > 0).map(|it| it.scoring).collect();
        Self { name: name.to_owned(), scoring, other_systems, seasons, undated: 0, unreadable: Vec::new() }
    }

    /// Returns the total pins and games of all the seasons.
    pub fn composite(&self) -> Tally {
        self.seasons.iter().map(CareerSeason::tally).sum()
    }

    /// Keeps only the games that are known to have been bowled within these dates.
    pub fn keep_between(&mut self, dates: &RangeInclusive<NaiveDate>) {
        let covers = |days: &RangeInclusive<_>| dates.contains(days.start()) && dates.contains(days.end());
        let overlaps = |days: &RangeInclusive<_>| days.start() <= dates.end() && dates.start() <= days.end();
        for season in &mut self.seasons {
            let year = season.dates();
            // A season's carried games were bowled before its own first game, and no later than the date on
            // which the league moved in. In imported history, they may be from any time.
            let first = if !season.is_history {
                season.games.iter().filter_map(|game| game.date).min()
            } else {
                None
            };
            let first = first.into_iter().chain(season.moved_in_on).min();
            let carried = first.map_or(year.clone(), |first| first.min(*year.start())..=first);
            if !covers(&carried) {
                self.undated += if overlaps(&carried) { season.carried.games } else { 0 };
                season.carried = Tally::default();
            }
            season.games.retain(|game| {
                let days = game.date.map_or(year.clone(), |date| date..=date);
                self.undated += i32::from(overlaps(&days) && !covers(&days));
                covers(&days)
            });
        }
        self.seasons.retain(|season| season.tally().games > 0);
    }

    /// Keeps only the newest `count` games. Carried games are left out, because their sums can't be split.
    pub fn keep_last(&mut self, count: usize) {
        let mut games = Vec::new();
        for (index, season) in self.seasons.iter_mut().enumerate() {
            // An undated game takes the date of the game before it.
            let mut when = season.start();
            for game in std::mem::take(&mut season.games) {
                when = game.date.unwrap_or(when);
                games.push((when, index, game));
            }
            season.carried = Tally::default();
        }
        games.sort_by_key(|&(when, ..)| when);
        for (_, index, game) in games.drain(games.len().saturating_sub(count)..) {
            self.seasons[index].games.push(game);
        }
        self.seasons.retain(|season| !season.games.is_empty());
    }

    pub fn years(&self) -> Vec<BookYear<'_>> {
        let years = self.seasons.chunk_by(|a, b| a.year == b.year).filter_map(|seasons| {
            let certified = || seasons.iter().filter(|season| season.is_certified);
            let booked = certified().filter(|season| season.tally().games >= BOOK_GAMES);
            let highest = booked.max_by(|a, b| a.tally().cmp_average(b.tally()));
            Some(BookYear {
                year: seasons[0].year?,
                highest,
                all: certified().map(CareerSeason::tally).sum(),
            })
        });
        years.filter(|year| year.all.games > 0).collect()
    }

    /// Returns a point for each night, season by season.
    pub fn trend(&self) -> Vec<TrendNight<'_>> {
        let mut trend = Vec::new();
        for season in &self.seasons {
            let mut so_far = season.carried;
            for games in season.games.chunk_by(|a, b| (a.week, a.date) == (b.week, b.date)) {
                let night = tally(games);
                so_far = so_far + night;
                trend.push(TrendNight { season, week: games[0].week, date: games[0].date, night, so_far });
            }
        }
        trend
    }

    pub fn balls(&self) -> BallStatistics {
        BallStatistics::of(
            self.seasons.iter().flat_map(|season| &season.games).filter_map(|game| game.card.as_ref()),
        )
    }
}

fn tally(games: &[CareerGame]) -> Tally {
    games.iter().map(|game| Tally::of_game(game.pins)).sum()
}
