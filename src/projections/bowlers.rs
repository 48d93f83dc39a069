//! Each bowler's season so far.

use std::cmp::Reverse;

use chrono::NaiveDate;

use super::{Applied, Basis, Counted, Figures, Handicap};
use crate::league::{Highs, Membership, Person, Tally, TeamId, Week, names};

#[derive(Debug, Clone, Copy)]
pub struct BowlerSeason<'a> {
    pub person: &'a Person,
    /// Carried games included, as in the highs.
    pub tally: Tally,
    pub highs: Highs,
    /// What applies on the next night. `None` for a newcomer who has yet to set an average.
    pub next: Option<(Applied, Handicap)>,
}

impl<'a> Figures<'a> {
    /// Everyone on a roster or with a game, through a week, highest average first.
    pub fn bowlers(&self, through: Week) -> Vec<BowlerSeason<'a>> {
        self.bowlers_among(self.people().iter(), through)
    }

    pub fn bowlers_among(
        &self,
        people: impl IntoIterator<Item = &'a Person>,
        through: Week,
    ) -> Vec<BowlerSeason<'a>> {
        let mut bowlers: Vec<_> =
            people.into_iter().filter_map(|person| self.bowler(person, through)).collect();
        bowlers
            .sort_by(|a, b| b.tally.cmp_average(a.tally).then_with(|| a.person.name().cmp(b.person.name())));
        bowlers
    }

    /// One of [`Self::bowlers`].
    pub fn bowler(&self, person: &'a Person, through: Week) -> Option<BowlerSeason<'a>> {
        let nights = self.lines_by(person).filter(|line| line.week <= through);
        let highs = nights.map(|line| line.highs(self)).reduce(Highs::max);
        if highs.is_none() && !self.season.has_member(person) {
            return None;
        }
        // A pre-bowl has already set that night's figures.
        let next_week = self.week_after(through);
        let date = self.lines_in(next_week, person.id).next().and_then(|line| line.date);
        Some(BowlerSeason {
            person,
            tally: self.tally(person, through),
            highs: self.season.member(person).carried.highs.max(highs.unwrap_or_default()),
            next: self.known_before(person, next_week, date),
        })
    }

    /// What applies on a night, unless it takes that night's games to tell.
    pub fn known_before(
        &self,
        person: &Person,
        week: Week,
        date: Option<NaiveDate>,
    ) -> Option<(Applied, Handicap)> {
        Some(self.applying(person.id, week, date)).filter(|(average, handicap)| {
            handicap.overridden || !matches!(average.basis, Basis::Tonight(_) | Basis::Vacancy)
        })
    }

    /// Pins and games through a week, with the carried ones.
    pub fn tally(&self, person: &Person, through: Week) -> Tally {
        let bowled = self.counted(person).iter().copied().filter(|game| game.week <= through);
        self.season.member(person).carried.tally + Counted::tally(bowled)
    }

    /// The team's bowlers who are not recorded as present that week, in the order that their blinds are
    /// offered: the one with the most games first.
    pub fn blinds_on_offer(&self, team: TeamId, week: Week) -> Vec<&'a Person> {
        let lines = || self.nights.get(&week).into_iter().flat_map(|night| night.lines_of(team));
        let is_present = |person: &Person| {
            lines().any(|line| line.person == Some(person) && line.games.iter().any(|played| played.present))
        };
        let mut absentees = self.season.roster(self.people(), team, week);
        absentees.retain(|person| !is_present(person));
        absentees.sort_by_key(|person| Reverse(self.tally(person, Week(week.0.saturating_sub(1))).games));
        absentees
    }

    /// Those who are listed as such in that week, and those who have bowled without being listed. By surname.
    pub fn substitutes(&self, week: Week) -> Vec<&'a Person> {
        let is_one = |person: &&Person| match self.season.member(person).membership(week) {
            Some(membership) => membership == Membership::Substitute,
            None => self.tally(person, week).games > 0,
        };
        let mut substitutes: Vec<_> = self.people().iter().filter(is_one).collect();
        substitutes.sort_by_cached_key(|person| names::by_surname(person.name()));
        substitutes
    }

    /// Who is expected to bowl for a team: the first of its roster, as many as there are positions.
    pub fn expected_lineup(&self, team: TeamId, week: Week) -> Vec<&'a Person> {
        let mut roster = self.season.roster(self.people(), team, week);
        roster.truncate(self.season.rules_in(week).team_size.into());
        roster
    }
}
