//! Exact amounts of money.

use std::{fmt, iter::Sum, ops};

use serde::{Deserialize, Serialize};

use crate::league::{Refusal, Region, refusal, refuse};

/// An amount in hundredths of the league's currency, which are called cents here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(i64);

impl Money {
    pub const ZERO: Self = Self(0);
    pub const CENT: Self = Self(1);
    const MOST: Self = Self::whole(9_999_999);

    pub const fn whole(units: i64) -> Self {
        Self(units * 100)
    }

    pub fn cents(self) -> i64 {
        self.0
    }

    /// Parses an amount as people in any region write it: `12.5`, `$12.50`, `12,50 €`, `1,250` or `1.250,00`.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let shown: String = text.trim().chars().filter(|c| !c.is_control()).take(30).collect();
        let spaced = text.replace(['\u{a0}', '\u{202f}', '’', '\''], " ");
        let digits = without_currency_sign(spaced.trim());
        if digits.starts_with(['-', '−', '(']) {
            refuse!(InvalidValue, "{shown} is below zero", "give the amount without a sign");
        }
        let (units, fraction) = match digits.rsplit_once(['.', ',']) {
            Some(parts) if !is_in_thousands(digits, text.contains('€')) => parts,
            _ => (digits, ""),
        };
        let groups: Vec<_> = units.split(['.', ',', ' ']).collect();
        let plain = format!("{}{fraction:0<2}", groups.concat());
        let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
        if !is_grouped
            || !plain.bytes().all(|it| it.is_ascii_digit())
            || units.is_empty() && fraction.is_empty()
        {
            refuse!(InvalidValue, "\"{shown}\" is not an amount", "write it like 12.50 or 1,250");
        }
        if fraction.len() > 2 {
            refuse!(
                InvalidValue,
                "{shown} has more than two decimals",
                "round it to the cent",
                "if it means thousands, leave out the separator"
            );
        }
        let amount = plain.parse().map(Self).ok().filter(|&amount| amount <= Self::MOST);
        amount.ok_or_else(|| {
            refusal!(InvalidValue, "{shown} is too much", format!("give {} at most", Self::MOST))
        })
    }

    /// Parses an amount as `read` does, and refuses zero.
    pub fn read_some(text: &str) -> Result<Self, Refusal> {
        let amount = Some(Self::read(text)?).filter(|&amount| amount > Self::ZERO);
        amount.ok_or_else(|| refusal!(InvalidValue, "the amount is 0", "give more"))
    }

    /// Returns `part / whole` of the amount, rounded down to the cent. If `whole` is zero, the share is zero.
    pub fn share(self, part: i64, whole: i64) -> Self {
        let cents = (i128::from(self.0) * i128::from(part)).checked_div_euclid(whole.into());
        Self(cents.and_then(|cents| cents.try_into().ok()).unwrap_or_default())
    }

    pub fn down_to(self, unit: Self) -> Self {
        Self(self.0 - self.0.rem_euclid(unit.0.max(1)))
    }

    pub fn or_zero(self) -> Self {
        self.max(Self::ZERO)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

/// Removes any region's currency sign from the start or the end of an amount.
fn without_currency_sign(text: &str) -> &str {
    let signs = Region::all().map(Region::currency_sign);
    let without = signs.filter_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)));
    // One sign can begin another, as `R` begins `R$`.
    without.min_by_key(|rest| rest.len()).unwrap_or(text).trim()
}

/// Returns whether every separator in a number marks thousands, as in `1,250`. A single period does so only in
/// an amount of euros, because `1.250` is more often a slip for `12.50`.
fn is_in_thousands(digits: &str, is_in_euros: bool) -> bool {
    let separator = if digits.contains(',') { ',' } else { '.' };
    let groups: Vec<_> = digits.split(separator).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    match separator {
        _ if groups.len() > 2 => is_grouped,
        ',' => is_grouped && !is_in_euros,
        _ => is_grouped && is_in_euros,
    }
}

/// Writes the amount for programs and for form fields. [`Region::money`] writes it for people.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100)
    }
}

impl ops::Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl ops::Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl ops::Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl ops::Mul<usize> for Money {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self(self.0 * times as i64)
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, ops::Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_as_people_write_it() {
        for typed in ["12.5", "12,50", "$12.50", " 12,5\u{a0}€", "£ 012.50"] {
            assert_eq!(Money::read(typed), Ok(Money(1250)), "{typed}");
        }
        for typed in
            ["1200", "1200.", "$1,200", "1,200", "1.200 €", "CHF 1’200", "1,200.00", "1.200,00", "1 200"]
        {
            assert_eq!(Money::read(typed), Ok(Money::whole(1200)), "{typed}");
        }
        assert_eq!(Money::read(".05").unwrap().to_string(), "0.05");
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for (typed, why) in [
            ("10.005", "more than two decimals"),
            ("0,125", "more than two decimals"),
            ("12,500 €", "more than two decimals"),
            ("$10.005", "more than two decimals"),
            ("-5", "below zero"),
            ("$-5", "below zero"),
            ("-$5", "below zero"),
            ("12 50", "not an amount"),
            ("1.2.3", "not an amount"),
            ("1e3", "not an amount"),
            ("$", "not an amount"),
            ("99999999999999999999", "too much"),
        ] {
            assert!(Money::read(typed).unwrap_err().to_string().contains(why), "{typed}");
        }
    }
}
