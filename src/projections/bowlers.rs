//! Each bowler's season so far.

use std::cmp::Reverse;

use chrono::NaiveDate;

use super::{AppliedAverage, Basis, Counted, Figures, Handicap, highs::highs_by_night};
use crate::league::{BowlerId, Highs, Membership, Person, Points, Tally, TeamId, Week, names};

#[derive(Debug, Clone, Copy)]
pub struct BowlerSeason<'a> {
    pub person: &'a Person,
    /// The bowler's pins and games. Like the highs, they include carried games.
    pub tally: Tally,
    pub highs: Highs,
    /// The average and handicap for the next night. It is `None` for a newcomer who has yet to set an average.
    pub next: Option<(AppliedAverage, Handicap)>,
}

/// Returns the season through a week of everyone who is on a roster or has a game, highest average first.
pub fn bowlers<'a>(figures: &Figures<'a>, through: Week) -> Vec<BowlerSeason<'a>> {
    bowlers_among(figures, figures.people().iter(), through)
}

pub fn bowlers_among<'a>(
    figures: &Figures<'a>,
    people: impl IntoIterator<Item = &'a Person>,
    through: Week,
) -> Vec<BowlerSeason<'a>> {
    let bowlers = by_average(figures, people, through).into_iter();
    bowlers.map(|(person, tally)| season_of(figures, person, tally, through)).collect()
}

/// Returns those of `people` who take part in the season, each with their tally, highest average first.
pub(super) fn by_average<'a>(
    figures: &Figures<'a>,
    people: impl IntoIterator<Item = &'a Person>,
    through: Week,
) -> Vec<(&'a Person, Tally)> {
    let people = people.into_iter().filter(|person| takes_part(figures, person, through));
    let mut bowlers: Vec<_> = people.map(|person| (person, tally(figures, person, through))).collect();
    bowlers.sort_by(|a, b| b.1.cmp_average(a.1).then_with(|| a.0.name().cmp(b.0.name())));
    bowlers
}

/// Returns one person's entry from [`Self::bowlers`].
pub fn bowler<'a>(figures: &Figures<'a>, person: &'a Person, through: Week) -> Option<BowlerSeason<'a>> {
    takes_part(figures, person, through)
        .then(|| season_of(figures, person, tally(figures, person, through), through))
}

fn season_of<'a>(figures: &Figures<'a>, person: &'a Person, tally: Tally, through: Week) -> BowlerSeason<'a> {
    let nights = highs_by_night(figures, person, through).map(|night| night.of_all);
    let highs = nights.fold(figures.season.member(person).carried.highs, Highs::max);
    BowlerSeason { person, tally, highs, next: known_after(figures, person, through) }
}

/// Returns whether the person is on a roster, or has a game by that week.
pub(super) fn takes_part(figures: &Figures<'_>, person: &Person, through: Week) -> bool {
    figures.season.has_member(person)
        || figures.lines_by(person).next().is_some_and(|line| line.week <= through)
}

/// Returns the average and handicap for the night after `through`. If the bowler has pre-bowled that night,
/// the pre-bowl has already set them.
pub(super) fn known_after(
    figures: &Figures<'_>,
    person: &Person,
    through: Week,
) -> Option<(AppliedAverage, Handicap)> {
    let next_week = figures.week_after(through);
    let date = figures.lines_in(next_week, person.id).next().and_then(|line| line.date);
    known_before(figures, person, next_week, date)
}

/// Returns the average and handicap for a night, or `None` if they depend on that night's own games.
pub fn known_before(
    figures: &Figures<'_>,
    person: &Person,
    week: Week,
    date: Option<NaiveDate>,
) -> Option<(AppliedAverage, Handicap)> {
    let (average, handicap) = figures.applying(person.id, week, date);
    if !handicap.overridden && matches!(average.basis, Basis::Tonight(_) | Basis::Vacancy) {
        return None;
    }
    Some((average, handicap))
}

/// Returns the bowler's pins and games through a week, including carried ones.
pub fn tally(figures: &Figures<'_>, person: &Person, through: Week) -> Tally {
    let bowled = figures.counted(person).iter().copied().filter(|game| game.week <= through);
    figures.season.member(person).carried.tally + Counted::tally(bowled)
}

/// Returns the points that the bowler won head to head outside the playoff, including carried ones. Like the
/// highs, they cover the whole season so far, and not one segment.
pub fn match_points(figures: &Figures<'_>, person: &Person, through: Week) -> Points {
    let nights = figures.nights.range(..=through);
    let regular = nights.filter(|(week, _)| figures.season.playoff_in(**week).is_none());
    let won: Points = regular.flat_map(|(_, night)| night.lines_by(person.id)).map(|line| line.points).sum();
    won + figures.season.member(person).carried.match_points.unwrap_or_default()
}

/// Returns the team's bowlers who are not recorded as present that week, in the order in which their blinds
/// are offered. The bowler with the most games comes first.
pub fn blinds_on_offer<'a>(figures: &Figures<'a>, team: TeamId, week: Week) -> Vec<&'a Person> {
    let lines = || figures.nights.get(&week).into_iter().flat_map(|night| night.lines_of(team));
    let is_present = |person: &Person| {
        lines().any(|line| line.person == Some(person) && line.games.iter().any(|played| played.present))
    };
    let mut absentees = figures.season.roster(figures.people(), team, week);
    absentees.retain(|person| !is_present(person));
    absentees.sort_by_key(|person| Reverse(tally(figures, person, Week(week.0.saturating_sub(1))).games));
    absentees
}

/// Returns the bowlers who are listed as substitutes in that week, and those who have bowled without being
/// listed at all, sorted by surname.
pub fn substitutes<'a>(figures: &Figures<'a>, week: Week) -> Vec<&'a Person> {
    let is_one = |person: &&Person| match figures.season.member(person).membership(week) {
        Some(membership) => membership == Membership::Substitute,
        None => tally(figures, person, week).games > 0,
    };
    let mut substitutes: Vec<_> = figures.people().iter().filter(is_one).collect();
    substitutes.sort_by_cached_key(|person| names::by_surname(person.name()));
    substitutes
}

/// Returns the bowlers who are expected to bowl for a team. They are the first on its roster, one for each
/// position.
pub fn expected_lineup<'a>(figures: &Figures<'a>, team: TeamId, week: Week) -> Vec<&'a Person> {
    let mut roster = figures.season.roster(figures.people(), team, week);
    roster.truncate(figures.season.rules_in(week).team_size.into());
    roster
}

pub fn class_of(figures: &Figures<'_>, bowler: BowlerId) -> Option<String> {
    figures.season.member(figures.people().get(bowler)?).class.clone()
}
