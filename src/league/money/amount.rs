//! Exact amounts of money.

use std::{fmt, iter::Sum, ops};

use serde::{Deserialize, Serialize};

/// An amount in hundredths of the league's currency, which are called cents here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub(super) i64);

impl Money {
    pub const ZERO: Self = Self(0);
    pub const CENT: Self = Self(1);

    pub const fn whole(units: i64) -> Self {
        Self(units * 100)
    }

    pub fn cents(self) -> i64 {
        self.0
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

/// Writes the amount for programs and for form fields. `Region::money` writes it for people.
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
