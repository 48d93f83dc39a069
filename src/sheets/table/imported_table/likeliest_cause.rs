//! Adds the likeliest cause to refused cells. It is usually a column's meaning, or a line that is no row at all.

use std::collections::{BTreeMap, BTreeSet};

use super::{ImportedTable, MOST_PROBLEMS};
use crate::{
    league::{Input, Refusal},
    sheets::{
        line_numbers::LineNumbers,
        table::{
            columns::NAME_PARTS,
            layout::{IGNORE, choose_columns},
        },
    },
};

impl ImportedTable {
    /// Puts the likeliest cause first where most of a column is refused: the column doesn't hold what its heading
    /// suggests.
    pub(super) fn advise_on_columns(&self, problems: &mut [Refusal]) {
        let column_of = |problem: &Refusal| problem.place.as_ref()?.column?.checked_sub(1);
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for index in problems.iter().filter_map(column_of) {
            *counts.entry(index).or_default() += 1;
        }
        for (index, count) in counts {
            let Some(column) = self.columns().at(index) else {
                continue;
            };
            let lines = self.sections.iter().flat_map(|section| &section.lines).take(MOST_PROBLEMS);
            let filled = lines.filter(|&&at| !self.lines[at].cell(index).is_empty()).count();
            let is_most = count * 2 > filled && count > 1 && filled > 0;
            if !is_most || self.header().chosen.contains(&index) || NAME_PARTS.contains(&column) {
                continue;
            }
            let mut others = self.columns().clone();
            others.remove(column);
            let meaning = self.layout().meaning(column);
            let fix = if (self.layout().fits)(&others) && !column.holds_games() {
                choose_columns([(index, IGNORE)])
                    .purpose(format!("to do without this column, which was taken for \"{meaning}\""))
            } else {
                Input::Column.purpose(format!("if \"{meaning}\" is in another column"))
            };
            for problem in problems.iter_mut().filter(|problem| column_of(problem) == Some(index)) {
                problem.fixes.insert(0, fix.clone());
            }
        }
    }

    /// Puts the likeliest cause first where the refused rows are just those of a last block, under a gap or a title:
    /// that block is another table.
    pub(super) fn advise_on_a_second_table(&self, problems: &mut [Refusal]) {
        let refused: BTreeSet<usize> =
            problems.iter().filter_map(|problem| problem.place.as_ref()?.line()).collect();
        let rows = self.sections.iter().flat_map(|section| &section.lines).map(|&at| &self.lines[at]);
        let rows: Vec<_> = rows.filter(|line| line.lone().is_none()).map(|line| line.number).collect();
        let (accepted, last_block) = rows.split_at(rows.len().saturating_sub(refused.len()));
        let (Some(&before), &[first, _, ..]) = (accepted.last(), last_block) else {
            return;
        };
        if first > before + 1 && last_block.iter().eq(&refused) {
            let fix = Input::LeaveOut.give(LineNumbers::of(refused)).purpose("if this is a second table");
            problems.iter_mut().for_each(|problem| problem.fixes.insert(0, fix.clone()));
        }
    }

    /// Offers to leave out the few lines in which several cells are refused, as they are likely not rows at all.
    pub(super) fn advise_on_rows(&self, problems: &mut [Refusal]) {
        let line_of = |problem: &Refusal| problem.place.as_ref()?.line();
        let is_a_bowlers = |problem: &Refusal| {
            let line = problem.place.as_ref().and_then(|place| self.line_at(place));
            line.is_some_and(|line| line.cells().any(|text| self.known.is_bowler(text)))
        };
        let by_line = problems.chunk_by(|a, b| line_of(a) == line_of(b));
        let odd: Vec<_> = by_line
            .filter(|same| same.len() > 1 && !is_a_bowlers(&same[0]))
            .filter_map(|same| line_of(&same[0]))
            .collect();
        if odd.len() * 2 > self.sections.iter().map(|section| section.lines.len()).sum() {
            return;
        }
        let fix = Input::LeaveOut
            .give(LineNumbers::of(odd.iter().copied()))
            .purpose("if this is a summary or a note");
        for problem in
            problems.iter_mut().filter(|problem| line_of(problem).is_some_and(|line| odd.contains(&line)))
        {
            problem.fixes.push(fix.clone());
        }
    }
}
