//! Headings that carry a number: games, frames, balls and lanes.

use super::columns::{ColumnMeaning, key};
use crate::sheets::cells::values;

/// The numbered headings that a kind of file can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbered {
    Nothing,
    Games,
    Lanes,
}

/// Parses a heading such as `game1`, `1st game`, `frame 10` or `f10_t3`.
pub fn game_or_frame(key: &str) -> Option<ColumnMeaning> {
    let (word, number, rest) = split_number(key)?;
    match (word, rest) {
        ("g" | "gm" | "game" | "gameno" | "gmno" | "score", "" | "score" | "scratch")
        | ("", "score" | "scratch" | "stgame" | "ndgame" | "rdgame" | "thgame") => {
            Some(ColumnMeaning::Game(number))
        }
        ("f" | "fr" | "frame", "") if number <= 10 => Some(ColumnMeaning::Frame(number)),
        ("f" | "fr" | "frame", _) if number <= 10 => match split_number(rest)? {
            ("t" | "b" | "r" | "throw" | "ball" | "roll" | "shot", ball @ ..=3, "") => {
                Some(ColumnMeaning::Ball(number, ball))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Parses a heading such as `7-8`, `Lanes 7 & 8`, `Lane 7` or `Match 2`.
pub fn lanes_or_match(heading: &str) -> Option<ColumnMeaning> {
    if let Some(first) = values::lane_pair(heading) {
        return Some(ColumnMeaning::Pair(first));
    }
    match split_number(&key(heading))? {
        ("match", number, "") => Some(ColumnMeaning::Match(number)),
        ("lane" | "ln", number, "") => Some(ColumnMeaning::Lane(number)),
        _ => None,
    }
}

/// Parses a heading that is only a number, such as `2`, `-2-` or `2nd`.
pub fn bare(key: &str) -> Option<u8> {
    match split_number(key)? {
        ("", number, "" | "st" | "nd" | "rd" | "th") => Some(number),
        _ => None,
    }
}

/// Returns a line's bare numbers with their positions, if the numbers are consecutive. Otherwise they are data,
/// and the result is empty.
pub fn run<'a>(keys: impl Iterator<Item = (usize, &'a str)>) -> Vec<(usize, u8)> {
    let numbers: Vec<_> = keys.filter_map(|(index, key)| Some((index, bare(key)?))).collect();
    let mut distinct: Vec<_> = numbers.iter().map(|&(_, number)| number).collect();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.windows(2).all(|pair| pair[0] + 1 == pair[1]) { numbers } else { Vec::new() }
}

/// Parses a heading that starts with a week, such as `Week 3` or `Wk3 Gm1`. Returns the week and the rest.
pub fn week(key: &str) -> Option<(u8, &str)> {
    match split_number(key)? {
        ("week" | "wk" | "w", number, rest) => Some((number, rest)),
        _ => None,
    }
}

/// Splits a heading at its first number.
pub fn split_number(key: &str) -> Option<(&str, u8, &str)> {
    let (word, rest) = key.split_at(key.find(|c: char| c.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((word, digits.parse().ok().filter(|number| (1..100).contains(number))?, rest))
}
