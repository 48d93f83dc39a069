//! One game as it is typed in a cell.

use super::{
    grid::is_blank,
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

pub fn ambiguous_ten() -> Refusal {
    refusal!(AmbiguousFile, "a frame of 10 may be a strike, or one pin and a miss", "write X or 1-")
}

pub fn unfinished(game: &Game) -> Refusal {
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
