//! Which games count, and the average that applies on a night.

use chrono::NaiveDate;
use rustc_hash::FxHashMap;

use crate::league::{
    BowlerId, Cause, Counts, Game, Holder, People, Person, Rules, Score, Season, Tally, Week,
    rules::{EnteringUse, Makeups, Newcomers},
};

/// A game that counts in its bowler's average.
#[derive(Debug, Clone, Copy)]
pub struct Counted<'a> {
    pub game: &'a Game,
    pub week: Week,
    /// The game's own date, or else its week's date.
    pub date: Option<NaiveDate>,
    pub pins: i32,
}

/// The average that applies, and the rule that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AppliedAverage {
    pub pins: i32,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The secretary set the average for that one night.
    Override,
    /// The secretary fixed the average from some week on.
    Fixed,
    /// The entering average applies, because the bowler has only this many earlier games.
    Entering {
        games: i32,
    },
    /// The bowler has too few earlier games, so the entering average stands in for each game that is `lacking`.
    /// The tally includes those stand-in games.
    Blended {
        tally: Tally,
        lacking: i32,
    },
    /// The average comes from earlier games, including carried ones. In a league with a rolling average, only
    /// the most recent games count.
    Earlier(Tally),
    /// The league's floor applies, because the earlier games would put the average too far below the entering
    /// average.
    Floor(Tally),
    /// The league's floor applies as in `Floor`, but the bowler has no earlier games, so the tally is of the
    /// night's own games.
    FloorTonight(Tally),
    /// The average comes from a newcomer's first night, and is held until the bowler is established.
    FirstNight(Tally),
    /// The average comes from a newcomer's games on the night itself.
    Tonight(Tally),
    Vacancy,
}

/// The games that make up a rolling average, oldest first.
#[derive(Debug, Clone)]
pub struct Window<'a> {
    pub last_season: &'a [i32],
    /// The carried games that fall inside the window. Only their sum is known, so each is valued at their
    /// average.
    pub carried: Tally,
    pub games: Vec<Counted<'a>>,
}

impl Window<'_> {
    fn tally(&self) -> Tally {
        let last_season: Tally = self.last_season.iter().copied().map(Tally::of_game).sum();
        last_season + self.carried + Counted::tally(self.games.iter().copied())
    }
}

pub(super) struct AverageCalculator<'a> {
    people: &'a People,
    season: &'a Season,
    /// Each person's counted games, in the order bowled.
    counted: FxHashMap<BowlerId, Vec<Counted<'a>>>,
    /// Each person's games under a scoring system other than the season's. They only give a newcomer an average
    /// for the night on which they were bowled.
    apart: FxHashMap<BowlerId, Vec<Counted<'a>>>,
}

impl<'a> Counted<'a> {
    /// Returns `None` for a game that doesn't count in an average.
    pub fn of(game: &'a Game, season: &Season) -> Option<Self> {
        Self::under_any_system(game, season).filter(|counted| season.other_scoring_in(counted.week).is_none())
    }

    fn under_any_system(game: &'a Game, season: &Season) -> Option<Self> {
        let week = game.placement.week;
        let night = season.nights.get(&week);
        let pins = match game.score {
            _ if game.voided || night.is_some_and(|night| night.counts == Counts::Nothing) => None,
            Score::Extra(pins) => Some(pins),
            Score::Frames { pins, cause: Cause::Quit, .. } => {
                season.rules_in(week).absent.quit_counts_in_average.then_some(pins)
            }
            ref score => score.bowled(),
        }?;
        Some(Self { game, week, date: game.placement.date.or(night.and_then(|night| night.date)), pins })
    }

    pub fn tally(games: impl IntoIterator<Item = Self>) -> Tally {
        games.into_iter().map(|counted| Tally::of_game(counted.pins)).sum()
    }

    fn is_before(&self, week: Week, date: Option<NaiveDate>, rules: &Rules) -> bool {
        match (rules.average.makeups, self.date.zip(date)) {
            (Makeups::WhenBowled, Some((bowled, tonight))) => bowled < tonight,
            _ => self.week < week,
        }
    }
}

impl<'a> AverageCalculator<'a> {
    pub fn new(people: &'a People, season: &'a Season, games: &[&'a Game]) -> Self {
        let [mut counted, mut apart]: [FxHashMap<_, Vec<_>>; 2] = Default::default();
        for night in games.chunk_by(|game, next| game.placement.week == next.placement.week) {
            let is_apart = season.other_scoring_in(night[0].placement.week).is_some();
            let by_person = if is_apart { &mut apart } else { &mut counted };
            for game in night.iter().filter_map(|game| Counted::under_any_system(game, season)) {
                if let Some(person) = game.game.placement.bowler.and_then(|bowler| people.get(bowler)) {
                    by_person.entry(person.id).or_default().push(game);
                }
            }
        }
        for games in counted.values_mut().chain(apart.values_mut()) {
            games.sort_by_key(|it| (it.date, it.week, it.game.placement.number, it.game.id));
        }
        Self { people, season, counted, apart }
    }

    pub fn counted(&self, person: &Person) -> &[Counted<'a>] {
        self.counted.get(&person.id).map_or(&[], Vec::as_slice)
    }

    pub fn of_week(&self, person: &Person, week: Week) -> impl Iterator<Item = Counted<'a>> {
        let games = self.counted(person).iter().chain(self.apart.get(&person.id).into_iter().flatten());
        games.copied().filter(move |counted| counted.week == week)
    }

