//! Parses a date that is typed by itself, with no column of others to show the order of its day and month.

use chrono::NaiveDate;

use super::cells::{
    dates::{Readings, readings, unambiguous},
    values::quoted,
};
use crate::league::{DateStart, Refusal, Region, refuse};

/// Parses one date that a person typed. If it could have the day or the month first, the region decides. A
/// region that writes the year first can't, so the date is then refused.
pub fn read_date(text: &str, region: Region) -> Result<NaiveDate, Refusal> {
    let text = text.trim();
    // A year that comes first is taken as it is written, so that 26 or 0026 is questioned later, and not guessed.
    if let Ok(date) = text.parse() {
        return Ok(date);
    }
    let Some(Readings([Some(day_first), Some(month_first)])) = readings(text) else {
        match unambiguous(text) {
            Some(date) => return Ok(date),
            None => refuse!(
                InvalidValue,
                format!("{} is not a date", quoted(text)),
                "write it with its year, such as 2026-09-08 or Sep 8, 2026"
            ),
        }
    };
    match region.date_start() {
        DateStart::Day => Ok(day_first),
        DateStart::Month => Ok(month_first),
        DateStart::Year if day_first == month_first => Ok(day_first),
        DateStart::Year => refuse!(
            InvalidValue,
            format!("{} may be {} or {}", quoted(text), region.day(month_first), region.day(day_first)),
            "write {month_first} or {day_first}"
        ),
    }
}
