//! Chooses an entry's timestamp, on a machine whose clock may be wrong.

use chrono::{DateTime, Datelike, Local, SubsecRound, TimeDelta, Utc};

use super::Head;
use crate::league::{Warning, warning};

/// The most that two machines' clocks, or one clock in two time zones, are expected to differ. If the clock is
/// behind by no more than this, timestamps never go backward.
const DRIFT: TimeDelta = TimeDelta::days(1);
/// The longest plausible gap between entries. It is longer than any summer break, and shorter than a mistake of
/// one year.
const LONGEST_PAUSE: TimeDelta = TimeDelta::days(330);
/// No release of pinfall ran before this year, so a clock that shows an earlier year has lost its battery.
const FIRST_YEAR: i32 = 2026;

impl Head {
    /// Returns the timestamp for the next entry. A clock that is far behind the newest entry is believed,
    /// because otherwise one wrong date would persist for years.
    pub(super) fn next_time(&self, now: DateTime<Utc>) -> DateTime<Utc> {
        // Postgres stores only microseconds.
        let now = now.trunc_subsecs(6);
        let is_believed = self.recorded_at - now > DRIFT && now.year() >= FIRST_YEAR;
        if is_believed { now } else { now.max(self.recorded_at) }
    }

    /// Returns a warning if the clock and the newest entry are unlikely both to be right.
    pub fn doubt_of_clock(&self, now: DateTime<Utc>) -> Option<Warning> {
        let gap = now - self.recorded_at;
        if self.entry.0 == 0 || (-DRIFT..=LONGEST_PAUSE).contains(&gap) {
            return None;
        }
        let [today, then] =
            [now, self.recorded_at].map(|time| time.with_timezone(&Local).format("%B %-d, %Y"));
        let problem =
            format!("this computer's clock says {today}, but the league's last change is dated {then}");
        Some(warning!(Unusual, problem, "check the clock, since it dates whatever is recorded"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        league::{EntryNumber, Position},
        store::LeagueKey,
    };

    fn time(text: &str) -> DateTime<Utc> {
        format!("{text}:00:00Z").parse().unwrap()
    }

    #[test]
    fn a_far_clock_is_doubted_and_only_a_near_or_dead_one_is_overruled() {
        for (newest, clock, dated, is_doubted) in [
            ("2026-10-07T21", "2026-10-14T21", "2026-10-14T21", false),
            ("2026-04-07T21", "2026-09-08T21", "2026-09-08T21", false),
            ("2026-10-07T21", "2026-10-07T16", "2026-10-07T21", false),
            ("2026-10-07T21", "2027-10-07T21", "2027-10-07T21", true),
            ("2036-10-07T21", "2026-10-14T21", "2026-10-14T21", true),
            ("2026-10-07T21", "2001-01-01T00", "2026-10-07T21", true),
        ] {
            let head = Head {
                key: LeagueKey(1),
                id: uuid::Uuid::nil(),
                name: String::new(),
                entry: EntryNumber(1),
                position: Position(1),
                hash: String::new(),
                recorded_at: time(newest),
            };
            assert_eq!(head.next_time(time(clock)), time(dated), "{newest} {clock}");
            assert_eq!(head.doubt_of_clock(time(clock)).is_some(), is_doubted, "{newest} {clock}");
        }
    }
}
