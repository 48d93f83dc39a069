//! Reads a file of scores, which has a row for each bowler's night or for each game.

use std::sync::OnceLock;

use super::score_rows::Nights;
use crate::{
    league::Refusal,
    sheets::{
        options::ReadOptions,
        rows::{Calendar, ImportedRows, ScoresRow},
        source::Source,
        table::{
            columns::{ColumnMeaning, Columns, Headings, PERSON, TEAM, WHEN},
            date_order::{DateColumn, DateOrderClue},
            imported_table::ImportedTable,
            layout::Layout,
            numbered::Numbered,
        },
    },
};

pub const FIGURES: &[Headings] = &[
    (ColumnMeaning::Position, "position pos lineup_position | lineup"),
    (ColumnMeaning::Present, "present | attended"),
    (ColumnMeaning::Absent, "absent | blind is_blind is_absent absentee penalty is_penalty"),
    (ColumnMeaning::AverageOverride, "average_override avg_override"),
    (ColumnMeaning::HandicapOverride, "handicap_override hdcp_override hcp_override"),
    (ColumnMeaning::Average, "| average avg ave avg_before average_before"),
    (ColumnMeaning::Handicap, "| handicap hdcp hcp hdc hcap"),
    (ColumnMeaning::GameNumber, "game_number game_no game_num gm_no | game gm"),
    (
        ColumnMeaning::Score,
        "score | game_score scratch scratch_score final_score total_score pins pinfall marks",
    ),
    (ColumnMeaning::Series, "| series ss scratch_series ser"),
    (ColumnMeaning::Total, "| total totals tot total_pins"),
];

pub static SCORES: Layout = Layout {
    lookup: OnceLock::new(),
    name: "scores",
    needs: "the columns bowler and game1 (or game and score, or one per frame or ball)",
    headings: &[PERSON, TEAM, WHEN, FIGURES],
    numbered: Numbered::Games,
    fits: |columns| columns.has_bowler() && has_scores(columns),
    is_unrecorded: is_only_compared,
};

/// The layout of a file that the user said is one bowler's.
static ONE_BOWLERS_SCORES: Layout = Layout {
    lookup: OnceLock::new(),
    needs: "the column game1 (or game and score, or one per frame or ball)",
    fits: has_scores,
    ..SCORES
};

pub fn layout(options: &ReadOptions) -> &'static Layout {
    if options.sole_bowler.is_some() { &ONE_BOWLERS_SCORES } else { &SCORES }
}

pub fn is_only_compared(columns: &Columns, column: ColumnMeaning) -> bool {
    match column {
        ColumnMeaning::Average | ColumnMeaning::Handicap | ColumnMeaning::Series => true,
        ColumnMeaning::Score | ColumnMeaning::Total | ColumnMeaning::GameNumber => {
            columns.has_any(|it| matches!(it, ColumnMeaning::Game(_)))
        }
        _ => false,
    }
}

pub fn has_scores(columns: &Columns) -> bool {
    columns.has_any(|column| {
        matches!(
            column,
            ColumnMeaning::Game(_) | ColumnMeaning::Frame(_) | ColumnMeaning::Ball(..) | ColumnMeaning::Score
        )
    }) || columns.has(ColumnMeaning::GameNumber) && columns.has(ColumnMeaning::Total)
}

pub fn read_scores(
    source: &Source,
    options: &ReadOptions,
    calendar: &Calendar,
) -> Result<ImportedRows<ScoresRow>, Refusal> {
    let table = ImportedTable::read(source, options, &[layout(options)])?;
    let dates = DateColumn::settle(&table, options, DateOrderClue::Schedule(calendar))?;
    Nights::new(&table, dates, false)?.read_rows()
}
