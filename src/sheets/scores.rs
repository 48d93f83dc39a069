//! A scores sheet: a row per bowler per night, or per game.

use std::collections::HashMap;

use super::{
    At, Calendar, GameCell, ReadOptions, ScoresRow, Sheet, Source, Stated,
    blocks::Blocks,
    cell::{Spread, read_cell},
    columns::{Column, Columns, Headings, Layout, PERSON, TEAM, WHEN},
    dates::{Clue, Dates},
    table::{Row, Table},
    values,
};
use crate::league::{Input, Refusal, Score, refusal, warning};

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
    has_games: true,
    fits: |columns| columns.has_bowler() && has_scores(columns),
};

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
    let mut nights = Nights::new(&table, dates, false)?;
    Ok(table.sheet(|row| nights.read(row)))
}

/// Where a row keeps its games.
enum Form {
    Night { games: Vec<u8> },
    Game { total: Option<Column>, spread: Spread },
}

impl Form {
    fn of(table: &Table) -> Result<Self, Refusal> {
        let columns = |wanted: fn(&Column) -> bool| {
            Vec::from_iter(table.columns().iter().filter(|(column, _)| wanted(column)))
        };
        let mut spread = columns(|column| matches!(column, Column::Ball(..)));
        // Beside balls, a frame's column has its running total.
        if spread.is_empty() {
            spread = columns(|column| matches!(column, Column::Frame(_)));
        }
        let number = |(column, _)| if let Column::Game(number) = column { Some(number) } else { None };
        let games: Vec<_> = table.columns().iter().filter_map(number).collect();
        match games.first() {
            None => Ok(Self::Game {
                total: table.first_of([Column::Score, Column::Total]),
                spread: Spread(spread),
            }),
            Some(_) if spread.is_empty() => Ok(Self::Night { games }),
            Some(&first) => {
                let leave_out = Input::Column.give("\"HEADER=ignore\"").purpose("to leave one kind out");
                Err(refusal!(AmbiguousFile, "it has columns for games and for frames", leave_out)
                    .at(table.heading(Column::Game(first))))
            }
        }
    }
}

/// Reads rows of scores, of this season or of past ones.
pub struct Nights<'a> {
    table: &'a Table,
    form: Form,
    dates: Dates,
    team: Column,
    nights: Blocks<'a>,
    /// Whether a block's date stands for it all. A date on only some rows is that of a pre-bowl.
    nights_are_dated: bool,
    has_weeks: bool,
    is_history: bool,
    teams: Blocks<'a>,
    bowlers: Blocks<'a>,
    rows_so_far: HashMap<[&'a str; 6], u8>,
}

impl<'a> Nights<'a> {
    pub fn new(table: &'a Table, dates: Dates, is_history: bool) -> Result<Self, Refusal> {
        let form = Form::of(table)?;
        let has_weeks = table.rows().any(|row| row.has(Column::Week));
        let team = table.first_of([Column::Team, Column::TeamNumber]).unwrap_or(Column::Team);
        let nights = Blocks::of(table, |row| row.text(if has_weeks { Column::Week } else { Column::Date }));
        let bowlers_have_blocks = is_history || matches!(form, Form::Game { .. });
        let name =
            table.first_of([Column::Bowler, Column::First, Column::Last]).filter(|_| bowlers_have_blocks);
        Ok(Self {
            nights_are_dated: table.rows().all(|row| row.has(Column::Date) || !row.has(Column::Week)),
            teams: Blocks::of(table, |row| row.text(team)),
            bowlers: Blocks::of(table, |row| name.map_or("", |name| row.text(name))),
            rows_so_far: HashMap::new(),
            table,
            form,
            dates,
            team,
            nights,
            has_weeks,
            is_history,
        })
    }

