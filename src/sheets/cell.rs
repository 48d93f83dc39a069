//! One game as it is typed: in a cell, or over a column per frame or per ball.

use super::{
    columns::Column,
    grid::is_blank,
    table::Row,
    values::{self, quoted},
};
use crate::{
    league::{Code, Refusal, Score, refusal, refuse},
    scoring::{Game, MarksError, split_marks},
};

/// The marks of a perfect game are the shortest.
const SHORTEST_MARKS: usize = 11;

/// A game cell, or `None` where it is empty. The number is the 130 of `a130`.
pub fn read_cell(text: &str) -> Result<Option<(Score, Option<i32>)>, Refusal> {
    let text = text.trim_matches(is_blank);
    if values::is_nothing(text) {
        return Ok(None);
    }
    let (score, stated) = match total_or_kind(text)? {
        Some(cell) => cell,
        None => (Score::Balls(whole_game(text)?), None),
    };
    score.check()?;
    Ok(Some((score, stated)))
}

fn total_or_kind(text: &str) -> Result<Option<(Score, Option<i32>)>, Refusal> {
    if text.len() < SHORTEST_MARKS
        && let Some(pins) = values::integer(text)
    {
        return Ok(Some((Score::Bowled(pins), None)));
    }
    let number = text.trim_matches(char::is_alphabetic);
    let word = text.strip_suffix(number).or(text.strip_prefix(number)).unwrap_or_default().to_lowercase();
    let figure = number.trim_matches([' ', '.', '(', ')']);
    let stated = || (!figure.is_empty()).then(|| values::game_total(figure)).transpose();
    let pins = || match values::integer(figure) {
        Some(pins) => Ok(pins),
        None => {
            Err(refusal!(InvalidValue, format!("{} lacks its score", quoted(text)), "write it as {word}73"))
        }
    };
    Ok(Some(match word.as_str() {
        "a" | "ab" | "abs" | "absent" | "b" | "bl" | "blind" => (Score::Absent, stated()?),
        "v" | "vac" | "vacant" | "vacancy" => (Score::Vacant, stated()?),
        "i" => (Score::Partial(pins()?), None),
        "p" => (Score::Pacer(pins()?), None),
        "x" if text.ends_with(number) && number.len() <= 4 && number.parse::<u16>().is_ok() => {
            (Score::Extra(pins()?), None)
        }
        _ => return Ok(None),
    }))
}

fn whole_game(text: &str) -> Result<Game, Refusal> {
    let has_ten = text.split([' ', ',', '|']).any(|frame| frame == "10");
    if has_ten && !text.contains(['X', 'x']) {
        return Err(ambiguous_ten());
    }
    let has_marks = text.len() >= SHORTEST_MARKS || text.contains(['X', 'x', '/', ' ']);
    match text.parse::<Game>() {
        Ok(game) if game.is_complete() => Ok(game),
        Ok(game) if has_marks => Err(unfinished(&game)),
        Err(error) if has_marks && split_marks(text).take(2).all(|(mark, _)| is_mark(mark)) => {
            Err(illegal(error))
        }
        _ => refuse!(
            InvalidValue,
            format!("{} is not a score", quoted(text)),
            "give a total (187), a (absent), v (vacant), i73, p187, x187, or a game's marks"
        ),
    }
}

fn is_mark(mark: &str) -> bool {
    !matches!(Game::new().roll_mark(mark), Err(MarksError::NotABall(_)))
}

fn ambiguous_ten() -> Refusal {
    refusal!(AmbiguousFile, "a frame of 10 may be a strike, or one pin and a miss", "write X or 1-")
}

fn unfinished(game: &Game) -> Refusal {
    let next = game.next_turn().map(|turn| format!(" before frame {}, ball {}", turn.frame, turn.ball));
    refusal!(
        UnfinishedGame,
        format!("the marks stop{}", next.unwrap_or_default()),
        "give the whole game, or its total"
    )
}

pub fn illegal(error: MarksError) -> Refusal {
    Code::IllegalBall.because(error)
}

/// The columns that one game is spread over, with their places, in the order of play.
pub struct Spread(pub Vec<(Column, usize)>);

impl Spread {
    pub fn first_filled(&self, row: Row) -> Option<Column> {
        self.0.iter().find(|&&(_, index)| !row.line().cell(index).is_empty()).map(|&(column, _)| column)
    }

    /// `None` where the cells are all empty, or one is refused.
    pub fn game(&self, row: Row) -> Option<Game> {
        let cells = self.0.iter().map(|&(column, index)| (column, row.line().cell(index)));
        let mut game = Game::new();
        let mut last = None;
        for (column, text) in cells.filter(|(_, text)| !text.is_empty()) {
            roll_cell(&mut game, column, text).map_err(|refusal| row.refuse(column, refusal)).ok()?;
            last = Some(column);
        }
        if !game.is_complete() {
            row.refuse(last?, unfinished(&game));
            return None;
        }
        Some(game)
    }
}

fn roll_cell(game: &mut Game, column: Column, text: &str) -> Result<(), Refusal> {
    match column {
        Column::Frame(_) if text == "10" => Err(ambiguous_ten()),
        Column::Frame(frame) => split_marks(text).try_for_each(|(mark, _)| roll_in(game, frame, mark)),
        Column::Ball(frame, ball) => {
            let mark = values::without_zero_decimals(text);
            let turn = game.next_turn().filter(|turn| turn.frame <= frame);
            // Sheets fill the box of a ball that was never due, and draw a strike in the second box.
            if turn.is_none() && (mark == "0" || values::is_nothing(mark)) {
                return Ok(());
            }
            if turn.is_some_and(|turn| turn.frame == frame && turn.ball < ball)
                && (frame == 10 || !mark.eq_ignore_ascii_case("x"))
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
        Some(turn) if turn.frame < frame => Err(illegal(MarksError::ShortFrame(turn.frame))),
        _ => game.roll_mark(mark).map(drop).map_err(illegal),
    }
}
