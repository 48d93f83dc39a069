//! Checks a night's games against the series on the same row.

use crate::{
    league::{At, Fix, Refusal, Score, warning},
    scoring::System,
    sheets::{
        cells::values,
        rows::{GameCell, ImportedRows, ScoresRow},
        table::{
            checks::Agreement,
            columns::{ColumnMeaning, key},
            imported_table::ImportedTable,
            layout::choose_columns,
        },
    },
};

/// The most pins that a blind score is expected to be below the bowler's average.
const DEEPEST_BLIND: i32 = 30;

/// Marks as blind scores the games that a series leaves out, and refuses a file in which most series disagree
/// with their games.
pub fn check(
    table: &ImportedTable,
    column: ColumnMeaning,
    imported: &mut ImportedRows<ScoresRow>,
    is_history: bool,
) -> Result<(), Refusal> {
    take_out_handicaps(imported);
    let mut agreement = Agreement::default();
    let mut with_blinds = Agreement::default();
    let mut blinds = Vec::new();
    let mut handicapped = Vec::new();
    let mut previous = 0;
    let unread = table.unread_columns();
    for (index, row) in imported.rows.iter().enumerate().filter(|(_, row)| !row.games.is_empty()) {
        let Some(At { value: series, place }) = row.stated.series.as_deref() else {
            continue;
        };
        let series = *series;
        let sum = pins(&row.games).sum::<i32>();
        let is_running_total = sum.checked_add(previous) == Some(series);
        previous = series;
        let difference =
            || (place.clone(), format!("the sheet has a series of {series}, and its games add up to {sum}"));
        if is_running_total || adds_up(row, series) {
            agreement.agreeing += 1;
        } else if (column == ColumnMeaning::Total || !is_history)
            && may_have_handicap(row, series)
            && unread_game(table, &unread, row).is_none()
        {
            if is_a_claim(row, series, column, table.systems.usual) {
                handicapped.push(difference());
            }
        } else if let Some(games) = left_out(row, series, is_history) {
            // If most rows are short by one game, the series adds up too few columns. A row that is short by
            // several equal games is no evidence of that.
            with_blinds.note(series == 0 || games.len() > 1, difference);
            blinds.push((index, games));
        } else if is_a_claim(row, series, column, table.systems.usual)
            || is_history && column == ColumnMeaning::Series && series != 0
        {
            agreement.differing.push(difference());
        }
    }
    // A hidden handicap would explain nearly every row. A game column that was missed looks like a handicap in
    // only some rows, by chance.
    if agreement.differing.len() > 1 && agreement.differing.len() * 4 >= handicapped.len() {
        agreement.differing.append(&mut handicapped);
    }
    agreement.agreeing += handicapped.len();
    with_blinds.agreeing += agreement.agreeing;
    with_blinds.verdict(table, column, "ignore")?;
    agreement.agreeing += blinds.len();
    let warnings = agreement.verdict(table, column, "ignore").map_err(|mut refusal| {
        if let Some(fix) = read_missing_game(table, &unread, &imported.rows) {
            refusal.fixes[0] = fix;
        }
        refusal
    })?;
    if is_history {
        imported.warnings.extend(warnings);
    }
    for (index, games) in blinds {
        let row = &mut imported.rows[index];
        for game in games {
            let At { value: cell, place } = &mut row.games[game];
            cell.stated = cell.score.bowled();
            cell.score = Score::Absent;
            let assumed = warning!(
                Assumed,
                "a score that its series leaves out was taken for a blind",
                "if it was bowled, fix the series"
            );
            imported.warnings.push(assumed.at(place.clone()));
        }
        row.stated.series = None;
    }
    Ok(())
}

/// Takes the handicap out of each game, if most series show that the games have it in them.
fn take_out_handicaps(imported: &mut ImportedRows<ScoresRow>) {
    let handicap_of = |row: &ScoresRow| row.stated.handicap.as_ref().map_or(0, |at| at.value);
    let mut telling = 0;
    let mut showing = Vec::new();
    for row in imported.rows.iter().filter(|row| handicap_of(row) > 0 && !row.games.is_empty()) {
        let Some(series) = &row.stated.series else { continue };
        let added = i64::from(handicap_of(row)) * row.games.len() as i64;
        telling += 1;
        if i64::from(pins(&row.games).sum::<i32>()) - added == i64::from(series.value) {
            showing.push(series.place.clone());
        }
    }
    if showing.len() * 2 <= telling || showing.len() < 2 {
        return;
    }
    let problem = "the series are the games less their handicap, so the handicap was taken out of each game";
    imported.warnings.push(warning!(Assumed, problem).at(showing.swap_remove(0)));
    for row in &mut imported.rows {
        let handicap = handicap_of(row);
        for At { value: cell, .. } in &mut row.games {
            if let Score::Bowled(pins) = &mut cell.score {
                *pins = pins.saturating_sub(handicap);
            }
            cell.stated = cell.stated.map(|stated| stated.saturating_sub(handicap));
        }
    }
}

