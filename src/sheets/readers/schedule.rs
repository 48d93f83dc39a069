//! Reads a schedule, which says which teams meet in which week.

use std::{collections::BTreeSet, sync::OnceLock};

use chrono::NaiveDate;

use super::schedule_grid::{self, GRID, ImportedMatch, team_or_bye};
use crate::{
    league::{At, Code, Refusal, Week},
    sheets::{
        cells::values,
        lanes,
        options::ReadOptions,
        rows::{ImportedRows, ScheduleRow},
        source::Source,
        table::{
            blocks::Blocks,
            columns::{ColumnMeaning, WHEN},
            date_order::{DateColumn, DateOrderClue},
            imported_table::{ImportedTable, Row},
            layout::Layout,
            left_out::LeftOutReason,
            numbered::Numbered,
        },
    },
};

pub static SCHEDULE: Layout = Layout {
    lookup: OnceLock::new(),
    name: "schedule",
    needs: "the columns week (or date), team_a and team_b",
    headings: &[
        WHEN,
        &[
            (ColumnMeaning::Team, "team_a home home_team odd_lane left_lane | team_1 team_no_1 team team_no"),
            (
                ColumnMeaning::Opponent,
                "team_b away away_team visitor visitors even_lane right_lane | team_2 team_no_2 opponent team team_no vs",
            ),
            (ColumnMeaning::Lanes, "lanes lane_pair | lane pair"),
            (ColumnMeaning::Games, "games | game"),
        ],
    ],
    numbered: Numbered::Nothing,
    is_unrecorded: |_, _| false,
    fits: |columns| {
        columns.has(ColumnMeaning::Team) && columns.has(ColumnMeaning::Opponent) && columns.has_night()
    },
};

/// The furthest that a date can be from the schedule's middle date. A date beyond this may have its year where
/// its day should be.
const LONGEST_SEASON_IN_DAYS: i64 = 3 * 365;

pub static LAYOUTS: [&Layout; 2] = [&SCHEDULE, &GRID];

pub fn read_schedule(source: &Source, options: &ReadOptions) -> Result<ImportedRows<ScheduleRow>, Refusal> {
    let table = ImportedTable::read(source, options, &LAYOUTS)?;
    let is_grid = std::ptr::eq(table.layout(), &GRID);
    let is_a_night = |row: &Row| {
        if is_grid {
            schedule_grid::is_a_night(*row)
        } else {
            row.has(ColumnMeaning::Team) || row.has(ColumnMeaning::Opponent)
        }
    };
    let dates = DateColumn::settle(&table, options, DateOrderClue::LaterWeeksAreLater)?;
    let dated = table.rows().filter(|row| !is_grid || is_a_night(row));
    let nights: BTreeSet<_> =
        dated.filter_map(|row| dates.read(row.text(ColumnMeaning::Date)).ok()).collect();
    let nights = Vec::from_iter(nights);
    let has_weeks = table.columns().has(ColumnMeaning::Week);
    let blocks =
        Blocks::of(&table, |row| row.text(if has_weeks { ColumnMeaning::Week } else { ColumnMeaning::Date }));
    let ImportedRows { rows, problems, warnings } = table.read_rows(|row| {
        let start = blocks.start(row);
        if !is_a_night(&row) {
            if blocks.is_heading(row) {
                row.mark_as_used();
            } else {
                row.leave_out(LeftOutReason::NoTeams);
            }
            return None;
        }
        let dated = if row.has(ColumnMeaning::Date) { row } else { start };
        let date = dates.of(dated).filter(|date| is_in_season(dated, date.value, &nights));
        let week = if has_weeks {
            start.required(ColumnMeaning::Week, "the week", values::week)
        } else if dated.has(ColumnMeaning::Date) {
            date.as_ref().and_then(|date| week_of(date, &nights))
        } else {
            row.lacks(ColumnMeaning::Date, "the date is missing: fill it in")
        };
        let imported_matches =
            if is_grid { schedule_grid::matches_of(row, options) } else { Vec::from_iter(match_of(row)) };
        let week = week?;
        let games = row.at(ColumnMeaning::Games, values::game_range);
        let scheduled = |(teams, lanes)| ScheduleRow {
            week: week.clone(),
            date: date.clone(),
            teams,
            lanes,
            games: games.clone(),
        };
        Some(Vec::from_iter(imported_matches.into_iter().map(scheduled)))
    });
    Ok(ImportedRows { rows: rows.concat(), problems, warnings })
}

/// Returns the matches in a score file from the lanes. The result is empty for any other file, or if the
/// matches can't be read.
pub fn pairings_at_the_lanes(source: &Source) -> Vec<ScheduleRow> {
    if !lanes::is_score_file(source) {
        return Vec::new();
    }
    read_schedule(source, &ReadOptions::default()).map(|imported| imported.rows).unwrap_or_default()
}

fn match_of(row: Row) -> Option<ImportedMatch> {
    let [team, opponent] = [ColumnMeaning::Team, ColumnMeaning::Opponent]
        .map(|column| row.required(column, "a team (or BYE)", team_or_bye));
    let lanes = row.value(ColumnMeaning::Lanes, values::lanes);
    let is_paired = |teams: &[At<String>; 2]| !teams.iter().all(|it| it.value.eq_ignore_ascii_case("tbd"));
    Some((Some([team?, opponent?]).filter(is_paired), lanes))
}

fn is_in_season(row: Row, date: NaiveDate, nights: &[NaiveDate]) -> bool {
    let middle = nights.get(nights.len() / 2).copied().unwrap_or(date);
    let within = (date - middle).num_days().abs() <= LONGEST_SEASON_IN_DAYS;
    if !within {
        let message = format!("this reads as {date}, years away from {middle}: write it as 2026-03-11");
        row.refuse(ColumnMeaning::Date, Code::InvalidValue.because(message));
    }
    within
}

/// Returns a date's week in a schedule that has no week column, where each distinct date is one week.
fn week_of(date: &At<NaiveDate>, nights: &[NaiveDate]) -> Option<At<Week>> {
    let earlier = nights.partition_point(|&night| night < date.value);
    Some(At { value: Week(u16::try_from(earlier + 1).ok()?), place: date.place.clone() })
}
