//! Which games count, and the average that applies on a night.

use std::collections::HashMap;

use chrono::NaiveDate;

use crate::league::{
    BowlerId, Cause, Counts, Game, Holder, People, Person, Rules, Score, Season, Tally, Week,
    rules::{Makeups, Newcomers},
};

/// A game that counts in its bowler's average.
#[derive(Debug, Clone, Copy)]
pub struct Counted<'a> {
    pub game: &'a Game,
    pub week: Week,
    /// Its own, or else its week's.
    pub date: Option<NaiveDate>,
    pub pins: i32,
}

/// The average that applies, and the rule that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Applied {
    pub pins: i32,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The secretary's, for that night.
    Override,
    /// The secretary's, from some week on.
    Fixed,
    /// The bowler has only these earlier games.
    Entering {
        games: i32,
    },
    /// Earlier games, with the carried ones.
    Earlier(Tally),
    /// The earlier games would give less than the league's floor below the entering average.
    Floor(Tally),
    /// The same, for the night's own games where there are no earlier ones.
    FloorTonight(Tally),
    /// A newcomer's first night, held until they are established.
    FirstNight(Tally),
    /// A newcomer's games on the night itself.
    Tonight(Tally),
    Vacancy,
}

pub(super) struct Averages<'a> {
    people: &'a People,
    season: &'a Season,
    /// By person, in the order bowled.
    counted: HashMap<BowlerId, Vec<Counted<'a>>>,
}

impl<'a> Counted<'a> {
    /// `None` for a game that doesn't count.
    pub fn of(game: &'a Game, season: &Season) -> Option<Self> {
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

impl<'a> Averages<'a> {
    pub fn new(people: &'a People, season: &'a Season, games: impl Iterator<Item = &'a Game>) -> Self {
        let mut counted: HashMap<_, Vec<_>> = HashMap::new();
        for game in games.filter_map(|game| Counted::of(game, season)) {
            if let Some(person) = game.game.placement.bowler.and_then(|bowler| people.get(bowler)) {
                counted.entry(person.id).or_default().push(game);
            }
        }
        counted.values_mut().for_each(|games| games.sort_by_key(|game| (game.date, game.week)));
        Self { people, season, counted }
    }

    pub fn counted(&self, person: &Person) -> &[Counted<'a>] {
        self.counted.get(&person.id).map_or(&[], Vec::as_slice)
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

    /// The first of those, in the league's own order of nights.
    pub fn first_before(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Counted<'a>> {
        let mut earlier = self.earlier(person, week, date);
        match self.season.rules_in(week).average.makeups {
            Makeups::WhenBowled => earlier.next(),
            Makeups::ScheduledWeek => earlier.min_by_key(|game| game.week),
        }
    }

    pub fn applied(&self, holder: Holder, week: Week, date: Option<NaiveDate>) -> Applied {
        let applied = |basis| move |pins| Applied { pins, basis };
        let person = holder.bowler().and_then(|bowler| self.people.get(bowler));
        (self.season.average_override(self.people, holder, week).map(applied(Basis::Override)))
            .or_else(|| self.own(person?, week, date))
            .unwrap_or(Applied { pins: self.season.rules_in(week).vacancy.score, basis: Basis::Vacancy })
    }

    fn own(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Applied> {
        let (member, rules) = (self.season.member(person), &self.season.rules_in(week).average);
        if let Some(pins) = member.fixed_average(week) {
            return Some(Applied { pins, basis: Basis::Fixed });
        }
        let earlier = member.carried.tally + Counted::tally(self.earlier(person, week, date));
        let established = earlier.games >= rules.established_after;
        let entering = member.entering.as_ref().map(|entering| entering.average);
        if let Some(pins) = entering.filter(|_| !established) {
            return Some(Applied { pins, basis: Basis::Entering { games: earlier.games } });
        }
        let first = self.first_before(person, week, date);
        let holds =
            (rules.newcomers, established, member.carried.tally.games) == (Newcomers::FirstNight, false, 0);
        let (tally, basis): (_, fn(Tally) -> Basis) = match first {
            Some(first) if holds => (self.night(person, first.week, first.date), Basis::FirstNight),
            _ if earlier.games > 0 => (earlier, Basis::Earlier),
            _ => (self.night(person, week, date), Basis::Tonight),
        };
        let pins = tally.average()?;
        let floor = entering.zip(rules.floor_below_entering).map(|(entering, drop)| entering - drop);
        Some(match floor.filter(|&floor| pins < floor) {
            Some(floor) if earlier.games == 0 => Applied { pins: floor, basis: Basis::FloorTonight(tally) },
            Some(floor) => Applied { pins: floor, basis: Basis::Floor(tally) },
            None => Applied { pins, basis: basis(tally) },
        })
    }

    /// The week's games for the team that the bowler was with on that date. A match may run over two dates,
    /// but a make-up for another team is another night.
    fn night(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Tally {
        let games = || self.counted(person).iter().copied().filter(|counted| counted.week == week);
        let team = |counted: Counted<'_>| counted.game.placement.team;
        let tonight = games().find(|counted| counted.date == date).map(team);
        Counted::tally(games().filter(|&counted| tonight.is_none_or(|tonight| team(counted) == tonight)))
    }
}
