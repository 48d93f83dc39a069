//! Parses dates, and decides whether a column of them has the day or the month first.

use chrono::{Days, Month, NaiveDate, Weekday};

use super::{
    At, Calendar, DateOrder, ReadOptions,
    columns::ColumnMeaning,
    table::{ImportedTable, Row},
    values::{self, quoted},
};
use crate::league::{Code, Input, Refusal, Week, refusal, refuse};

const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];
const YEARS: std::ops::RangeInclusive<u32> = 1900..=2199;

/// Other knowledge about a column's dates, which helps to decide whether the day or the month is first.
#[derive(Clone, Copy)]
pub enum DateOrderClue<'a> {
    LaterWeeksAreLater,
    Schedule(&'a Calendar),
}

/// The order of day and month in one column. It is `None` if no date depends on the order.
#[derive(Clone, Copy)]
pub struct Dates(Option<DateOrder>);

/// The date that a text means with the day first, and the date that it means with the month first.
#[derive(Clone, Copy)]
struct Readings([Option<NaiveDate>; 2]);

impl Readings {
    fn with(self, order: DateOrder) -> Option<NaiveDate> {
        self.0[usize::from(order == DateOrder::MonthFirst)]
    }

    fn is_ambiguous(self) -> bool {
        matches!(self.0, [Some(one), Some(other)] if one != other)
    }
}

impl Dates {
    pub fn settle(
        table: &ImportedTable,
        options: &ReadOptions,
        clue: DateOrderClue,
    ) -> Result<Self, Refusal> {
        if options.dates.is_some() {
            return Ok(Self(options.dates));
        }
        let dated: Vec<_> =
            table.rows().filter_map(|row| Some((row, readings(row.text(ColumnMeaning::Date))?))).collect();
        let Some(&(row, Readings([Some(day_first), Some(month_first)]))) =
            dated.iter().find(|(_, date)| date.is_ambiguous())
        else {
            return Ok(Self(None));
        };
        let column = |order| -> Option<Vec<_>> {
            let week = |row: Row| values::week(row.text(ColumnMeaning::Week)).ok();
            dated.iter().map(|&(row, date)| Some((week(row), date.with(order)?))).collect()
        };
        let settled = match ORDERS.map(column) {
            [Some(_), None] => Some(DateOrder::DayFirst),
            [None, Some(_)] => Some(DateOrder::MonthFirst),
            [Some(day_first), Some(month_first)] => {
                match clue.support(day_first).cmp(&clue.support(month_first)) {
                    std::cmp::Ordering::Greater => Some(DateOrder::DayFirst),
                    std::cmp::Ordering::Less => Some(DateOrder::MonthFirst),
                    std::cmp::Ordering::Equal => None,
                }
            }
            [None, None] => {
                let message =
                    "some of these dates have the day first and some the month: write them all as 2026-03-11";
                return Err(Code::AmbiguousFile.because(message).at(row.place(ColumnMeaning::Date)));
            }
        };
        settled.map(|order| Self(Some(order))).ok_or_else(|| {
            let text = quoted(row.text(ColumnMeaning::Date));
            let [one, other] = [day_first, month_first].map(|date| date.format("%-d %B %Y"));
            refusal!(
                AmbiguousFile,
                "{text} may be {one} or {other}",
                Input::Dates.give("day-first or month-first")
            )
            .at(row.place(ColumnMeaning::Date))
        })
    }

    pub fn unambiguous(text: &str) -> Option<NaiveDate> {
        Self(None).read(text).ok().filter(|_| readings(text).is_some_and(|both| !both.is_ambiguous()))
    }

    pub fn of(self, row: Row) -> Option<At<NaiveDate>> {
        row.at(ColumnMeaning::Date, |text| self.read(text))
    }

    pub fn read(self, text: &str) -> Result<NaiveDate, Refusal> {
        let Some(readings) = readings(text) else {
            refuse!(
                InvalidValue,
                format!("{} is not a date", quoted(text)),
                "write it with its year, as in 2026-03-11",
                Input::Column.give("\"HEADER=ignore\"").purpose("to do without the dates")
            );
        };
        let date = self.0.map_or(readings.0[0].or(readings.0[1]), |order| readings.with(order));
        let first = if self.0 == Some(DateOrder::DayFirst) { "day" } else { "month" };
        date.ok_or_else(|| {
            refusal!(
                InvalidValue,
                format!("{} is not a date with the {first} first", quoted(text)),
                "fix it",
                Input::Dates.give("the other order")
            )
        })
    }
}

