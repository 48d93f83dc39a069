//! A user who does what a refusal says, and doesn't think.

use super::*;
use crate::league::{Input, Step};

/// The most refusals that one file may get before it is read.
const MOST_ROUNDS: usize = 4;

/// Reads a file, and after each refusal takes the first fix that says exactly what to give. Returns the refusals
/// if they have no such fix, or never end.
pub fn following_advice<Row>(
    source: &Source,
    mut options: ReadOptions,
    read: impl Fn(&Source, &ReadOptions) -> Result<ImportedRows<Row>, Refusal>,
) -> Result<ImportedRows<Row>, Vec<String>> {
    let mut refusals = Vec::new();
    for _ in 0..=MOST_ROUNDS {
        let refusal = match read(source, &options) {
            Ok(imported) if imported.problems.is_empty() => return Ok(imported),
            Ok(mut imported) => imported.problems.remove(0),
            Err(refusal) => refusal,
        };
        refusals.push(told(&refusal));
        let given = refusal.fixes.iter().find_map(|fix| match &fix.step {
            Step::Give { field, what: Some(what) } => Some((*field, what.trim_matches('"').to_owned())),
            _ => None,
        });
        match given {
            Some((Input::Column, choice)) => options.column.push(choice),
            Some((Input::LeaveOut, lines)) => options.leave_out.push(lines),
            Some((Input::HeaderRow, line)) => options.header_row = line.parse().ok(),
            Some((Input::Name, pair)) => options = options.with_names(None, &[pair]),
            Some((Input::EmptyTeam, answer)) if answer == "above" => {
                options.empty_team = Some(EmptyTeam::Above)
            }
            _ => break,
        }
    }
    Err(refusals)
}
