//! The table of a night's results, with one row for each match.

use std::cmp::Reverse;

use crate::{
    league::{Points, TeamId, Week},
    projections::{Figures, Lineup, MatchFigures, Side},
    reports::{Cell, Link, Table, cells::team_cell, row},
};

/// Returns the week's results, limited to one team's matches if `only` is given. In a week when all teams
/// play each other, every team has a row instead, sorted by points won.
pub fn results(figures: &Figures<'_>, week: Week, only: Option<TeamId>) -> Table {
    let night = figures.nights.get(&week);
    if figures.season.all_meet(week) {
        let mut sides: Vec<_> = night.into_iter().flat_map(|night| night.sides()).collect();
        sides.sort_by_key(|side| Reverse((side.outcome.won, side.series.total())));
        let mut table = Table::new(["team", "pins", "won"]);
        sides.into_iter().for_each(|side| table.push(result(figures, side, week, false)));
        return table;
    }
    let mut table = Table::new([
        "games",
        "lanes",
        "team",
        "pins",
        "won",
        "opponent:Against",
        "their_pins:Pins",
        "their_won:Won",
    ]);
    let is_wanted = |figured: &&MatchFigures| only.is_none_or(|team| figured.side(team).is_some());
    for figured in night.into_iter().flat_map(|night| &night.matches).filter(is_wanted) {
        let mut cells = row![figured.games.map(|games| games.to_string()), figured.lanes.as_ref()];
        for side in &figured.sides {
            let lead = figured.opponent(side.team).is_some_and(|it| side.outcome.won > it.outcome.won);
            cells.extend(result(figures, side, week, lead));
        }
        if figured.sides.len() == 1 && figured.is_scheduled {
            cells.push(Cell::from("Bye"));
        }
        table.push(cells);
    }
    table.without_blank("games").without_blank("lanes")
}

/// Returns a cell with the points that `side` won, which is blank until some points are decided. The
/// explanation covers a whole night, so the cell links to it only if `side` does too.
pub fn points_cell(figures: &Figures<'_>, side: &Side, week: Week) -> Cell {
    let whole_night = figures.nights.get(&week).and_then(|night| night.side_of(side.team));
    let is_whole = whole_night.is_some_and(|whole| whole.games.len() == side.games.len());
    if whole_night.is_some_and(|whole| whole.is_ruled && !is_whole) {
        return "ruled on".into();
    }
    let won = Cell::from((side.outcome.decided() > Points::ZERO).then_some(side.outcome.won));
    won.link(is_whole.then_some(Link::WhyMatch(side.team, week)))
}

fn result(figures: &Figures<'_>, side: &Side, week: Week, is_ahead: bool) -> Vec<Cell> {
    let pins = match side.series.lineup {
        Lineup::Whole => Cell::from(side.series.total()),
        Lineup::ScoresMissing if side.has_points_pending() => "pending".into(),
        Lineup::ScoresMissing => Cell::default(),
        Lineup::TooFewPresent | Lineup::DeclaredForfeit => "forfeit".into(),
    };
    row![
        team_cell(figures, side.team),
        pins,
        points_cell(figures, side, week).won(is_ahead && !side.has_points_pending())
    ]
}
