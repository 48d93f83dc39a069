//! The year that book averages are kept by.

use std::{fmt, ops::RangeInclusive};

use chrono::{Datelike, NaiveDate};

/// From August of this year to July of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BowlingYear(i32);

const AUGUST: u32 = 8;

impl BowlingYear {
    pub fn of(date: NaiveDate) -> Self {
        Self(date.year() - i32::from(date.month() < AUGUST))
    }

    /// By a name such as `2019-20`, else by its first date, else by any year in its name.
    pub fn of_season(name: &str, first_date: Option<NaiveDate>) -> Option<Self> {
        let numbers =
            name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<i32>().ok());
        let mut from_year = numbers.skip_while(|number| !(1900..2200).contains(number));
        match (from_year.next(), from_year.next()) {
            (Some(year), Some(next)) if next % 100 == (year + 1) % 100 => Some(Self(year)),
            (year, _) => first_date.map(Self::of).or(year.map(Self)),
        }
    }

    pub fn dates(self) -> RangeInclusive<NaiveDate> {
        let first = NaiveDate::from_ymd_opt(self.0, AUGUST, 1).unwrap_or(NaiveDate::MIN);
        first..=NaiveDate::from_ymd_opt(self.0 + 1, AUGUST - 1, 31).unwrap_or(NaiveDate::MAX)
    }
}

/// `2019-20`
impl fmt::Display for BowlingYear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0, (self.0 + 1).rem_euclid(100))
    }
}
