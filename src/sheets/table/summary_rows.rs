//! Removes the lines under a header that are not data: summaries, division headings, notes, and the header
//! repeated on each page.

use super::{
    columns::{self, ColumnMeaning, key},
    header::Header,
};
use crate::sheets::{cells::values, formats::lines::FileLine};

/// A summary's label has one of these words, and any other words in it are from [`BESIDE`].
const SUMS: &str =
    "total totals sum subtotal subtotals grandtotal teamtotal summary handicap hdcp average averages avg";
const BESIDE: &str = "sub grand team league season overall scratch pins per game games series night week weekly \
    with w for of all the to date";
/// These words also label a summary, but only in a column that can't hold a name.
const BESTS: &str = "high highs highest low lowest best mean max min count";
/// These words label a team's sums under its bowlers, but could also be the name of a team.
const TEAM_SUMS: &str = "scratch pins pinfall points pts won";
const DIVISIONS: &str = "division div conference flight";
/// The most rows that a team's row of sums can add up.
const LONGEST_BLOCK: usize = 12;
/// How many pins a row of averages may be from the true mean. Programs differ on whether a column's mean counts
/// blind scores.
const NEAR_THE_MEAN: i64 = 5;

/// Removes the lines that are not data. Returns those that were removed on weaker evidence than a label, each
/// with what it was taken for.
pub fn remove(header: &Header, lines: &mut Vec<FileLine>) -> Vec<(usize, &'static str)> {
    let names: Vec<_> = name_columns(header).collect();
    let mut guessed = Vec::new();
    let mut rest = std::mem::take(lines).into_iter().peekable();
    while let Some(line) = rest.next() {
        if repeats(&header.line, &line) || is_division(header, &line, rest.peek()) {
            continue;
        }
        if !names.is_empty() && is_ruled(&line) {
            guessed.push((line.number, "a ruled line"));
            continue;
        }
        if is_labeled(header, &line, &names) {
            if could_head_a_team(header, &line, rest.peek()) {
                guessed.push((line.number, "the label of a summary, and not a team"));
            }
            continue;
        }
        let is_nameless = names.iter().all(|&index| line.cell(index).is_empty());
        if is_nameless && (is_labeled_aside(header, &line) || sums_its_block(header, lines, &line)) {
            guessed.push((line.number, "a row of totals"));
        } else {
            lines.push(line);
        }
    }
    while let Some(note) = lines.pop_if(|line| is_note(header, line)) {
        guessed.push((note.number, "a note under the table"));
    }
    if let [rows @ .., last] = lines.as_slice()
        && names.iter().all(|&index| last.cell(index).is_empty())
        && is_sum_of(rows, last.filled())
    {
        guessed.extend(lines.pop().map(|line| (line.number, "a row of totals")));
    }
    if let [rows @ .., last] = lines.as_slice()
        && names.iter().all(|&index| last.cell(index).is_empty())
        && averages_its_games(header, rows, last)
    {
        guessed.extend(lines.pop().map(|line| (line.number, "a row of averages")));
    }
    guessed.sort_unstable();
    guessed
}

/// Returns the columns that say whom a row is about: those of the bowler's name, or else those of the teams.
fn name_columns(header: &Header) -> impl Iterator<Item = usize> {
    let wanted: &[_] = if header.columns.has_bowler() {
        &[ColumnMeaning::Bowler, ColumnMeaning::First, ColumnMeaning::Last]
    } else if header.columns.has_any(is_game) || header.columns.has(ColumnMeaning::Score) {
        &[]
    } else {
        &[ColumnMeaning::Team, ColumnMeaning::Opponent]
    };
    wanted.iter().filter_map(|&column| header.columns.index(column))
}

fn is_game(column: ColumnMeaning) -> bool {
    matches!(column, ColumnMeaning::Game(_))
}

fn repeats(header: &FileLine, line: &FileLine) -> bool {
    header.cells().zip(line.cells()).all(|(heading, text)| heading.eq_ignore_ascii_case(text))
        && header.filled().count() == line.filled().count()
}

/// Returns whether a line is only a rule, as drawn under a header or around a table that was copied from a
/// message.
fn is_ruled(line: &FileLine) -> bool {
    line.filled().all(|(_, text)| text.chars().all(|c| "-–—_=~*`+|: ".contains(c)))
}

/// Returns whether a line is labeled as a summary. A team may be called Total, so a row that names somebody is
/// never a summary.
fn is_labeled(header: &Header, line: &FileLine, names: &[usize]) -> bool {
    let is_word = |text: &&str| text.contains(char::is_alphabetic);
    let mut named = names.iter().map(|&index| line.cell(index)).filter(is_word).peekable();
    if named.peek().is_some() {
        // No person is called "Owls Total", though a team whose name heads its bowlers may be.
        let has_total = |text: &str| words(text).any(|word| columns::lists("total totals", &word));
        let is_a_bowlers_row = header.columns.has_bowler() && header.lone(line).is_none();
        return named.all(|text| {
            is_label(text, "") || is_a_bowlers_row && (has_total(text) || is_label(text, TEAM_SUMS))
        });
    }
    let holds_no_words = |column| {
        use ColumnMeaning::*;
        matches!(column, Week | Date | Season | Year | GameNumber | Position | Game(_) | Score)
    };
    if header.columns.iter().any(|(column, at)| holds_no_words(column) && is_label(line.cell(at), BESTS)) {
        return true;
    }
    // With no column of names, only the first filled cell is checked, because any other may be a note on a
    // real night.
    let reach = if names.is_empty() { 1 } else { usize::MAX };
    let is_team = |index| names.is_empty() && header.columns.at(index) == Some(ColumnMeaning::Team);
    let cells = line.filled().take(reach).filter(|&(index, _)| !is_team(index));
    let mut words = cells.map(|(_, text)| text).filter(is_word).peekable();
    words.peek().is_some() && words.all(|text| is_label(text, ""))
}

