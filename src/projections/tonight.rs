//! Which night it is, for every page that has to choose one.

use chrono::NaiveDate;

use super::{Figures, Played};
use crate::league::{Match, Night, Points, Week};

impl Figures<'_> {
    /// The week that is due: the last one under way while it lacks scores, and then the next.
    pub fn week_to_score(&self) -> Week {
        let current = self.current_week();
        let is_ours = current >= Week::FIRST && !self.season.is_carried(current);
        let next = self.week_after(current);
        let stays = is_ours && self.awaits_scores(current);
        let week = if stays || self.season.check_week(next).is_err() { current } else { next };
        self.on_the_schedule(self.week_being_bowled().unwrap_or(week))
    }

    /// A later week is not under way until a game is over, but its first ball begins it. A pre-bowl's doesn't.
    pub fn week_being_bowled(&self) -> Option<Week> {
        let is_live = |played: &Played<'_>| played.pins.is_none() && played.game.placement.date.is_none();
        let mut later = self.nights.range(self.current_week().next()..);
        let begun = later.find(|(_, night)| night.lines.iter().flat_map(|line| &line.games).any(is_live));
        begun.map(|(&week, _)| week)
    }

    /// The week whose own date this is. Where two weeks share a date, it is the first that still lacks scores.
    pub fn league_night_on(&self, day: NaiveDate) -> Option<Week> {
        let nights = self.season.nights.iter().filter(|(_, night)| night.date == Some(day));
        let weeks: Vec<Week> = nights.map(|(&week, _)| week).collect();
        weeks.iter().find(|&&week| self.awaits_scores(week)).or(weeks.last()).copied()
    }

    /// The week that is bowled on this day, even while an earlier one's scores are still on paper.
    pub fn week_on(&self, day: NaiveDate) -> Option<Week> {
        let is_made_up = |night: &Night| night.postponed.values().any(|&until| until == Some(day));
        let make_up = self.season.nights.iter().find(|(_, night)| is_made_up(night));
        self.league_night_on(day).or(make_up.map(|(&week, _)| week))
    }

    /// Whether a match that was not postponed still lacks scores.
    fn awaits_scores(&self, week: Week) -> bool {
        let is_open =
            |sheet: &Match| self.postponement(sheet, week).is_none() && self.lacks_scores(sheet, week);
        self.sheets(week).iter().any(is_open)
    }

    /// The last week with a ball or a score that is not a pre-bowl.
    pub fn last_week_begun(&self) -> Week {
        self.week_being_bowled().unwrap_or(self.current_week())
    }

    /// The weeks with a match that was neither begun, decided nor postponed, and with no score at all.
    pub fn unbowled_between(&self, after: Week, before: Week) -> Vec<Week> {
        let is_open =
            |week| self.pairings(week).iter().any(|pairing| self.postponement(pairing, week).is_none());
        let between = self.nights.keys().copied().filter(|&week| after < week && week < before);
        between.filter(|&week| !self.is_bowled(week) && is_open(week)).collect()
    }

    /// Whether the night itself has taken place, or its points were settled without it.
    pub fn is_bowled(&self, week: Week) -> bool {
        self.season.is_carried(week)
            || self.nights.get(&week).is_some_and(|night| {
                let sides = || night.sides();
                night.is_under_way
                    || sides().any(|side| side.outcome.decided() > Points::ZERO)
                        && sides().all(|side| side.outcome.pending == Points::ZERO)
            })
    }

    /// That week, or else the nearest that the schedule has. Carried standings can end outside it.
    pub fn on_the_schedule(&self, week: Week) -> Week {
        if self.season.check_week(week).is_ok() {
            return week;
        }
        let weeks = || self.season.nights.keys().copied();
        weeks().find(|&later| later > week).or(weeks().next_back()).unwrap_or(Week::FIRST)
    }
}
