//! What a correction moved: the same pass, before and after.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Figures, Standing};
use crate::league::{BowlerId, Holder, Points, TeamId, Week};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Move {
    /// The week that the figure applies in. A place is that after the week.
    pub week: Week,
    pub figure: Figure,
    /// The bowler or the team.
    pub name: String,
    #[schema(value_type = f64)]
    pub before: Amount,
    #[schema(value_type = f64)]
    pub after: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Whole(i32),
    Points(Points),
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(number) => serializer.serialize_i32(number),
            Self::Points(points) => match points.thousandths() {
                whole if whole % 1000 == 0 => serializer.serialize_i64(whole / 1000),
                thousandths => serializer.serialize_f64(thousandths as f64 / 1000.0),
            },
        }
    }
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
type Listing<'f> = BTreeMap<(Week, Whose, Figure), (&'f str, Amount)>;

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
    let moved = |(key @ (week, _, figure), (name, after)): ((Week, Whose, Figure), (&str, Amount))| {
        let (_, before) = old.get(&key).filter(|(_, before)| *before != after)?;
        Some(Move { week, figure, name: name.to_owned(), before: *before, after })
    };
    listing(after, through, &person).into_iter().filter_map(moved).collect()
}

fn listing<'f>(
    figures: &'f Figures<'_>,
    through: Week,
    person: &dyn Fn(BowlerId) -> BowlerId,
) -> Listing<'f> {
    let mut listing = Listing::new();
    let mut list = |week, whose, figure, value: Amount| {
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
        list(next_week, whose, Figure::Average, Amount::Whole(average.pins));
        list(next_week, whose, Figure::Handicap, Amount::Whole(handicap.pins));
    }
    for (&week, night) in &figures.nights {
        for line in &night.lines {
            let whose = Whose::Line(line.team, line.holder);
            list(week, whose, Figure::Average, Amount::Whole(line.average.pins));
            list(week, whose, Figure::Handicap, Amount::Whole(line.handicap.pins));
            list(week, whose, Figure::BowlerPoints, Amount::Points(line.points));
        }
        for side in night.matches.iter().flat_map(|figured| &figured.sides) {
            list(week, Whose::Team(side.team), Figure::MatchPoints, Amount::Points(side.outcome.won));
        }
        if week <= through {
            let divisions = Standing::by_division(figures.standings(figures.segment_through(week), None));
            for standing in divisions.into_iter().flat_map(|(_, table)| table) {
                list(
                    week,
                    Whose::Team(standing.team.id),
                    Figure::Place,
                    Amount::Whole(standing.place.into()),
                );
            }
        }
    }
    listing
}
