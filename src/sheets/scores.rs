//! Reads a file of scores, which has a row for each bowler's night or for each game.

use super::{
    Calendar, ReadOptions, ScoresRow, Sheet, Source,
    columns::{Column, Columns, Headings, PERSON, TEAM, WHEN},
    dates::{Clue, Dates},
    layout::Layout,
    nights::Nights,
    numbered::Numbered,
    table::Table,
};
use crate::league::Refusal;

pub const FIGURES: &[Headings] = &[
    (Column::Position, "position pos lineup_position | lineup"),
    (Column::AverageOverride, "average_override avg_override"),
    (Column::HandicapOverride, "handicap_override hdcp_override hcp_override"),
    (Column::Average, "| average avg ave avg_before average_before"),
    (Column::Handicap, "| handicap hdcp hcp hdc hcap"),
    (Column::GameNumber, "game_number game_no game_num gm_no | game gm"),
    (Column::Score, "score | game_score scratch scratch_score final_score total_score pins pinfall marks"),
    (Column::Series, "| series ss scratch_series ser"),
    (Column::Total, "| total totals tot total_pins"),
];

pub static SCORES: Layout = Layout {
    name: "scores",
    needs: "the columns bowler and game1 (or game and score, or one per frame or ball)",
    headings: &[PERSON, TEAM, WHEN, FIGURES],
    numbered: Numbered::Games,
    fits: |columns| columns.has_bowler() && has_scores(columns),
    is_spare: is_only_compared,
};

pub fn is_only_compared(columns: &Columns, column: Column) -> bool {
    match column {
        Column::Average | Column::Handicap | Column::Series => true,
        Column::Score | Column::Total | Column::GameNumber => {
            columns.has_any(|it| matches!(it, Column::Game(_)))
        }
        _ => false,
    }
}

pub fn has_scores(columns: &Columns) -> bool {
    columns.has_any(|column| {
        matches!(column, Column::Game(_) | Column::Frame(_) | Column::Ball(..) | Column::Score)
    }) || columns.has(Column::GameNumber) && columns.has(Column::Total)
}

pub fn read_scores(
    source: &Source,
    options: &ReadOptions,
    calendar: &Calendar,
) -> Result<Sheet<ScoresRow>, Refusal> {
    let table = Table::read(source, options, &[&SCORES])?;
    let dates = Dates::settle(&table, options, Clue::Schedule(calendar))?;
    Nights::new(&table, dates, false)?.sheet()
}
