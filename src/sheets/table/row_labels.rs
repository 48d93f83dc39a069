//! The words that hint that a line is not data. They matter where arithmetic can't tell, as for a row of handicaps.

use super::{
    columns::{ColumnMeaning, key},
    header::Header,
};
use crate::sheets::{cells::values::words, formats::lines::FileLine};

/// The words that label a summary, and are in nobody's name.
const SUMMARY: [&str; 9] =
    ["total", "totals", "subtotal", "summary", "average", "averages", "avg", "handicap", "hdcp"];
/// The words that label a summary, and may also be part of a name.
const ALSO_IN_NAMES: [&str; 6] = ["sum", "scratch", "pins", "pinfall", "points", "pts"];
const EXTREMES: [&str; 8] = ["high", "highest", "low", "lowest", "best", "mean", "max", "min"];
const QUALIFIERS: [&str; 7] = ["grand", "sub", "team", "league", "season", "game", "won"];
const DIVISIONS: [&str; 4] = ["division", "div", "conference", "flight"];

fn is_among(word: &str, lists: &[&[&str]]) -> bool {
    lists.iter().any(|list| list.contains(&word))
}

/// Returns whether a text has nothing but a summary's words, as `Team Total` has and `Total Chaos` has not.
pub fn is_only_a_label(text: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| is_among(word, &[&SUMMARY, &ALSO_IN_NAMES]))
        && words.iter().all(|word| is_among(word, &[&SUMMARY, &ALSO_IN_NAMES, &QUALIFIERS]))
}

/// Returns whether a text has a summary's word and is not written like a name. `Owls Total` and `Average per game`
/// are labels, and `Average Joe` is not.
pub fn reads_as_a_label(text: &str) -> bool {
    words(text).last().is_some_and(|last| is_among(last, &[&SUMMARY])) || is_a_summary_phrase(text)
}

/// Returns whether a text has a summary's word, and has a colon or a later word that is not capitalized.
pub fn is_a_summary_phrase(text: &str) -> bool {
    let is_a_phrase =
        text.contains(':') || text.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase));
    is_a_phrase && words(text).iter().any(|word| is_among(word, &[&SUMMARY]))
}

pub fn has_a_summary_word(text: &str) -> bool {
    words(text).iter().any(|word| is_among(word, &[&SUMMARY, &ALSO_IN_NAMES, &EXTREMES]))
}

/// Returns whether a line is only a rule, as drawn under a header or around a table that was copied from a
/// message.
pub fn is_ruled(line: &FileLine) -> bool {
    line.filled().all(|(_, text)| text.chars().all(|c| "-–—_=~*`+|: ".contains(c)))
}

/// Returns whether a line is only a division's heading, such as `Division 2` or `East Division`. An unnumbered
/// one that could head a team's bowlers is kept, because it may be a team.
pub fn is_division(header: &Header, line: &FileLine, next: Option<&FileLine>) -> bool {
    let Some((index, text)) = header.lone(line) else {
        return false;
    };
    let words = words(text);
    let is_the_word = |word: Option<&String>| word.is_some_and(|word| is_among(word, &[&DIVISIONS]));
    let could_be_a_team = header.columns().has_bowler()
        && header.columns().index(ColumnMeaning::Team).is_none_or(|team| team == index)
        && next.is_some_and(|next| header.lone(next).is_none());
    let is_numbered =
        is_the_word(words.first()) && text.split_whitespace().nth(1).is_none_or(|word| key(word).len() <= 2);
    is_numbered || !could_be_a_team && (is_the_word(words.first()) || is_the_word(words.last()))
}

/// Returns whether a line is a note: several words alone in one cell, where a row of data would need more cells.
pub fn is_note(line: &FileLine, name_columns: &[usize]) -> bool {
    let Some((index, text)) = line.lone() else {
        return false;
    };
    let could_be_a_name = name_columns.contains(&index) && !text.contains([':', '©']);
    !could_be_a_name && text.contains(' ') && text.contains(char::is_alphabetic)
}
