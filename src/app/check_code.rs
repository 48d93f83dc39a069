//! The short code at the foot of a printout, which ties it to the log that it was made from.

use std::str::FromStr;

use super::{PrintedHash, Snapshot};
use crate::league::EntryNumber;

/// An entry's number and the first twelve digits of its hash, written as in `42-3FA9-4C1B-07DE`.
#[derive(Debug, Clone)]
pub struct CheckCode {
    pub entry: EntryNumber,
    pub hash: PrintedHash,
}

impl FromStr for CheckCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (entry, hash) = text.trim().split_once(['-', ' '])?;
            Some(Self { entry: entry.parse().ok()?, hash: hash.parse().ok()? })
        };
        read().ok_or("give the whole check code from the foot of the printout, such as 42-3FA9-4C1B-07DE")
    }
}

/// Returns the line for the foot of a printout: today's date, and the check code.
pub fn printout_footer(snapshot: &Snapshot) -> String {
    let today = snapshot.state().league.region.date(snapshot.today());
    let digits = snapshot.head.hash.to_ascii_uppercase();
    let groups: Vec<_> = [0..4, 4..8, 8..12].into_iter().filter_map(|group| digits.get(group)).collect();
    format!("Printed {today} · Check code {}-{}", snapshot.head.entry, groups.join("-"))
}
