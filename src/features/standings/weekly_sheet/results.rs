//! Last week's results.

use super::WeeklyPrintout;
use crate::{
    features::games::results::results,
    league::{Counts, SheetPart},
    reports::{Block, Fit, Table},
};

impl WeeklyPrintout<'_, '_> {
    pub(super) fn results(&self) -> Vec<Block> {
        let season = self.figures.season;
        let table = Table { fit: Fit::Dense, ..results(self.figures, self.week, None) };
        if table.rows.is_empty() || !self.shows(SheetPart::Results) {
            return vec![];
        }
        let mut heading = format!("Results of week {}", self.week);
        if let Some(scoring) = season.other_scoring_in(self.week) {
            heading += &format!(", {}", scoring.in_words());
        }
        if season.nights.get(&self.week).is_some_and(|night| night.counts != Counts::Everything) {
            heading += ", for no points";
        }
        let across = if season.all_meet(self.week) { 4 } else { 2 };
        vec![Block::Heading(heading), Block::Flow(across, vec![self.labeled_for_singles(table)])]
    }
}
