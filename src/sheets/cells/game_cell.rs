//! Parses one game as it is typed in a cell.

use super::values::{self, quoted};
use crate::{
    league::{Code, Refusal, Score, refusal, refuse},
    scoring::{Game, MarksError, System, split_marks},
    sheets::formats::lines::is_blank,
};

/// The fewest characters in the marks of a whole game. A perfect game has the fewest.
const SHORTEST_MARKS: usize = 11;

/// Parses a game cell, or returns `None` if it is empty. The number is the score stated for an absence or a
/// vacancy, such as the 130 of `a130`.
pub fn read_cell(text: &str, system: System) -> Result<Option<(Score, Option<i32>)>, Refusal> {
    let text = text.trim_matches(is_blank);
    if values::is_nothing(text) {
        return Ok(None);
    }
    let (score, stated) = match total_or_kind(text, system)? {
        Some(cell) => cell,
        None => (Score::Balls(whole_game(text, system)?.into()), None),
    };
    score.check(system)?;
    Ok(Some((score, stated)))
}

fn total_or_kind(text: &str, system: System) -> Result<Option<(Score, Option<i32>)>, Refusal> {
    if text.len() < SHORTEST_MARKS
        && !text.contains(' ')
        && let Some(pins) = values::integer(text)
    {
        return Ok(Some((Score::Bowled(pins), None)));
    }
    let number = text.trim_matches(char::is_alphabetic);
    let word = text.strip_suffix(number).or(text.strip_prefix(number)).unwrap_or_default().to_lowercase();
    let figure = number.trim_matches([' ', '.', '(', ')']);
    let stated = || {
        if figure.is_empty() { Ok(None) } else { values::game_total(figure, system).map(Some) }
    };
    let pins = || match values::integer(figure) {
        Some(pins) => Ok(pins),
        None => {
            Err(refusal!(InvalidValue, format!("{} lacks its score", quoted(text)), "write it as {word}73"))
        }
    };
    Ok(Some(match word.as_str() {
        // A five-pin game may begin with aces.
        "a" if system.has_weighted_pins() && text.len() >= SHORTEST_MARKS => return Ok(None),
        "a" | "ab" | "abs" | "absent" | "b" | "bl" | "blind" => (Score::Absent, stated()?),
        "e" | "exc" | "excused" => (Score::Excused, stated()?),
        "v" | "vac" | "vacant" | "vacancy" => (Score::Vacant, stated()?),
        "i" => (Score::Partial(pins()?), None),
        "p" => (Score::Pacer(pins()?), None),
        "x" if text.ends_with(number) && number.len() <= 4 && number.parse::<u16>().is_ok() => {
            (Score::Extra(pins()?), None)
        }
        _ => return Ok(None),
    }))
}

fn whole_game(text: &str, system: System) -> Result<Game, Refusal> {
    let has_ten = text.split([' ', ',', '|']).any(|frame| frame == "10");
    if has_ten && is_ten_ambiguous(system) && !text.contains(['X', 'x']) {
        return Err(ambiguous_ten());
    }
    if let Some(refusal) = mistyped_total(text, system) {
        return Err(refusal);
    }
    let has_marks = text.len() >= SHORTEST_MARKS || text.contains(['X', 'x', '/', ' ']);
    match Game::read(system, text) {
        Ok(game) if game.is_complete() => Ok(game),
        Ok(game) if has_marks => Err(unfinished(&game)),
        Err(error)
            if has_marks && split_marks(text, system).take(2).all(|(mark, _)| is_mark(mark, system)) =>
        {
            Err(illegal(error))
        }
        _ => refuse!(
            InvalidValue,
            format!("{} is not a score", quoted(text)),
            "type the game's total, such as 187",
            "type a for absent or v for vacant"
        ),
    }
}

/// Names what is wrong with a cell that is nearly a total. Such a cell would otherwise be taken for the marks
/// of a game's first frames.
fn mistyped_total(text: &str, system: System) -> Option<Refusal> {
    let total =
        |digits: &str| digits.parse::<i32>().ok().filter(|pins| (10..=system.perfect()).contains(pins));
    let shown = quoted(text);
    let is_three_digits = |part: &str| part.len() == 3 && total(part).is_some();
    let parts: Vec<_> = text.split([' ', '-', ',', '/', ';']).filter(|part| !part.is_empty()).collect();
    if (2..=6).contains(&parts.len()) && parts.iter().all(|part| is_three_digits(part)) {
        return Some(refusal!(
            InvalidValue,
            "{shown} has more than one score",
            "give each game its own place"
        ));
    }
    if text.len() >= SHORTEST_MARKS {
        return None;
    }
    let words: Vec<_> = text.split_whitespace().collect();
    if let Some(pins) = total(&words.concat()) {
        return Some(refusal!(
            InvalidValue,
            "{shown} has a space in it",
            "if it means {pins}, take the space out"
        ));
    }
    if words.len() > 1 && words.iter().all(|word| total(word).is_some()) {
        return Some(refusal!(
            InvalidValue,
            "{shown} has more than one score",
            "give each game its own place"
        ));
    }
    if let Some(pins) = total(&text.replace(['o', 'O'], "0")) {
        return Some(refusal!(
            InvalidValue,
            "{shown} has the letter O in it",
            "if it means {pins}, type a zero"
        ));
    }
    if text.contains('.') && text.parse::<f64>().is_ok() {
        return Some(refusal!(
            InvalidValue,
            "{shown} is not a whole number",
            "type the game's total, such as 187"
        ));
    }
    let number = text.trim_start_matches(char::is_alphabetic);
    let letters = text.strip_suffix(number)?;
    let pins = total(number)?;
    // A strike, a foul or a five-pin letter may begin a game's marks.
    if letters.is_empty() || is_mark(letters, system) {
        return None;
    }
    Some(refusal!(
        InvalidValue,
        format!("{} before a score means nothing", quoted(letters)),
        "type {pins} alone",
        "type p{pins} for a pacer, i{pins} for a game that wasn't finished, or x{pins} for an extra game"
    ))
}

fn is_mark(mark: &str, system: System) -> bool {
    !Game::under(system).roll_mark(mark).is_err_and(|error| error.is_not_a_ball())
}

/// Returns whether `10` could mean either one ball of ten pins or a whole frame of two balls.
pub fn is_ten_ambiguous(system: System) -> bool {
    Game::read(system, "10").is_ok_and(|game| game.frames()[0].score() == Some(1))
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
