//! Handles two columns whose headings mean the same. One is chosen only if the cells give a reason to prefer
//! it.

use super::{columns::ColumnMeaning, header::Header};
use crate::{
    league::{Input, Refusal, refusal},
    sheets::{
        cells::values::{self, quoted},
        formats::lines::FileLine,
    },
};

pub fn settle(header: &mut Header, rows: &[FileLine]) -> Result<(), Refusal> {
    for column in [ColumnMeaning::Score, ColumnMeaning::GameNumber] {
        number_games(header, rows, column)?;
    }
    let all = |index, test: fn(&str) -> bool| rows.iter().all(|row| test(row.cell(index)));
    for (column, second) in std::mem::take(&mut header.columns.duplicates) {
        let Some(first) = header.columns.index(column) else { continue };
        if all(first, str::is_empty) {
            header.columns.put(column, second);
            continue;
        }
        let adds_nothing = rows.iter().all(|row| ["", row.cell(first)].contains(&row.cell(second)));
        if !adds_nothing && !(header.layout.is_unrecorded)(&header.columns, column) {
            return Err(which(header, first, second));
        }
    }
    // If two columns are both headed "Team", the one that holds numbers is the team number.
    let is_number = |text: &str| text.is_empty() || values::integer(text).is_some();
    if let Some((name, number)) =
        header.columns.index(ColumnMeaning::Team).zip(header.columns.index(ColumnMeaning::TeamNumber))
        && header.line.cell(name) == header.line.cell(number)
        && all(name, is_number)
        && !all(number, is_number)
    {
        header.columns.put(ColumnMeaning::Team, number);
        header.columns.put(ColumnMeaning::TeamNumber, name);
    }
    Ok(())
}

/// Treats repeated headings such as `Score, Score, Score` as a night's games, if a series column adds them up.
fn number_games(header: &mut Header, rows: &[FileLine], column: ColumnMeaning) -> Result<(), Refusal> {
    let columns = &mut header.columns;
    let duplicates =
        columns.duplicates.iter().filter(|&&(duplicate, _)| duplicate == column).map(|&(_, index)| index);
    let places: Vec<_> = columns.index(column).into_iter().chain(duplicates).collect();
    if places.len() < 2 || places.len() > 12 || columns.has_any(|it| matches!(it, ColumnMeaning::Game(_))) {
        return Ok(());
    }
    let number = |row: &FileLine, index| values::integer(row.cell(index)).map(i64::from);
    let adds_them_up = |series| {
        let agrees = |row: &&FileLine| {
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
    let differ = |row: &FileLine| {
        places[1..].iter().any(|&index| !["", row.cell(places[0])].contains(&row.cell(index)))
    };
    if rows.iter().all(|row| row.cell(places[0]).is_empty()) || !rows.iter().any(differ) {
        return Ok(());
    }
    // Ignoring a column could lose real games, so the first suggested fix is to number them.
    let mut refusal = which(header, places[0], places[1]);
    let games = Input::Column.give(format!("\"#{}=game1\"", places[0] + 1));
    refusal
        .fixes
        .insert(0, games.purpose("if they are a night's games, for the first and likewise for each"));
    Err(refusal)
}

fn which(header: &Header, first: usize, second: usize) -> Refusal {
    let [one, other] =
        [first, second].map(|index| format!("{} ({})", index + 1, quoted(header.line.cell(index))));
    let keep = |kept: usize, left: usize| {
        Input::Column
            .give(format!("\"#{}=ignore\"", left + 1))
            .purpose(format!("to read column {}", kept + 1))
    };
    refusal!(
        AmbiguousFile,
        "columns {one} and {other} mean the same",
        keep(first, second),
        keep(second, first)
    )
}
