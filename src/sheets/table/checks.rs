//! Checks what was read from a file against the file's own totals and averages. One row that disagrees with
//! itself is a typing mistake, but many such rows mean that a column was misread.

use super::{columns::ColumnMeaning, imported_table::ImportedTable, layout::choose_columns};
use crate::league::{At, Input, Place, Refusal, Warning, refusal, warning};

/// The fewest disagreeing rows that can mean a misread column.
const MANY: usize = 3;

/// A tally of the rows that agree and disagree with one column of check figures.
#[derive(Default)]
pub struct Agreement {
    pub agreeing: usize,
    /// The place and the problem of each row that disagrees.
    pub differing: Vec<(Place, String)>,
}

impl Agreement {
    pub fn note(&mut self, agrees: bool, difference: impl FnOnce() -> (Place, String)) {
        if agrees {
            self.agreeing += 1;
        } else {
            self.differing.push(difference());
        }
    }

    pub fn is_misread(&self) -> bool {
        self.differing.len() >= MANY && self.differing.len() > self.agreeing
    }

    /// Refuses the file if most rows disagree, and otherwise returns a warning for each row that does.
    /// `unchecked` is the column meaning to suggest, under which the column is not used as a check.
    pub fn verdict(
        self,
        table: &ImportedTable,
        column: ColumnMeaning,
        unchecked: &str,
    ) -> Result<Vec<Warning>, Refusal> {
        if !self.is_misread() {
            let warning = |(place, problem)| warning!(DiffersFromSheet, problem).at(place);
            return Ok(self.differing.into_iter().map(warning).collect());
        }
        let (place, first) = &self.differing[0];
        let differing = self.differing.len();
        let all = self.differing.len() + self.agreeing;
        let unchecked = choose_columns(
            table.header().positions(|own| own == column).into_iter().map(|index| (index, unchecked)),
        );
        Err(refusal!(
            AmbiguousFile,
            "{first}. {differing} of {all} rows disagree like this, so a column is missing or misread",
            Input::Column.purpose("to say what a column holds"),
            unchecked.purpose("if this column is no check on the others")
        )
        .at(place.clone()))
    }
}

/// Returns whether `average` is the pins divided by the games, rounded either up or down.
pub fn is_average(average: i32, pins: i32, games: i32) -> bool {
    (average * games - pins).abs() < games
}

pub fn average(agreement: &mut Agreement, stated: Option<&At<i32>>, pins: Option<i32>, games: Option<i32>) {
    let (Some(At { value: average, place }), Some(pins), Some(games @ 1..)) = (stated, pins, games) else {
        return;
    };
    agreement.note(is_average(*average, pins, games), || {
        let ours = pins / games;
        (place.clone(), format!("the sheet has an average of {average}, and its pins and games give {ours}"))
    });
}
