//! The last standings of the program that a league is leaving.

use super::{
    ReadOptions, Sheet, Source, StandingRow,
    columns::{Column, HIGHS, Layout},
    table::Table,
    values,
};
use crate::league::Refusal;

pub static STANDINGS: Layout = Layout {
    name: "standings",
    needs: "the columns team, won and lost",
    headings: &[
        HIGHS,
        &[
            (Column::Team, "team_name | name team team_no team_number"),
            (Column::Won, "won points_won pts_won | wins win w points pts"),
            (Column::Lost, "lost points_lost pts_lost | losses loss l"),
            (Column::Unearned, "unearned unearned_points"),
            (Column::Pins, "scratch_pins scr_pins | scratch scratch_total scratch_pinfall pins"),
            (
                Column::TotalPins,
                "total_pins | pins_hdcp pins_hcp hdcp_pins handicap_pins pins_with_handicap total_pinfall total",
            ),
        ],
    ],
    has_games: false,
    fits: |columns| [Column::Team, Column::Won, Column::Lost].into_iter().all(|column| columns.has(column)),
};

pub fn read_standings(source: &Source, options: &ReadOptions) -> Result<Sheet<StandingRow>, Refusal> {
    Ok(Table::read(source, options, &[&STANDINGS])?.sheet(|row| {
        let team = row.required(Column::Team, "the team", values::label);
        let [won, lost] = [Column::Won, Column::Lost]
            .map(|column| row.required(column, "a number of points", values::points));
        Some(StandingRow {
            unearned: row.value(Column::Unearned, values::points).unwrap_or_default(),
            scratch_pins: row.value(Column::Pins, values::pins),
            total_pins: row.value(Column::TotalPins, values::pins),
            high_game: row.value(Column::HighGame, values::pins),
            high_series: row.value(Column::HighSeries, values::pins),
            team: team?,
            won: won?.value,
            lost: lost?.value,
        })
    }))
}
