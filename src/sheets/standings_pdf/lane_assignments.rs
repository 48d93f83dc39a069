//! Reads the grid of lane assignments, which has a row for each week and a column for each pair of lanes.

use chrono::{Datelike, Days, NaiveDate};

use super::{
    heading::{read_date, week_numbered},
    lines::{PrintedLine, text_of},
    sheet::{PrintedHeading, PrintedPair, PrintedWeek},
    words::PrintedWord,
};
use crate::league::{Refusal, Week, refuse};

/// Two numbers with a dash between them, and the position of their middle.
struct NumberPair {
    numbers: [u16; 2],
    middle: f64,
}

/// `today` is the week of the row that is labeled "Today".
pub fn read(
    lines: &[&PrintedLine],
    heading: &PrintedHeading,
    today: Week,
) -> Result<Vec<PrintedWeek>, Refusal> {
    let mut weeks: Vec<PrintedWeek> = Vec::new();
    let mut lanes = Vec::new();
    for line in lines {
        let pairs = number_pairs(&line.words);
        let Some((week, date)) = label(&line.words, heading, today) else {
            // A wide grid is printed in several parts, each under its own lanes.
            if !pairs.is_empty()
                && pairs.iter().all(|pair| pair.numbers[0].checked_add(1) == Some(pair.numbers[1]))
            {
                lanes = pairs;
            }
            continue;
        };
        if heading.last_week.is_some_and(|last| week > last) {
            continue;
        }
        let index = weeks.iter().position(|known| known.week == week).unwrap_or(weeks.len());
        if index == weeks.len() {
            weeks.push(PrintedWeek { week, date, pairs: Vec::new(), is_position_round: false });
        }
        weeks[index].is_position_round |= text_of(&line.words).to_lowercase().contains("position");
        for pair in pairs.iter().filter(|pair| pair.numbers != [0, 0]) {
            let distance = |lanes: &&NumberPair| (lanes.middle - pair.middle).abs();
            let Some(above) = lanes.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                refuse!(UnreadableFile, "the lane assignments for week {week} are under no lanes");
            };
            let [left, right] = above.numbers;
            weeks[index].pairs.push(PrintedPair { lanes: format!("{left}-{right}"), teams: pair.numbers });
        }
    }
    date_in_order(&mut weeks, heading);
    Ok(weeks)
}

/// Reads "Today", "Next Week" or "Wk04 09/04". The date's year is settled later.
fn label(words: &[PrintedWord], heading: &PrintedHeading, today: Week) -> Option<(Week, Option<NaiveDate>)> {
    const LEAP_YEAR: i32 = 2000;
    let first = words[0].text.to_lowercase();
    let number = match first.as_str() {
        "today" | "tonight" | "this" => return Some((week_numbered(today.0)?, None)),
        "next" => return Some((week_numbered(today.next().0)?, None)),
        _ => first.strip_prefix("wk")?.parse().ok()?,
    };
    let date = words.get(1).filter(|word| word.text.contains('/'));
    let date = date.and_then(|word| read_date(&format!("{}/{LEAP_YEAR}", word.text), heading.has_day_first));
    Some((week_numbered(number)?, date))
}

/// Gives each date the year that puts it nearest to where the heading's week and date lead one to expect it.
fn date_in_order(weeks: &mut [PrintedWeek], heading: &PrintedHeading) {
    for week in weeks {
        let days = Days::new(7 * u64::from(week.week.0.abs_diff(heading.week.0)));
        let expected = if week.week < heading.week { heading.date - days } else { heading.date + days };
        let years = expected.year() - 1..=expected.year() + 1;
        let dates = years.filter_map(|year| week.date?.with_year(year));
        week.date = dates.min_by_key(|&date| (date - expected).abs());
    }
}

/// Finds each pair such as `7-12`, which BLS pads with spaces, as in `7- 2`.
fn number_pairs(words: &[PrintedWord]) -> Vec<NumberPair> {
    let mut pairs = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some((first, second)) = word.text.split_once('-') else { continue };
        let next = if second.is_empty() { words.get(index + 1) } else { None };
        let second = next.map_or(second, |next| &next.text);
        if let (Ok(first), Ok(second)) = (first.parse(), second.parse()) {
            let middle = next.map_or(word.middle(), |next| f64::midpoint(word.left, next.right));
            pairs.push(NumberPair { numbers: [first, second], middle });
        }
    }
    pairs
}
