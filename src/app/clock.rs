//! Decides which day it is for a league. The server may be in another time zone, so the league's own time zone
//! is used.

use chrono::{DateTime, Local, NaiveDate, Utc};

use crate::league::League;

pub fn today(league: &League) -> NaiveDate {
    day_at(league, Utc::now())
}

/// Returns the league's date at `time`. A league that has chosen no time zone uses this computer's.
pub fn day_at(league: &League, time: DateTime<Utc>) -> NaiveDate {
    match league.time_zone {
        Some(zone) => time.with_timezone(&zone).date_naive(),
        None => time.with_timezone(&Local).date_naive(),
    }
}

#[cfg(test)]
mod tests {
    use chrono_tz::Tz;

    use super::*;

    #[test]
    fn an_american_evening_is_still_the_same_day_when_it_is_tomorrow_in_utc() {
        let time = "2026-09-09T02:30:00Z".parse().unwrap();
        let day_in = |zone| day_at(&League { time_zone: Some(zone), ..League::default() }, time).to_string();
        assert_eq!(day_in(Tz::America__Chicago), "2026-09-08");
        assert_eq!(day_in(Tz::Europe__London), "2026-09-09");
    }
}
