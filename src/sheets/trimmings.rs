//! The lines under a header that are not rows: totals, notes, and the header again on each page.

use super::{
    columns::{self, Column},
    grid::Line,
    header::Header,
    values,
};

const TOTALS: &str = "total totals sum sub_total sub_totals grand_total grand_totals team_total team_totals \
    league_total league_totals scratch_total handicap_total total_pins handicap hdcp team_handicap average \
    averages team_average league_average";

/// Returns the lines that were removed on weaker evidence than a label, and what they were taken for.
pub fn remove(header: &Header, lines: &mut Vec<Line>) -> Vec<(usize, &'static str)> {
    let names: Vec<_> = name_columns(header).collect();
    let mut guessed = Vec::new();
    lines.retain(|line| !repeats(&header.line, line) && !is_labelled_total(line, &names));
    while let Some(note) = lines.pop_if(|line| is_note(header, line)) {
        guessed.push((note.number, "a note under the table"));
    }
    if let [rows @ .., last] = lines.as_slice()
        && names.iter().all(|&index| last.cell(index).is_empty())
        && is_sum_of(rows, last)
    {
        guessed.extend(lines.pop().map(|line| (line.number, "a row of totals")));
    }
    guessed.reverse();
    guessed
}

/// The columns that say whom a row is about: the bowler's, or else the teams'.
fn name_columns(header: &Header) -> impl Iterator<Item = usize> {
    let wanted: &[_] = match header.columns.has_bowler() {
        true => &[Column::Bowler, Column::First, Column::Last],
        false => &[Column::Team, Column::Opponent],
    };
    wanted.iter().filter_map(|&column| header.columns.index(column))
}

fn repeats(header: &Line, line: &Line) -> bool {
    header.cells().zip(line.cells()).all(|(heading, text)| heading.eq_ignore_ascii_case(text))
        && header.filled().count() == line.filled().count()
}

/// A team may be called Total, so a row that names somebody is never one.
fn is_labelled_total(line: &Line, names: &[usize]) -> bool {
    let is_word = |text: &&str| text.contains(char::is_alphabetic);
    let mut named = names.iter().map(|&index| line.cell(index)).filter(is_word).peekable();
    if named.peek().is_some() {
        return named.all(is_label);
    }
    // With no column of names, only the first cell can be a label.
    let reach = if names.is_empty() { 1 } else { usize::MAX };
    let mut words = line.filled().take(reach).map(|(_, text)| text).filter(is_word).peekable();
    words.peek().is_some() && words.all(is_label)
}

fn is_label(text: &str) -> bool {
    let start = |word: &str| text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(&word[..3]));
    // Its start spares nearly every name the making of a key.
    TOTALS.split(' ').any(start) && columns::lists(TOTALS, &columns::key(text))
}

/// Words alone in the first cell, where a row would need more.
fn is_note(header: &Header, line: &Line) -> bool {
    let mut filled = line.filled();
    let (Some((index, text)), None) = (filled.next(), filled.next()) else { return false };
    let could_be_a_name = name_columns(header).any(|name| name == index) && !text.contains([':', '©']);
    !could_be_a_name && text.contains(' ') && text.contains(char::is_alphabetic)
}

fn is_sum_of(rows: &[Line], last: &Line) -> bool {
    let number = |text| values::whole(text, "a total", 0..=i32::MAX).ok().map(i64::from);
    let sum = |index| rows.iter().filter_map(|row| number(row.cell(index))).sum();
    rows.len() > 1 && last.filled().all(|(index, text)| number(text) == Some(sum(index)))
}