impl DateOrderClue<'_> {
    /// Rates how well one reading of the column agrees with this clue, from 0 for not at all to 2 for exactly.
    fn support(self, mut dates: Vec<(Option<Week>, NaiveDate)>) -> u8 {
        match self {
            Self::Schedule(calendar) => {
                let days_off = |&(week, date): &(Option<Week>, NaiveDate)| match week
                    .and_then(|week| calendar.get(&week))
                {
                    Some(&scheduled) => Some((date - scheduled).num_days().abs()),
                    None => calendar.values().any(|&scheduled| scheduled == date).then_some(0),
                };
                let near = dates.iter().filter(|date| days_off(date).is_some_and(|days| days < 7)).count();
                u8::from(near * 2 > dates.len())
                    + u8::from(dates.iter().all(|date| days_off(date) == Some(0)))
            }
            Self::LaterWeeksAreLater => {
                if dates.iter().all(|(week, _)| week.is_some()) {
                    dates.sort();
                }
                dates.dedup();
                let weekly = |pair: &[(Option<Week>, NaiveDate)]| {
                    let weeks =
                        pair[0].0.zip(pair[1].0).map_or(1, |(from, to)| i64::from(to.0) - i64::from(from.0));
                    (pair[1].1 - pair[0].1).num_days() == 7 * weeks
                };
                // Without weeks, rising dates prove nothing: a list may as well have its newest first.
                let rising =
                    dates.iter().all(|(week, _)| week.is_some()) && dates.is_sorted_by_key(|&(_, date)| date);
                u8::from(rising) + u8::from(dates.windows(2).all(weekly))
            }
        }
    }
}

pub fn is_date(text: &str) -> bool {
    readings(text).is_some()
}

/// Recovers the two numbers of a value such as `11-4821` or `1-2` that a spreadsheet turned into a date.
/// Returns the month, and then the day or the far-off year.
pub fn typed_pair(text: &str) -> Option<(u32, u32)> {
    let parts: Vec<_> = without_time(text).split(['-', '/', '.']).take(4).collect();
    let number = |part: &str| part.parse::<u32>().ok();
    let month = |part: &str| Some(part.parse::<Month>().ok()?.number_from_month());
    let is_year = |part: &str| part.len() == 4 && number(part).is_some_and(|year| year >= 1900);
    let (month, day, year) = match parts[..] {
        [one, other] => return month(one).zip(number(other)).or(month(other).zip(number(one))),
        [year, month, day] if is_year(year) => (number(month)?, number(day)?, number(year)?),
        [day, name, year] if month(name).is_some() => (month(name)?, number(day)?, number(year)?),
        [one, other, year] if is_year(year) || year.len() == 2 && text.contains('/') => {
            (number(one)?, number(other)?, number(year)?)
        }
        _ => return None,
    };
    let is_possible = month.min(day) >= 1 && month.min(day) <= 12 && month.max(day) <= 31;
    let is_far_off = year > *YEARS.end() && month.min(day) == 1;
    is_possible.then_some(if is_far_off { (month.max(day), year) } else { (month, day) })
}

/// Parses a date in both orders. Returns `None` if the text is a date in neither.
fn readings(text: &str) -> Option<Readings> {
    let text = without_time(text);
    if text.is_empty() || text.len() > 60 {
        return None;
    }
    let mut numbers = Vec::new();
    let mut month = None;
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let digits = word.trim_end_matches(char::is_alphabetic);
        match (digits, word[digits.len()..].to_lowercase().as_str()) {
            ("", "of" | "tues" | "thur" | "thurs") => {}
            ("", "sept") => month = Some(9),
            ("", name) if name.parse::<Weekday>().is_ok() => {}
            ("", name) => month = Some(name.parse::<Month>().ok()?.number_from_month()),
            (_, "" | "st" | "nd" | "rd" | "th") => numbers.push((digits.parse::<u32>().ok()?, digits.len())),
            _ => return None,
        }
    }
    let certain = match (month, numbers.as_slice()) {
        (None, &[(year, 4), (month, _), (day, _)]) | (Some(month), &[(year, 4), (day, _)]) => {
            date(year, month, day)
        }
        (Some(month), &[(day, _), (year, 2 | 4)]) => date(year, month, day),
        (None, &[(one, _), (other, _), (year, 2 | 4)]) => {
            let both = [date(year, other, one), date(year, one, other)];
            return both.iter().any(Option::is_some).then_some(Readings(both));
        }
        (None, &[(packed, 8)]) => date(packed / 10_000, packed / 100 % 100, packed % 100),
        (None, &[(serial @ 10_000..80_000, 5)] | &[(serial @ 10_000..80_000, 5), _]) => {
            NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(serial.into()))
        }
        _ => None,
    };
    certain.map(|date| Readings([Some(date); 2]))
}

fn without_time(text: &str) -> &str {
    match text.split_once(':') {
        Some((to_the_hour, _)) => {
            to_the_hour.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' '])
        }
        None => text,
    }
}

fn date(year: u32, month: u32, day: u32) -> Option<NaiveDate> {
    let year = match year {
        0..70 => 2000 + year,
        70..100 => 1900 + year,
        _ => year,
    };
    NaiveDate::from_ymd_opt(year.try_into().ok().filter(|_| YEARS.contains(&year))?, month, day)
}
