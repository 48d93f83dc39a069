//! Checks a night's games against the average on the same row. That may be the season's average, so a
//! disagreement alone proves nothing.

use crate::{
    league::{At, Refusal, refusal, warning},
    sheets::{
        cells::values,
        rows::{ImportedRows, ScoresRow},
        table::{
            checks::{Agreement, is_average},
            imported_table::ImportedTable,
            layout::choose_columns,
        },
    },
};

/// Refuses a file whose averages count a game that was not read. If the averages are plainly those of each
/// night, warns about the rows that differ.
pub fn check(table: &ImportedTable, imported: &mut ImportedRows<ScoresRow>) -> Result<(), Refusal> {
    let nights: Vec<_> = imported.rows.iter().filter_map(RowWithAverage::of).collect();
    let is_most = |count: usize| count > 1 && count * 2 > nights.len();
    let mut agreement = Agreement::default();
    for RowWithAverage { row: _, average, pins, games } in &nights {
        agreement.note(is_average(average.value, *pins, *games), || {
            let stated = average.value;
            let ours = pins / games;
            (
                average.place.clone(),
                format!("the sheet has an average of {stated}, and its games give {ours}"),
            )
        });
    }
    if is_most(agreement.agreeing) {
        let warning = |(place, problem)| warning!(DiffersFromSheet, problem).at(place);
        imported.warnings.extend(agreement.differing.into_iter().map(warning));
        return Ok(());
    }
    for index in table.unread_columns() {
        let counting: Vec<_> = nights.iter().filter(|night| night.counts(table, index)).collect();
        if is_most(counting.len()) {
            let RowWithAverage { average, games, .. } = counting[0];
            let choice = |meaning: &str| choose_columns([(index, meaning)]);
            let heading = values::quoted(table.header_line().cell(index));
            let refusal = refusal!(
                AmbiguousFile,
                format!("the averages count column {} ({heading}) as one more game", index + 1),
                choice(&format!("game{}", games + 1)).purpose("if it is one"),
                choice("ignore").purpose("if it is not")
            );
            return Err(refusal.at(average.place.clone()));
        }
    }
    Ok(())
}

struct RowWithAverage<'r> {
    row: &'r ScoresRow,
    average: &'r At<i32>,
    pins: i32,
    games: i32,
}

impl<'r> RowWithAverage<'r> {
    fn of(row: &'r ScoresRow) -> Option<Self> {
        let pins = row.games.iter().map(|game| game.value.score.bowled()).sum::<Option<i32>>()?;
        if row.games.is_empty() {
            return None;
        }
        let average = row.stated.average.as_ref()?;
        Some(Self { row, average, pins, games: row.games.len() as i32 })
    }

    /// Returns whether the night's average is right only if the column at `index` counts as another game.
    fn counts(&self, table: &ImportedTable, index: usize) -> bool {
        let Self { row, average, pins, games } = *self;
        let cell = table.line_at(&row.place).map(|line| line.cell(index));
        let other = cell
            .and_then(|text| values::game_total(text, table.systems.usual).ok())
            .filter(|&other| other != average.value);
        !is_average(average.value, pins, games)
            && other.is_some_and(|other| is_average(average.value, pins + other, games + 1))
    }
}
