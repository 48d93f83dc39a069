//! The numbers that name things within one league.

use std::{fmt, num::ParseIntError, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Refusal, refuse};

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                text.trim().parse().map(Self)
            }
        }
    };
}

number! {
    /// An event's place in its league's log, from 1.
    Position(i64)
}
number! {
    /// An entry's place in its league's log, from 1.
    EntryNumber(i64)
}
number! {
    /// A league week, from 1.
    Week(u16)
}

// An id is the position of the event that created the thing. So no id is ever used twice, even after an undo,
// and a decision can name what it creates without a source of randomness.
number! {
    /// A season, within its league.
    SeasonId(i64)
}
number! {
    /// A person, within their league.
    BowlerId(i64)
}
number! {
    /// A team, within its league.
    TeamId(i64)
}
number! {
    /// One bowler's game, within its league.
    GameId(i64)
}

impl Week {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(999);

    /// Refuses a week number that no season could have. `Season::check_week` also checks the schedule.
    pub fn check(self) -> Result<(), Refusal> {
        if !(Self::FIRST..=Self::LAST).contains(&self) {
            refuse!(
                UnknownWeek,
                "there is no week {self}",
                format!("give {} to {}", Self::FIRST, Self::LAST)
            );
        }
        Ok(())
    }

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}
