//! Reads one game that is spread over a column for each frame or each ball.

use crate::{
    league::{Refusal, refuse, warning},
    scoring::{FRAMES, Game, MarksError, System, split_marks},
    sheets::{
        cells::{
            game_cell::{ambiguous_ten, illegal, is_ten_ambiguous, unfinished},
            values::{self, quoted},
        },
        table::{columns::ColumnMeaning, imported_table::Row},
    },
};

/// The columns that one game is spread over, in the order of play.
pub struct FrameColumns(pub Vec<ColumnMeaning>);

impl FrameColumns {
    pub fn first_filled(&self, row: Row) -> Option<ColumnMeaning> {
        self.0.iter().copied().find(|&column| row.has(column))
    }

    /// Reads the row's game. Returns `None` if the cells are all empty, or if one is refused. `total` is the
    /// score that the file states.
    pub fn game(&self, row: Row, total: Option<i32>, system: System) -> Option<Game> {
        let cells = self.0.iter().map(|&column| (column, row.text(column)));
        let cells: Vec<_> = cells.filter(|(_, text)| !text.is_empty()).collect();
        let by_marks = play(&cells, roll_cell, system)?;
        let is_total = |game: &Game| total.is_some() && game.total().map(i32::from) == total;
        if !by_marks.as_ref().is_ok_and(is_total)
            && let Some(Ok(game)) = play(&cells, roll_counts, system)
            && by_marks.as_ref().ok() != Some(&game)
            && (is_total(&game)
                || by_marks.is_err() && cells.iter().all(|(_, text)| counts(text, system).is_some()))
        {
            row.warn(
                None,
                warning!(
                    Assumed,
                    format!("the frames were read as counts of pins, with {} for a strike", system.rack())
                ),
            );
            return Some(game);
        }
        by_marks.map_err(|(column, refusal)| row.refuse(column, refusal)).ok()
    }
}

type RollReader = fn(&mut Game, ColumnMeaning, &str) -> Result<(), Refusal>;

/// Rolls the cells into a game. Returns `None` if there are no cells.
fn play(
    cells: &[(ColumnMeaning, &str)],
    roll: RollReader,
    system: System,
) -> Option<Result<Game, (ColumnMeaning, Refusal)>> {
    let (&(last, _), mut game) = (cells.last()?, Game::under(system));
    let rolled = cells
        .iter()
        .try_for_each(|&(column, text)| roll(&mut game, column, text).map_err(|why| (column, why)));
    Some(rolled.and_then(|()| if game.is_complete() { Ok(game) } else { Err((last, unfinished(&game))) }))
}

/// Splits a frame that is written as counts of pins, such as `10`, `7 / 3` or `10,8,1`, into its balls.
fn counts(text: &str, system: System) -> Option<Vec<&str>> {
    let balls: Vec<_> = text.split([' ', '/', ',', '-', '|', '+']).filter(|ball| !ball.is_empty()).collect();
    let are_pins = balls.iter().all(|ball| ball.parse::<u8>().is_ok_and(|pins| pins <= system.rack()));
    let is_a_strike = text.parse() == Ok(system.rack());
    if are_pins && (balls.len() > 1 || is_a_strike) { Some(balls) } else { None }
}

fn roll_counts(game: &mut Game, column: ColumnMeaning, text: &str) -> Result<(), Refusal> {
    match (column, counts(text, game.system())) {
        (ColumnMeaning::Frame(frame), Some(balls)) => {
            balls.into_iter().try_for_each(|ball| roll_in(game, frame, ball))
        }
        _ => roll_cell(game, column, text),
    }
}

fn roll_cell(game: &mut Game, column: ColumnMeaning, text: &str) -> Result<(), Refusal> {
    match column {
        ColumnMeaning::Frame(_) if text == "10" && is_ten_ambiguous(game.system()) => Err(ambiguous_ten()),
        ColumnMeaning::Frame(frame) => {
            split_marks(text, game.system()).try_for_each(|(mark, _)| roll_in(game, frame, mark))
        }
        ColumnMeaning::Ball(frame, ball) => {
            let mark = values::without_zero_decimals(text);
            let turn = game.next_turn().filter(|turn| turn.frame <= frame);
            // Some files fill the box of a ball that was never due, and some draw a strike in the second box.
            if turn.is_none() && (mark == "0" || values::is_nothing(mark)) {
                return Ok(());
            }
            if turn.is_some_and(|turn| turn.frame == frame && turn.ball < ball)
                && (frame == FRAMES || !mark.eq_ignore_ascii_case("x"))
            {
                refuse!(
                    IllegalBall,
                    "frame {frame} lacks the ball before this one",
                    "write 0 or - for a miss"
                );
            }
            roll_in(game, frame, mark)
        }
        _ => Ok(()),
    }
}

fn roll_in(game: &mut Game, frame: u8, mark: &str) -> Result<(), Refusal> {
    match game.next_turn() {
        Some(turn) if turn.frame > frame => {
            refuse!(IllegalBall, format!("frame {frame} is over before {}", quoted(mark)), "remove it")
        }
        Some(turn) if turn.frame < frame && turn.ball == 1 => {
            refuse!(IllegalBall, format!("frame {} is empty", turn.frame), "fill it in")
        }
        Some(turn) if turn.frame < frame => Err(illegal(MarksError::short(turn))),
        _ => game.roll_mark(mark).map(drop).map_err(illegal),
    }
}
