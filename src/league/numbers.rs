//! Exact number types. Floating point won't do, because in it 70% of 90 rounds down to 62.

use std::{cmp::Ordering, fmt, iter::Sum, ops, str::FromStr};

use serde::{Deserialize, Serialize};

pub(super) const MOST_GAMES_A_NIGHT: u8 = 12;

/// Parses a decimal as an integer scaled by `places` digits. For example, `"12.5"` with three places is 12500.
fn scaled(text: &str, places: usize) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction:0<places$}");
    let plain =
        text.bytes().any(|byte| byte.is_ascii_digit()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if plain && whole.len() <= 6 && fraction.len() <= places { digits.parse().ok() } else { None }
}

fn write_thousandths(f: &mut fmt::Formatter<'_>, thousandths: i64) -> fmt::Result {
    let sign = if thousandths < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:03}", thousandths.abs() / 1000, thousandths.abs() % 1000);
    f.pad(text.trim_end_matches('0').trim_end_matches('.'))
}

/// Stores a number as its text, and reads it from text or from a JSON number.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match serde_json::Value::deserialize(deserializer)? {
                    serde_json::Value::String(text) => text.parse(),
                    other => other.to_string().parse(),
                }
                .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(super) use serde_as_text;
serde_as_text!(Points);
serde_as_text!(Percent);

/// Match points, in thousandths, so that half of any value given in hundredths is exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, utoipa::ToSchema)]
#[schema(value_type = String, example = "32.5")]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);

    pub const fn whole(points: i64) -> Self {
        Self(points * 1000)
    }

    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// Returns an equal share for each of `teams` teams, truncated to three decimal places.
    pub fn shared_by(self, teams: usize) -> Self {
        Self(self.0 / teams.max(1) as i64)
    }

    pub fn thousandths(self) -> i64 {
        self.0
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.trim().replace(" ½", ".5").replace('½', ".5");
        scaled(&plain, 3)
            .map(Self)
            .ok_or_else(|| format!("\"{text}\" is not points: write them as 4 or 32.5"))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_thousandths(f, self.0)
    }
}

impl ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl ops::Mul<u8> for Points {
    type Output = Self;

    fn mul(self, times: u8) -> Self {
        Self(self.0 * i64::from(times))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, ops::Add::add)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    Down,
    /// Rounds to the nearest whole number, with halves rounded up.
    Nearest,
}

impl Rounding {
    /// Divides and rounds. `by` must be above 0.
    fn divide(self, amount: i64, by: i64) -> i32 {
        let quotient = match self {
            Self::Down => amount.div_euclid(by),
            Self::Nearest => (2 * amount + by).div_euclid(2 * by),
        };
        quotient.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

/// A share of a whole. It is parsed from a percentage (`90`, `87.5%`) or a fraction (`2/3`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Percent {
    part: i64,
    whole: i64,
}

impl Percent {
    pub const NINETY: Self = Self { part: 90_000, whole: Self::DECIMAL };
    pub const TWO_THIRDS: Self = Self { part: 2, whole: 3 };
    /// The denominator of a percentage with three decimal places.
    const DECIMAL: i64 = 100_000;

    /// Returns this share of `amount`, rounded down: −4.25 becomes −5.
    pub fn of(self, amount: i32) -> i32 {
        self.of_rounded(amount, Rounding::Down)
    }

    pub fn of_rounded(self, amount: i32, rounding: Rounding) -> i32 {
        rounding.divide(i64::from(amount) * self.part, self.whole)
    }

    /// Returns this share of `amount`, rounded up.
    pub fn of_rounded_up(self, amount: i32) -> i32 {
        -self.of(-amount)
    }

    /// Returns the numerator and the denominator.
    pub fn fraction(self) -> (i64, i64) {
        (self.part, self.whole)
    }

    pub fn is_over_whole(self) -> bool {
        self.part > self.whole
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = match text.split_once('/') {
            Some((part, whole)) => scaled(part.trim(), 0).zip(scaled(whole.trim(), 0)),
            None => scaled(text.trim().trim_end_matches('%').trim(), 3).zip(Some(Self::DECIMAL)),
        };
        let percent = read.filter(|&(_, whole)| whole > 0).map(|(part, whole)| Self { part, whole });
        percent.ok_or_else(|| format!("\"{text}\" is not a percentage: write it as 90, 87.5 or \"2/3\""))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.whole == Self::DECIMAL {
            write_thousandths(f, self.part).and_then(|()| f.write_str("%"))
        } else {
            write!(f, "{}/{}", self.part, self.whole)
        }
    }
}

/// Total pins and the number of games, which hold an average without losing its fraction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub pins: i32,
    pub games: i32,
}

impl Tally {
    pub fn of_game(pins: i32) -> Self {
        Self { pins, games: 1 }
    }

    /// Whether this many games could produce this many pins.
    pub fn is_possible(self, system: crate::scoring::System) -> bool {
        (0..=i64::from(self.games) * i64::from(system.perfect())).contains(&self.pins.into())
    }

    /// Returns the average with its fraction dropped, or `None` if there are no games.
    pub fn average(self) -> Option<i32> {
        self.pins.checked_div(self.games)
    }

    pub fn average_rounded(self, rounding: Rounding) -> Option<i32> {
        (self.games > 0).then(|| rounding.divide(self.pins.into(), self.games.into()))
    }

    /// Returns a tally of `games` games at this tally's average, with any fraction of a pin dropped. The result
    /// never has more games than this tally.
    pub fn part(self, games: i32) -> Self {
        match games.clamp(0, self.games.max(0)) {
            0 => Self::default(),
            games => Self {
                pins: Rounding::Down.divide(i64::from(self.pins) * i64::from(games), self.games.into()),
                games,
            },
        }
    }

    /// Returns the average in thousandths, truncated.
    pub fn average_thousandths(self) -> Option<i64> {
        (i64::from(self.pins) * 1000).checked_div(self.games.into())
    }

    /// Compares two tallies by their exact averages. A tally with no games ranks lowest.
    pub fn cmp_average(self, other: Self) -> Ordering {
        let cross = |a: Self, b: Self| (a.games > 0, i64::from(a.pins) * i64::from(b.games));
        cross(self, other).cmp(&cross(other, self))
    }
}

impl ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { pins: self.pins.saturating_add(other.pins), games: self.games.saturating_add(other.games) }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), ops::Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_are_exact_and_round_down() {
        let of = |percent: &str, amount| percent.parse::<Percent>().unwrap().of(amount);
        assert_eq!([of("70", 90), of("87.5%", 40), of("2/3", 30), of("85", -5)], [63, 35, 20, -5]);
    }

    #[test]
    fn halves_round_up_on_both_sides_of_zero() {
        let half_of = |amount| "50".parse::<Percent>().unwrap().of_rounded(amount, Rounding::Nearest);
        assert_eq!([3, 4, -3, -4].map(half_of), [2, 2, -1, -2]);
        let average = |pins, games| Tally { pins, games }.average_rounded(Rounding::Nearest);
        assert_eq!([average(301, 2), average(451, 3), average(0, 0)], [Some(151), Some(150), None]);
    }

    #[test]
    fn points_read_and_print_halves() {
        assert_eq!("32½".parse::<Points>().unwrap().to_string(), "32.5");
        assert_eq!("0.25".parse::<Points>().unwrap().half().to_string(), "0.125");
        assert_eq!(Points::whole(100).to_string(), "100");
        assert!(["", ".", "-1", "1e3", "0.0001"].iter().all(|text| text.parse::<Points>().is_err()));
    }
}
