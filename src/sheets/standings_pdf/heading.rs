//! Reads the top of the first page: the week, the league, the center and the officers.

use chrono::{Datelike, NaiveDate, NaiveTime, Weekday};

use super::{
    lines::{PrintedLine, PrintedLines, find_number_of, text_of},
    sections::is_a_title,
    sheet::PrintedHeading,
    tables::is_a_header,
    words::PrintedWord,
};
use crate::league::Week;

/// How far, in points, the baseline of a title can be from that of the smaller text on either side of it.
const TITLE_OFFSET: f64 = 9.0;
/// Parts of the officers' titles, which a secretary types and may shorten.
const OFFICES: [&str; 5] = ["pres", "sec", "surer", "sergeant", "sgt"];

pub fn read(lines: &PrintedLines) -> Option<PrintedHeading> {
    let is_above_the_tables = |line: &&PrintedLine| line.page == 1 && !is_a_title(line) && !is_a_header(line);
    let top: Vec<_> = lines.body.iter().take_while(is_above_the_tables).collect();
    let mut phrases: Vec<_> = top.iter().flat_map(|line| line.phrases()).collect();

    let week_phrase = take(&mut phrases, |phrase| find_number_of(phrase, "Week").is_some())?;
    let (_, week, last_week) = find_number_of(week_phrase, "Week")?;
    let date = if week_phrase[0].text == "Week" {
        take(&mut phrases, |phrase| date_parts(&phrase[0].text).is_some())?
    } else {
        week_phrase
    };
    take(&mut phrases, |phrase| phrase.len() == 2 && find_number_of(phrase, "Page").is_some());
    let lanes = take(&mut phrases, |phrase| find_number_of(phrase, "Lanes").is_some());
    let day = take(&mut phrases, |phrase| {
        weekday_in(phrase).is_some() && (phrase.len() == 1 || time_in(phrase).is_some())
    });

    let has_day_first = has_day_first(&date[0].text, day.and_then(weekday_in));
    let mut heading = PrintedHeading {
        week: week_numbered(week)?,
        last_week: last_week.and_then(week_numbered),
        date: read_date(&date[0].text, has_day_first)?,
        has_day_first,
        start_time: day.and_then(time_in),
        league: take_beside(&mut phrases, week_phrase),
        center: lanes.or(day).and_then(|side| take_beside(&mut phrases, side)),
        ..PrintedHeading::default()
    };
    for phrase in phrases {
        add_line(&mut heading, text_of(phrase));
    }
    Some(heading)
}

pub fn week_numbered(number: u16) -> Option<Week> {
    Some(Week(number)).filter(|week| week.check().is_ok())
}

pub fn read_date(text: &str, has_day_first: bool) -> Option<NaiveDate> {
    let (year, month, day) = match date_parts(text)? {
        [year, month, day] if year >= 1000 => (year, month, day),
        [day, month, year] if has_day_first => (year, month, day),
        [month, day, year] => (year, month, day),
    };
    let year = if year < 100 { year + 2000 } else { year };
    NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())
}

fn date_parts(text: &str) -> Option<[u16; 3]> {
    let parts: Option<Vec<u16>> = text.split(['/', '-', '.']).map(|part| part.parse::<u16>().ok()).collect();
    parts?.try_into().ok()
}

/// BLS writes a date as its computer does. The month comes first, unless the league's weekday rules that out.
fn has_day_first(date: &str, weekday: Option<Weekday>) -> bool {
    let fits = |has_day_first| {
        read_date(date, has_day_first).is_some_and(|date| weekday.is_none_or(|day| day == date.weekday()))
    };
    read_date(date, false).is_none() || (!fits(false) && fits(true))
}

fn weekday_in(phrase: &[PrintedWord]) -> Option<Weekday> {
    phrase[0].text.parse().ok()
}

fn time_in(phrase: &[PrintedWord]) -> Option<NaiveTime> {
    let text = text_of(&phrase[1..]);
    ["%I:%M %p", "%H:%M"].iter().find_map(|format| NaiveTime::parse_from_str(&text, format).ok())
}

fn take<'a>(
    phrases: &mut Vec<&'a [PrintedWord]>,
    is_wanted: impl Fn(&[PrintedWord]) -> bool,
) -> Option<&'a [PrintedWord]> {
    let index = phrases.iter().position(|phrase| is_wanted(phrase))?;
    Some(phrases.remove(index))
}

/// Takes the title that is printed level with `side`.
fn take_beside(phrases: &mut Vec<&[PrintedWord]>, side: &[PrintedWord]) -> Option<String> {
    let is_level = |phrase: &mut &[PrintedWord]| (phrase[0].baseline - side[0].baseline).abs() < TITLE_OFFSET;
    let pieces: Vec<_> = phrases.extract_if(.., is_level).map(text_of).collect();
    Some(pieces.join(" ")).filter(|title| !title.is_empty())
}

fn add_line(heading: &mut PrintedHeading, text: String) {
    let Some((label, value)) = text.split_once(':') else {
        heading.notes.push(text);
        return;
    };
    let lower_label = label.to_lowercase();
    if lower_label.contains("certification") || lower_label.contains("sanction") {
        heading.certification = Some(value.trim().to_owned()).filter(|number| !number.is_empty());
    } else if OFFICES.iter().any(|office| lower_label.contains(office)) {
        // BLS can add the lane that the officer is on that night.
        let name = value.split(" is on ").next().unwrap_or(value).trim();
        if !name.is_empty() {
            heading.officers.push(format!("{label}: {name}"));
        }
    } else {
        heading.notes.push(text);
    }
}