    pub fn earlier(
        &self,
        person: &Person,
        week: Week,
        date: Option<NaiveDate>,
    ) -> impl Iterator<Item = Counted<'a>> {
        let rules = self.season.rules_in(week);
        self.counted(person).iter().copied().filter(move |game| game.is_before(week, date, rules))
    }

    /// Returns the first of the games that come before the night, in the order that the league's rule for
    /// make-ups gives them.
    pub fn first_before(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Counted<'a>> {
        let mut earlier = self.earlier(person, week, date);
        match self.season.rules_in(week).average.makeups {
            Makeups::WhenBowled => earlier.next(),
            Makeups::ScheduledWeek => earlier.min_by_key(|game| game.week),
        }
    }

    /// Returns the games in the bowler's rolling average, or `None` in a league that averages the whole season.
    pub fn window(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Window<'a>> {
        let rules = &self.season.rules_in(week).average;
        let size = usize::from(rules.last_games?);
        let mut games: Vec<_> = self.earlier(person, week, date).collect();
        if rules.makeups == Makeups::ScheduledWeek {
            games.sort_by_key(|game| game.week);
        }
        games.drain(..games.len().saturating_sub(size));
        let carried = self.season.member(person).carried.tally.part((size - games.len()) as i32);
        let last_season = self.season.last_games.of(person);
        let room = size - games.len() - carried.games as usize;
        Some(Window { last_season: &last_season[last_season.len().saturating_sub(room)..], carried, games })
    }

    pub fn applied(&self, holder: Holder, week: Week, date: Option<NaiveDate>) -> AppliedAverage {
        let applied = |basis| move |pins| AppliedAverage { pins, basis };
        let person = holder.bowler().and_then(|bowler| self.people.get(bowler));
        let vacancy = &self.season.rules_in(week).vacancy;
        let stand_in =
            if person.is_none() { vacancy.average.unwrap_or(vacancy.score) } else { vacancy.score };
        (self.season.average_override(self.people, holder, week).map(applied(Basis::Override)))
            .or_else(|| self.own(person?, week, date))
            .unwrap_or(AppliedAverage { pins: stand_in, basis: Basis::Vacancy })
    }

    /// Returns the bowler's own average for a night, ignoring any override for that night.
    pub fn own(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<AppliedAverage> {
        let member = self.season.member(person);
        let rules = &self.season.rules_in(week).average;
        if let Some(pins) = member.fixed_average(week) {
            return Some(AppliedAverage { pins, basis: Basis::Fixed });
        }
        let this_season = member.carried.tally + Counted::tally(self.earlier(person, week, date));
        let (earlier, games) = match self.window(person, week, date) {
            Some(window) => {
                (window.tally(), this_season.games + self.season.last_games.of(person).len() as i32)
            }
            None => (this_season, this_season.games),
        };
        let lacking = rules.established_after - games;
        let entering = member.entering.as_ref().map(|entering| entering.average);
        let first = self.first_before(person, week, date);
        let began_here = games == this_season.games && member.carried.tally.games == 0;
        let holds = rules.newcomers == Newcomers::FirstNight && lacking > 0 && began_here;
        let of = |tally, basis: fn(Tally) -> Basis| (tally, basis(tally));
        let entering_in_use = if lacking > 0 { entering } else { None };
        let (tally, basis) = match (entering_in_use, first) {
            (Some(pins), _) if rules.entering == EnteringUse::Alone || games == 0 => {
                return Some(AppliedAverage { pins, basis: Basis::Entering { games } });
            }
            (Some(pins), _) => {
                let tally = earlier + Tally { pins: pins * lacking, games: lacking };
                (tally, Basis::Blended { tally, lacking })
            }
            (None, Some(first)) if holds => of(self.night(person, first.week, first.date), Basis::FirstNight),
            _ if earlier.games > 0 => of(earlier, Basis::Earlier),
            _ => of(self.night(person, week, date), Basis::Tonight),
        };
        let pins = tally.average_rounded(rules.rounding)?;
        let floor = entering.zip(rules.floor_below_entering).map(|(entering, drop)| entering - drop);
        Some(match floor.filter(|&floor| pins < floor) {
            Some(floor) if earlier.games == 0 => {
                AppliedAverage { pins: floor, basis: Basis::FloorTonight(tally) }
            }
            Some(floor) => AppliedAverage { pins: floor, basis: Basis::Floor(tally) },
            None => AppliedAverage { pins, basis },
        })
    }

    /// Totals the bowler's games in the week for the team that the bowler was with on that date. A match may
    /// run over two dates, but a make-up for another team counts as a separate night.
    fn night(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Tally {
        let games = || self.of_week(person, week);
        let team = |counted: Counted<'_>| counted.game.placement.team;
        let tonight = games().find(|counted| counted.date == date).map(team);
        Counted::tally(games().filter(|&counted| tonight.is_none_or(|tonight| team(counted) == tonight)))
    }
}
