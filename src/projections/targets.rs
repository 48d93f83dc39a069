//! Finds the series that would change an average. It runs the league's own average rule with hypothetical games
//! added to the real ones.

use chrono::NaiveDate;

use super::{
    AppliedAverage, Basis, Figures, Handicap, averages::AverageCalculator, bowlers::known_before,
    sheets::new_date,
};
use crate::league::{Game, GameId, Person, Placement, Position, Score, Week};

/// One bowler's night, before it is bowled.
pub struct Aim<'f, 'a> {
    figures: &'f Figures<'a>,
    person: &'f Person,
    pub week: Week,
    pub games: u8,
    date: Option<NaiveDate>,
    earlier: Vec<&'a Game>,
}

/// What a bowler needs in order to have a given average after the night.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeriesNeeded {
    Series(i32),
    /// Even perfect games would not be enough.
    OutOfReach,
    /// No series changes the average that will apply, for this reason.
    Held(Basis),
}

pub fn aim<'a, 'f>(figures: &'f Figures<'a>, person: &'f Person, week: Week) -> Aim<'f, 'a> {
    let own = figures.lines_in(week, person.id).next().and_then(|line| line.date);
    let postponed = figures.season.member(person).team(week).and_then(|team| new_date(figures, team, week));
    let date = own.or(postponed).or(figures.season.date(week));
    let earlier = figures.earlier(person, week, date).map(|counted| counted.game).collect();
    Aim { figures, person, week, games: figures.season.games_in(week), date, earlier }
}

/// Returns the bowler's pins so far in a night, or `None` if the bowler has not begun it.
pub fn pins_so_far(figures: &Figures<'_>, person: &Person, week: Week) -> Option<i32> {
    figures.lines_in(week, person.id).next()?;
    Some(figures.counted(person).iter().filter(|game| game.week == week).map(|game| game.pins).sum())
}

impl Aim<'_, '_> {
    /// Returns the bowler's average going into the night, ignoring any override for that one night. Returns
    /// `None` for a newcomer.
    pub fn average(&self) -> Option<AppliedAverage> {
        self.averages(&[]).own(self.person, self.week, self.date)
    }

    /// Returns the average and handicap that the night is bowled with, or `None` if they depend on that night's
    /// own games.
    pub fn applying(&self) -> Option<(AppliedAverage, Handicap)> {
        known_before(self.figures, self.person, self.week, self.date)
    }

    pub fn to_raise(&self) -> Option<SeriesNeeded> {
        Some(self.need(self.average()?.pins + 1))
    }

    pub fn to_keep(&self) -> Option<SeriesNeeded> {
        Some(self.need(self.average()?.pins))
    }

    /// Returns the lowest series that leaves the bowler with at least this average.
    pub fn need(&self, average: i32) -> SeriesNeeded {
        let best = self.figures.season.scoring().perfect() * i32::from(self.games);
        if !self.figures.season.counts_in_averages(self.week) {
            return SeriesNeeded::Held(self.after(0).map_or(Basis::Vacancy, |held| held.basis));
        }
        if let Some(held) = self.after(best).filter(|&highest| self.after(0) == Some(highest)) {
            return SeriesNeeded::Held(held.basis);
        }
        let falls_short = |&series: &i32| self.after(series).is_none_or(|applied| applied.pins < average);
        let all = Vec::from_iter(0..=best);
        all.get(all.partition_point(falls_short))
            .map_or(SeriesNeeded::OutOfReach, |&series| SeriesNeeded::Series(series))
    }

    /// Returns the average that would apply on the following night, if the series were spread evenly over the
    /// games.
    fn after(&self, series: i32) -> Option<AppliedAverage> {
        let Self { figures, person, week, games, date, .. } = *self;
        let imagined = |number: u8| Game {
            id: GameId::default(),
            season: figures.season_id,
            placement: Placement { week, number, bowler: Some(person.id), team: None, position: None, date },
            score: Score::Bowled((series + i32::from(number) - 1) / i32::from(games)),
            version: Position::default(),
            corrections: Vec::new(),
            voided: false,
            confirmed: false,
        };
        let imagined: Vec<_> = (1..=games).map(imagined).collect();
        self.averages(&imagined).own(person, figures.week_after(week), date.and_then(|date| date.succ_opt()))
    }

    fn averages<'g>(&'g self, imagined: &'g [Game]) -> AverageCalculator<'g> {
        let games: Vec<_> = self.earlier.iter().copied().chain(imagined).collect();
        AverageCalculator::new(self.figures.people(), self.figures.season, &games)
    }
}
