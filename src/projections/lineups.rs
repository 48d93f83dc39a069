//! The lineups expected on a night that is still to be bowled, with their averages and handicaps.

use chrono::NaiveDate;

use super::{
    AppliedAverage, Figures, Handicap, TeamHandicap,
    bowlers::{expected_lineup, known_before},
    handicap::Strength,
    sheets::{new_date, sheet_of},
};
use crate::league::{Holder, TeamId, Week, rules::HandicapMethod};

#[derive(Debug, Clone)]
pub struct ExpectedTeam {
    pub team: TeamId,
    /// The date that the team's match was postponed to, if any.
    pub date: Option<NaiveDate>,
    /// The lineup by position, with vacancies where the roster is short. A newcomer has no average or handicap
    /// yet.
    pub lineup: Vec<(Holder, Option<(AppliedAverage, Handicap)>)>,
    /// The team's average, or `None` if the lineup has a newcomer.
    pub average: Option<i32>,
    /// The team's handicap per game, or `None` if it depends on a newcomer.
    pub handicap: Option<i32>,
}

pub fn expected_team(figures: &Figures<'_>, team: TeamId, week: Week) -> ExpectedTeam {
    let date = new_date(figures, team, week);
    let lineup = expected_figures(figures, team, week, date);
    let own = strength(&lineup);
    let opponent = sheet_of(figures, team, week).opponent_of(team);
    let other = opponent.and_then(|other| strength(&expected_figures(figures, other, week, date)));
    let rules = figures.season.rules_in(week);
    let needs_the_other = rules
        .handicap
        .as_ref()
        .is_some_and(|handicap| handicap.method == HandicapMethod::TeamDifference && other.is_none());
    let handicap =
        if needs_the_other { None } else { own.map(|own| TeamHandicap::new(rules, own, other).pins) };
    let average = lineup.iter().map(|(_, figures)| figures.map(|(average, _)| average.pins)).sum();
    ExpectedTeam { team, date, lineup, average, handicap }
}

fn expected_figures(
    figures: &Figures<'_>,
    team: TeamId,
    week: Week,
    date: Option<NaiveDate>,
) -> Vec<(Holder, Option<(AppliedAverage, Handicap)>)> {
    let mut bowlers = expected_lineup(figures, team, week).into_iter();
    let slot = |position| match bowlers.next() {
        Some(person) => (person.id.into(), known_before(figures, person, week, date)),
        None => {
            let vacancy = Holder::Vacancy { team, position };
            (vacancy, Some(figures.applying(vacancy, week, date)))
        }
    };
    (1..=figures.season.rules_in(week).team_size).map(slot).collect()
}

fn strength(lineup: &[(Holder, Option<(AppliedAverage, Handicap)>)]) -> Option<Strength> {
    lineup.iter().try_fold(Strength::default(), |sum, &(_, figures)| {
        figures.map(|(average, handicap)| sum.with(average.pins, handicap))
    })
}
