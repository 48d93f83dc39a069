//! Finds the columns that hold a row's games, and reads a game from them.

use super::frame_columns::FrameColumns;
use crate::{
    league::{Refusal, Score, refusal},
    scoring::System,
    sheets::{
        cells::{game_cell::read_cell, values},
        table::{
            checks::Agreement,
            columns::ColumnMeaning,
            imported_table::{ImportedTable, Row},
            layout::{IGNORE, choose_columns},
        },
    },
};

/// A game, and the score stated for an absence or a vacancy, such as the 130 of `a130`.
type ScoreCell = (Score, Option<i32>);

pub enum GameColumns {
    Night { games: Vec<u8> },
    Game { total: Option<ColumnMeaning>, frames: FrameColumns },
}

impl GameColumns {
    pub fn of(table: &ImportedTable) -> Result<Self, Refusal> {
        let meanings = table.meanings();
        let columns =
            |wanted: fn(&ColumnMeaning) -> bool| Vec::from_iter(meanings.iter().copied().filter(wanted));
        let mut frames = columns(|column| matches!(column, ColumnMeaning::Ball(..)));
        // If there are columns for balls, a frame's column holds the running total, so it is not read.
        if frames.is_empty() {
            frames = columns(|column| matches!(column, ColumnMeaning::Frame(_)));
        }
        let number = |&column: &_| {
            if let ColumnMeaning::Game(number) = column { Some(number) } else { None }
        };
        let games: Vec<_> = meanings.iter().filter_map(number).collect();
        match games.first() {
            None => Ok(Self::Game {
                total: table.first_of([ColumnMeaning::Score, ColumnMeaning::Total]),
                frames: FrameColumns(frames),
            }),
            Some(_) if frames.is_empty() => Ok(Self::Night { games }),
            Some(&first) => {
                let games = table.header().positions(|column| matches!(column, ColumnMeaning::Game(_)));
                let frames = table
                    .header()
                    .positions(|column| matches!(column, ColumnMeaning::Frame(_) | ColumnMeaning::Ball(..)));
                let without =
                    |columns: Vec<usize>| choose_columns(columns.into_iter().map(|index| (index, IGNORE)));
                Err(refusal!(
                    AmbiguousFile,
                    "it has columns for games and for frames",
                    without(frames).purpose("to read the games"),
                    without(games).purpose("to read the frames")
                )
                .at(table.heading(ColumnMeaning::Game(first))))
            }
        }
    }
}

/// Reads the cell for game `number`. A cell that is merged across games applies to each of them, but only if it
/// says absent or vacant.
pub fn game_cell(row: Row, number: u8, system: System) -> Option<ScoreCell> {
    let column = ColumnMeaning::Game(number);
    let index = row.columns().index(column)?;
    let merged = row.line().merged.iter().find(|span| span.contains(&index) && span.start != index);
    let first = if row.has(column) { None } else { merged.and_then(|span| row.columns().at(span.start)) };
    let Some(first @ ColumnMeaning::Game(_)) = first else {
        return row.value(column, |text| read_cell(text, system))?;
    };
    let cell = row.value(first, |text| read_cell(text, system))??;
    if !cell.0.is_an_empty_place() {
        row.refuse(
            first,
            refusal!(AmbiguousFile, "this score is merged across games", "give each game its own cell"),
        );
    }
    Some(cell)
}

/// Reads a row's one game from its balls if the row has them, and otherwise from its total. The total also wins
/// if it marks another kind of game, such as an absence.
pub fn one_game(
    row: Row,
    total: Option<ColumnMeaning>,
    frames: &FrameColumns,
    totals: &mut Agreement,
    system: System,
) -> Option<(ColumnMeaning, ScoreCell)> {
    let typed = total.and_then(|column| Some((column, row.value(column, |text| read_cell(text, system))??)));
    let is_other_kind = typed.as_ref().is_some_and(|(_, (score, _))| score.bowled().is_none());
    if is_other_kind {
        return typed;
    }
    let Some(first) = frames.first_filled(row) else {
        return typed;
    };
    let stated = typed.and_then(|(column, (score, _))| Some((column, score.bowled()?)));
    let score = Score::Balls(frames.game(row, stated.map(|(_, pins)| pins), system)?.into());
    let bowled = score.bowled()?;
    if let Some((column, stated)) = stated {
        let handicap = values::integer(row.text(ColumnMeaning::Handicap));
        totals.note(stated == bowled || handicap == Some(stated - bowled), || {
            (row.place(column), format!("the sheet has {stated}, but the balls add up to {bowled}"))
        });
    }
    Some((first, (score, None)))
}