/// Returns whether a row that has no week, date or game number has a summary's label in any column but the
/// team's.
fn is_labeled_aside(header: &Header, line: &FileLine) -> bool {
    let is_dated = [ColumnMeaning::Week, ColumnMeaning::Date, ColumnMeaning::GameNumber]
        .iter()
        .any(|&column| header.columns.index(column).is_some_and(|index| !line.cell(index).is_empty()));
    !is_dated
        && line
            .filled()
            .any(|(index, text)| header.columns.at(index) != Some(ColumnMeaning::Team) && is_label(text, ""))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_label(text: &str, more: &str) -> bool {
    let is_sum = |word: &str| columns::lists(SUMS, word) || columns::lists(more, word);
    words(text).all(|word| is_sum(&word) || columns::lists(BESIDE, &word))
        && words(text).any(|word| is_sum(&word))
}

/// Returns whether a line is only a division's heading, such as `Division 2` or `East Division`. An unnumbered
/// one that could head a team's bowlers is kept, because it may be a team.
fn is_division(header: &Header, line: &FileLine, next: Option<&FileLine>) -> bool {
    let Some((_, text)) = header.lone(line) else { return false };
    let is_the_word = |word: Option<String>| word.is_some_and(|word| columns::lists(DIVISIONS, &word));
    let could_be_a_team = could_head_a_team(header, line, next);
    let is_numbered = is_the_word(words(text).next())
        && text.split_whitespace().nth(1).is_none_or(|word| key(word).len() <= 2);
    is_numbered || !could_be_a_team && (is_the_word(words(text).next()) || is_the_word(words(text).last()))
}

fn could_head_a_team(header: &Header, line: &FileLine, next: Option<&FileLine>) -> bool {
    let is_in_its_column =
        |(index, _)| header.columns.index(ColumnMeaning::Team).is_none_or(|team| team == index);
    header.columns.has_bowler()
        && header.lone(line).is_some_and(is_in_its_column)
        && next.is_some_and(|next| header.lone(next).is_none())
}

/// Returns whether a line is a note: several words alone in one cell, where a row of data would need more
/// cells.
fn is_note(header: &Header, line: &FileLine) -> bool {
    let Some((index, text)) = line.lone() else { return false };
    let could_be_a_name = name_columns(header).any(|name| name == index) && !text.contains([':', '©']);
    !could_be_a_name && text.contains(' ') && text.contains(char::is_alphabetic)
}

/// Returns whether a line is an unlabeled row that adds up a team's games under its bowlers.
fn sums_its_block(header: &Header, above: &[FileLine], line: &FileLine) -> bool {
    let games = || {
        let cells = header.columns.iter().filter(|&(column, _)| is_game(column));
        cells.map(|(_, index)| (index, line.cell(index))).filter(|(_, text)| !text.is_empty())
    };
    let blocks = (2..=above.len().min(LONGEST_BLOCK)).map(|rows| &above[above.len() - rows..]);
    header.columns.has_bowler()
        && games().count() > 1
        && blocks.into_iter().any(|block| is_sum_of(block, games()))
}

/// Returns whether a line is a row of averages: it has no week or date, the rows above all have one, and it has
/// about the mean of each game.
fn averages_its_games(header: &Header, rows: &[FileLine], line: &FileLine) -> bool {
    let is_dated = |line: &FileLine| {
        header.columns.iter().any(|(column, at)| {
            matches!(column, ColumnMeaning::Week | ColumnMeaning::Date) && !line.cell(at).is_empty()
        })
    };
    let pins = |line: &FileLine, index| {
        values::likely_average(line.cell(index)).filter(|&pins| pins > 0).map(i64::from)
    };
    let is_mean = |&index: &usize| {
        let above: Vec<_> = rows.iter().filter_map(|row| pins(row, index)).collect();
        let sum = above.iter().sum::<i64>();
        let count = above.len() as i64;
        pins(line, index).is_some_and(|mean| count > 0 && (mean * count - sum).abs() <= NEAR_THE_MEAN * count)
    };
    let games = header.columns.iter().filter(|&(column, at)| is_game(column) && !line.cell(at).is_empty());
    let games: Vec<_> = games.map(|(_, index)| index).collect();
    !is_dated(line) && rows.iter().all(is_dated) && games.len() > 1 && games.iter().all(is_mean)
}

fn is_sum_of<'a>(rows: &[FileLine], mut cells: impl Iterator<Item = (usize, &'a str)>) -> bool {
    let number = |text: &str| values::whole(text, "a total", 0..=i32::MAX).ok().map(i64::from);
    let added =
        |index| rows.iter().filter_map(move |row| number(row.cell(index).trim_start_matches(['a', 'v'])));
    rows.len() > 1 && cells.all(|(index, text)| number(text) == Some(added(index).sum()))
}
