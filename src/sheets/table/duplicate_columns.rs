//! Handles two columns whose headings mean the same. One is chosen only if the cells give a reason to prefer
//! it.

use std::collections::HashSet;

use super::{
    columns::{ColumnMeaning, Columns},
    header::Header,
    layout::{IGNORE, Layout, choose_columns},
};
use crate::{
    league::{Refusal, refusal},
    sheets::{
        cells::values::{self, quoted},
        formats::lines::FileLine,
    },
};

pub fn settle(header: &mut Header, rows: &[&FileLine]) -> Result<(), Refusal> {
    header.groups.iter_mut().try_for_each(|columns| settle_group(columns, &header.line, header.layout, rows))
}

fn settle_group(
    columns: &mut Columns,
    headings: &FileLine,
    layout: &Layout,
    rows: &[&FileLine],
) -> Result<(), Refusal> {
    for column in [ColumnMeaning::Score, ColumnMeaning::GameNumber] {
        number_games(columns, headings, rows, column)?;
    }
    let all = |index, test: fn(&str) -> bool| rows.iter().all(|row| test(row.cell(index)));
    for (column, second) in std::mem::take(&mut columns.duplicates) {
        let Some(first) = columns.index(column) else {
            continue;
        };
        if all(first, str::is_empty) {
            columns.put(column, second);
            continue;
        }
        let adds_nothing = rows.iter().all(|row| ["", row.cell(first)].contains(&row.cell(second)));
        if !adds_nothing && !(layout.is_unrecorded)(columns, column) {
            return Err(which(headings, &layout.choice_for(column), rows, [first, second]));
        }
    }
    // If two columns are both headed "Team", the one that holds numbers is the team number.
    let is_number = |text: &str| text.is_empty() || values::integer(text).is_some();
    if let Some((name, number)) =
        columns.index(ColumnMeaning::Team).zip(columns.index(ColumnMeaning::TeamNumber))
        && headings.cell(name) == headings.cell(number)
        && all(name, is_number)
        && !all(number, is_number)
    {
        columns.put(ColumnMeaning::Team, number);
        columns.put(ColumnMeaning::TeamNumber, name);
    }
    Ok(())
}

/// Treats repeated headings such as `Score, Score, Score` as a night's games, if a series column adds them up.
fn number_games(
    columns: &mut Columns,
    headings: &FileLine,
    rows: &[&FileLine],
    column: ColumnMeaning,
) -> Result<(), Refusal> {
    let duplicates =
        columns.duplicates.iter().filter(|&&(duplicate, _)| duplicate == column).map(|&(_, index)| index);
    let places: Vec<_> = columns.index(column).into_iter().chain(duplicates).collect();
    if places.len() < 2 || places.len() > 12 || columns.has_any(|it| matches!(it, ColumnMeaning::Game(_))) {
        return Ok(());
    }
    let number = |row: &FileLine, index| values::integer(row.cell(index)).map(i64::from);
    let adds_them_up = |series| {
        let agrees = |row: &&&FileLine| {
            let games: Vec<_> = places.iter().filter_map(|&index| number(row, index)).collect();
            games.len() > 1 && number(row, series) == Some(games.iter().sum())
        };
        rows.iter().filter(agrees).count() * 2 > rows.len()
    };
    if [ColumnMeaning::Series, ColumnMeaning::Total]
        .into_iter()
        .filter_map(|sum| columns.index(sum))
        .any(adds_them_up)
    {
        columns.remove(column);
        (1..).zip(places).for_each(|(game, index)| columns.put(ColumnMeaning::Game(game), index));
        return Ok(());
    }
    let differ = |row: &&FileLine| {
        places[1..].iter().any(|&index| !["", row.cell(places[0])].contains(&row.cell(index)))
    };
    if rows.iter().all(|row| row.cell(places[0]).is_empty()) || !rows.iter().any(differ) {
        return Ok(());
    }
    // Ignoring a column could lose real games, so the first suggested fix is to number them.
    let meaning = if column == ColumnMeaning::Score { "score" } else { "game_number" };
    let mut refusal = which(headings, meaning, rows, [places[0], places[1]]);
    let games = choose_columns(places.iter().zip(1..).map(|(&index, game)| (index, format!("game{game}"))));
    refusal.fixes.insert(0, games.purpose("if they are a night's games"));
    Err(refusal)
}

/// Asks which of two columns to read. The one with larger figures or more names is offered first, because
/// the other is likely to be about part of the season, or about teams.
fn which(headings: &FileLine, meaning: &str, rows: &[&FileLine], mut columns: [usize; 2]) -> Refusal {
    let [one, other] = columns.map(|index| format!("{} ({})", index + 1, quoted(headings.cell(index))));
    let sum = |index| rows.iter().filter_map(|row| values::figure(row.cell(index))).sum::<f64>();
    let distinct = |index| rows.iter().map(|row| row.cell(index)).collect::<HashSet<_>>().len();
    let has_more_names = sum(columns[1]) == 0.0 && distinct(columns[1]) > distinct(columns[0]);
    if has_more_names || sum(columns[1]) > 1.5 * sum(columns[0]) {
        columns.reverse();
    }
    let [first, second] = columns;
    let keep = |kept: usize, left: usize| {
        choose_columns([(kept, meaning), (left, IGNORE)]).purpose(format!("to read column {}", kept + 1))
    };
    refusal!(
        AmbiguousFile,
        "columns {one} and {other} mean the same",
        keep(first, second),
        keep(second, first)
    )
}
