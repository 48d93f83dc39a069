//! What a correction moved: the same pass, before and after.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Figures, Standing};
use crate::league::{BowlerId, Holder, TeamId, Week};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Move {
    /// The week that the figure applies in. A place is that after the week.
    pub week: Week,
    pub figure: Figure,
    /// The bowler or the team.
    pub name: String,
    pub before: String,
    pub after: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Average,
    Handicap,
    BowlerPoints,
    MatchPoints,
    Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whose {
    Line(Option<TeamId>, Holder),
    Team(TeamId),
}

/// Each figure, with the name of whose it is and its value.
type Listing<'f> = BTreeMap<(Week, Whose, Figure), (&'f str, String)>;

/// Every figure that both passes have, and that differs.
pub fn moves(before: &Figures<'_>, after: &Figures<'_>) -> Vec<Move> {
    let through = before.current_week().max(after.current_week());
    // Across a merge or its undo, both records' figures are the one person's.
    let person = |bowler| {
        [before, after]
            .into_iter()
            .fold(bowler, |id, figures| figures.people().get(id).map_or(id, |person| person.id))
    };
    let old = listing(before, through, &person);
    let moved = |(key @ (week, _, figure), (name, after)): ((Week, Whose, Figure), (&str, String))| {
        let (_, before) = old.get(&key).filter(|(_, before)| *before != after)?;
        Some(Move { week, figure, name: name.to_owned(), before: before.clone(), after })
    };
    listing(after, through, &person).into_iter().filter_map(moved).collect()
}

fn listing<'f>(
    figures: &'f Figures<'_>,
    through: Week,
    person: &dyn Fn(BowlerId) -> BowlerId,
) -> Listing<'f> {
    let mut listing = Listing::new();
    let mut list = |week, whose, figure, value: String| {
        let (name, whose) = match whose {
            Whose::Line(team, Holder::Bowler(id)) => (figures.name(id), Whose::Line(team, person(id).into())),
            Whose::Line(_, vacancy) => (figures.name(vacancy), whose),
            Whose::Team(team) => (figures.season.team_name(team), whose),
        };
        listing.insert((week, whose, figure), (name, value));
    };
    let next_week = figures.week_after(through);
    for bowler in figures.bowlers(through) {
        let Some((average, handicap)) = bowler.next else { continue };
        let whose =
            Whose::Line(figures.season.member(bowler.person).team(next_week), bowler.person.id.into());
        list(next_week, whose, Figure::Average, average.pins.to_string());
        list(next_week, whose, Figure::Handicap, handicap.pins.to_string());
    }
    for (&week, night) in &figures.nights {
        for line in &night.lines {
            let whose = Whose::Line(line.team, line.holder);
            list(week, whose, Figure::Average, line.average.pins.to_string());
            list(week, whose, Figure::Handicap, line.handicap.pins.to_string());
            list(week, whose, Figure::BowlerPoints, line.points.to_string());
        }
        for side in night.matches.iter().flat_map(|figured| &figured.sides) {
            list(week, Whose::Team(side.team), Figure::MatchPoints, side.outcome.won.to_string());
        }
        if week <= through {
            let divisions = Standing::by_division(figures.standings(figures.segment_through(week), None));
            for standing in divisions.into_iter().flat_map(|(_, table)| table) {
                list(week, Whose::Team(standing.team.id), Figure::Place, standing.place.to_string());
            }
        }
    }
    listing
}

/// For each night from `first` on whose average or handicap a correction would move: the two as they
/// were bowled.
pub fn as_bowled(before: &Figures<'_>, after: &Figures<'_>, first: Week) -> Vec<(Week, Holder, i32, i32)> {
    let lines = after.nights.range(first..).flat_map(|(_, night)| &night.lines);
    let kept = lines.filter_map(|line| {
        let old = before
            .nights
            .get(&line.week)?
            .lines
            .iter()
            .find(|old| (old.team, old.holder) == (line.team, line.holder))?;
        let figures = (old.average.pins, old.handicap.pins);
        (figures != (line.average.pins, line.handicap.pins)).then_some((
            line.week,
            line.holder,
            figures.0,
            figures.1,
        ))
    });
    kept.collect()
}
