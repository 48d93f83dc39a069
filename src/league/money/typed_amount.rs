//! Reads an amount of money as people write it, in any region.

use super::amount::Money;
use crate::league::{Refusal, Region, refusal, refuse};

impl Money {
    const MOST: Self = Self::whole(9_999_999);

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
