//! The bowling year, which is the period that a book average covers.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use chrono::{Datelike, NaiveDate};

use super::numbers::serde_as_text;

/// From August of this year to July of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, utoipa::ToSchema)]
#[schema(value_type = String, example = "2025-26")]
pub struct BowlingYear(i32);

serde_as_text!(BowlingYear);

const AUGUST: u32 = 8;

impl BowlingYear {
    pub fn of(date: NaiveDate) -> Self {
        Self(date.year() - i32::from(date.month() < AUGUST))
    }

    /// Returns a season's bowling year. It comes from a name such as `2019-20`, or else from the season's first
    /// date, or else from any year in the name.
    pub fn of_season(name: &str, first_date: Option<NaiveDate>) -> Option<Self> {
        Self::named(name).or(first_date.map(Self::of)).or(years_in(name).0.map(Self))
    }

    /// Returns the bowling year only if the name is unambiguous, as `2019-20` is.
    pub fn named(name: &str) -> Option<Self> {
        let (year, next) = years_in(name);
        year.zip(next).filter(|(year, next)| next % 100 == (year + 1) % 100).map(|(year, _)| Self(year))
    }

    pub fn dates(self) -> RangeInclusive<NaiveDate> {
        let first = NaiveDate::from_ymd_opt(self.0, AUGUST, 1).unwrap_or(NaiveDate::MIN);
        first..=NaiveDate::from_ymd_opt(self.0 + 1, AUGUST - 1, 31).unwrap_or(NaiveDate::MAX)
    }
}

/// Formats the year as `2019-20`.
impl fmt::Display for BowlingYear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0, (self.0 + 1).rem_euclid(100))
    }
}

/// Returns the first number in the name that could be a year, and the number that follows it.
fn years_in(name: &str) -> (Option<i32>, Option<i32>) {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<i32>().ok());
    let mut from_year = numbers.skip_while(|number| !(1900..2200).contains(number));
    (from_year.next(), from_year.next())
}

/// A single calendar year is refused, because it could belong to either of two bowling years.
impl FromStr for BowlingYear {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::named(text).ok_or_else(|| format!("\"{text}\" is not a bowling year: write it as 2025-26"))
    }
}
