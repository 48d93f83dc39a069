//! Checking a reading against the file's own figures. A row that disagrees with itself is a slip, and many
//! are a misread column.

use super::{At, columns::Column, table::Table};
use crate::league::{Input, Place, Refusal, Warning, refusal, warning};

/// Fewer rows than this are never many.
const MANY: usize = 3;

/// How the rows stand with one column of check figures.
#[derive(Default)]
pub struct Agreement {
    pub agreeing: usize,
    /// What is wrong with each of the others.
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

    /// Refuses where most rows disagree. `unchecked` is the meaning that stops the column being a check.
    pub fn verdict(self, table: &Table, column: Column, unchecked: &str) -> Result<Vec<Warning>, Refusal> {
        let (true, Some((place, first))) = (self.is_misread(), self.differing.first()) else {
            let warning = |(place, problem)| warning!(DiffersFromSheet, problem).at(place);
            return Ok(self.differing.into_iter().map(warning).collect());
        };
        let (differing, all) = (self.differing.len(), self.differing.len() + self.agreeing);
        Err(refusal!(
            AmbiguousFile,
            "{first}. {differing} of {all} rows disagree like this, so a column is missing or misread",
            "mend the headings",
            Input::Column
                .give(table.choice(column, unchecked))
                .purpose("if this column is no check on the others")
        )
        .at(place.clone()))
    }
}

/// An average may be rounded either way.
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