/// Returns the pins that the game cells show.
fn pins(games: &[At<GameCell>]) -> impl Iterator<Item = i32> {
    games.iter().filter_map(|At { value: cell, .. }| match cell.score {
        Score::Partial(pins) | Score::Pacer(pins) | Score::Extra(pins) => Some(pins),
        _ => cell.score.bowled().or(cell.stated),
    })
}

/// Returns whether the games add up to `series`, in any of the ways that programs total a night.
fn adds_up(row: &ScoresRow, series: i32) -> bool {
    let handicap = row.stated.handicap.as_ref().map_or(0, |at| i64::from(at.value));
    let bowled = row.games.iter().filter_map(|cell| cell.value.score.bowled()).sum::<i32>();
    [pins(&row.games).sum::<i32>(), bowled].into_iter().any(|sum| {
        [0, handicap, handicap * row.games.len() as i64].contains(&(i64::from(series) - i64::from(sum)))
    })
}

/// Returns whether the series may include a handicap that no column shows. Such a handicap would be the same
/// for each game.
fn may_have_handicap(row: &ScoresRow, series: i32) -> bool {
    let more = series.saturating_sub(pins(&row.games).sum());
    row.stated.handicap.is_none() && more > 0 && more % row.games.len() as i32 == 0
}

/// Returns the unread column that holds exactly the pins by which a row's games fall short of its series, under a
/// heading that doesn't suggest a handicap. That column is a game that was not recognized.
fn unread_game(table: &ImportedTable, unread: &[usize], row: &ScoresRow) -> Option<usize> {
    let line = table.line_at(&row.place)?;
    let missing = row.stated.series.as_ref()?.value.saturating_sub(pins(&row.games).sum());
    unread.iter().copied().find(|&index| {
        let heading = key(table.header_line().cell(index));
        values::integer(line.cell(index)) == Some(missing)
            && !["hand", "hdc", "hcp", "hcap"].iter().any(|word| heading.contains(word))
    })
}

/// Returns the fix of reading one more game, if an unread column explains most of the series.
fn read_missing_game(table: &ImportedTable, unread: &[usize], rows: &[ScoresRow]) -> Option<Fix> {
    let found: Vec<_> = rows.iter().filter_map(|row| unread_game(table, unread, row)).collect();
    if found.len() * 2 <= rows.len() {
        return None;
    }
    let number = (1..100).find(|&number| !table.columns().has(ColumnMeaning::Game(number)))?;
    let choice = choose_columns([(found[0], format!("game{number}"))]);
    Some(choice.purpose(format!("if column {} is game {number}", found[0] + 1)))
}

/// Returns whether the series says anything about these games. It may not, because an empty formula gives 0 and
/// a total may be the season's.
fn is_a_claim(row: &ScoresRow, series: i32, column: ColumnMeaning, system: System) -> bool {
    let is_all_bowled = row.games.iter().all(|cell| cell.value.score.bowled().is_some());
    let is_one_night =
        column == ColumnMeaning::Series || series <= pins(&row.games).sum::<i32>() + system.perfect();
    is_all_bowled && is_one_night && (series != 0 || column == ColumnMeaning::Series)
}

/// Returns the games that the series leaves out, if they can be blind scores. One bowler's blind scores are all
/// equal.
fn left_out(row: &ScoresRow, series: i32, is_history: bool) -> Option<Vec<usize>> {
    let total = |index: usize| match row.games[index].value.score {
        Score::Bowled(pins) if pins > 0 => Some(pins),
        _ => None,
    };
    let short = pins(&row.games).sum::<i32>().checked_sub(series).filter(|&short| short > 0)?;
    let all = 0..row.games.len();
    let games = all.clone().find_map(|first| {
        let blind = total(first).filter(|blind| short % blind == 0)?;
        let count = (short / blind) as usize;
        let alike: Vec<_> = all.clone().filter(|&index| total(index) == Some(blind)).take(count).collect();
        if alike.len() == count { Some(alike) } else { None }
    })?;
    // This season's points depend on the answer, so a single game must also be close enough to the average to
    // look like a blind score.
    let blind = total(games[0])?;
    let fits_average =
        row.stated.average.as_ref().is_some_and(|at| (0..=DEEPEST_BLIND).contains(&(at.value - blind)));
    if games.len() > 1 || fits_average || is_history && series > 0 { Some(games) } else { None }
}