    pub fn read(&mut self, row: Row<'a>) -> Option<ScoresRow> {
        let night = self.nights.start(row);
        let dated = if row.has(Column::Date) || !self.nights_are_dated { row } else { night };
        let block = if row.has_bowler() { row } else { self.bowlers.start(row) };
        let count = self.count_row(night, block);
        let games = self.games(row, count);
        let is_vacant = !games.is_empty() && games.iter().all(|game| game.value.score == Score::Vacant);
        let named = if is_vacant { row } else { block };
        let has_names = self.table.columns().has_bowler();
        if games.is_empty() && !row.has_bowler() {
            let is_heading = self.nights.is_heading(row) || self.teams.is_heading(row);
            if !is_heading && row.line().filled().count() == 1 {
                row.warn(None, warning!(LeftOut, "left out, as it has no bowler and no game"));
            }
            return None;
        }
        if self.has_weeks && !night.has(Column::Week) && !dated.has(Column::Date) {
            row.lacks::<()>(Column::Week, "the week is missing: fill it in");
        }
        Some(ScoresRow {
            place: row.place(None),
            season: row.value(Column::Season, values::label),
            week: night.at(Column::Week, values::week),
            date: self.dates.of(dated),
            team: self.teams.start(row).at(self.team, values::label),
            bowler: if is_vacant || !has_names { named.bowler() } else { named.required_bowler() },
            member_id: named.value(Column::MemberId, values::member_id).flatten(),
            position: row.at(Column::Position, values::position),
            average_override: row.at(Column::AverageOverride, values::average),
            handicap_override: row.at(Column::HandicapOverride, values::handicap),
            stated: self.stated(row),
            games,
        })
    }

    fn games(&self, row: Row, count: u8) -> Vec<At<GameCell>> {
        let cell = |column, number, (score, stated)| At {
            value: GameCell { number, score, stated },
            place: row.place(column),
        };
        match &self.form {
            Form::Night { games } => {
                let game = |&number| {
                    Some(cell(Column::Game(number), number, row.value(Column::Game(number), read_cell)??))
                };
                games.iter().filter_map(game).collect()
            }
            Form::Game { total, spread } => {
                Vec::from_iter(one_game(row, *total, spread).and_then(|(column, game)| {
                    let number = match self.table.columns().has(Column::GameNumber) {
                        true => {
                            row.required(Column::GameNumber, "the game's number", values::game_number)?.value
                        }
                        false => count,
                    };
                    Some(cell(column, number, game))
                }))
            }
        }
    }

    /// Which of the bowler's rows that night this one is. It numbers the games where no column does.
    fn count_row(&mut self, night: Row<'a>, named: Row<'a>) -> u8 {
        // A history can have the same week in many seasons.
        let [season, week, date] = [Column::Season, Column::Week, Column::Date].map(|when| night.text(when));
        let [name, first, last] = [Column::Bowler, Column::First, Column::Last].map(|part| named.text(part));
        let team = self.teams.start(named).text(self.team);
        let count = self
            .rows_so_far
            .entry([
                season,
                if week.is_empty() || (self.is_history && !date.is_empty()) { date } else { week },
                team,
                name,
                first,
                last,
            ])
            .or_default();
        *count = count.saturating_add(1);
        *count
    }

    /// These are only compared, so one that can't be read stops nothing.
    fn stated(&self, row: Row) -> Stated {
        let figure = |column, read: fn(&str) -> Option<i32>| {
            let text = Some(row.text(column)).filter(|text| !values::is_nothing(text))?;
            let value = read(text);
            if value.is_none() {
                row.warn(
                    column,
                    warning!(
                        LeftOut,
                        format!("{} is not a number, so it was not compared", values::quoted(text))
                    ),
                );
            }
            Some(At { value: value?, place: row.place(column) })
        };
        let series = match self.form {
            Form::Night { .. } => self.table.first_of([Column::Series, Column::Score, Column::Total]),
            Form::Game { .. } => None,
        };
        Stated {
            average: figure(Column::Average, |text| values::average(text).ok()),
            handicap: figure(Column::Handicap, values::integer),
            series: series.and_then(|column| figure(column, values::integer)),
        }
    }
}

/// From its balls where the row has them, unless its total says that it is another kind of game.
fn one_game(row: Row, total: Option<Column>, spread: &Spread) -> Option<(Column, (Score, Option<i32>))> {
    let typed = total.and_then(|column| Some((column, row.value(column, read_cell)??)));
    let is_other_kind = typed.as_ref().is_some_and(|(_, (score, _))| score.bowled().is_none());
    let Some(first) = spread.first_filled(row).filter(|_| !is_other_kind) else { return typed };
    let score = Score::Balls(spread.game(row)?);
    let bowled = score.bowled()?;
    match typed {
        Some((column, (stated, _))) if stated.bowled() != Some(bowled) => {
            row.warn(
                column,
                warning!(
                    DiffersFromSheet,
                    "the sheet has {stated}, but the balls add up to {bowled}, which is used"
                ),
            );
        }
        None if bowled == 0 => {
            row.warn(first, warning!(LikelySlip, "this is a game of 0", "for no game, leave its cells empty"))
        }
        _ => {}
    }
    Some((first, (score, None)))
}
