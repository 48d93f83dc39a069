//! A set of a file's lines, written as in `5,9-12`.

use std::{fmt, ops::RangeInclusive};

use super::cells::values::quoted;
use crate::league::{Input, Refusal, refusal};

#[derive(Debug, Default)]
pub struct LineNumbers(Vec<RangeInclusive<usize>>);

impl LineNumbers {
    /// Parses the lists that the user gave for `input`.
    pub fn read(lists: &[String], input: Input) -> Result<Self, Refusal> {
        let mut ranges = Vec::new();
        for part in lists.iter().flat_map(|list| list.split(',')).filter(|part| !part.trim().is_empty()) {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first @ 1..), Ok(last)) if first <= last => ranges.push(first..=last),
                _ => {
                    let problem = format!("{} is not a line or a run of lines", quoted(part));
                    return Err(refusal!(InvalidValue, problem, "write them as 5,9-12").about(input));
                }
            }
        }
        Ok(Self(ranges))
    }

    /// Collects lines, which must be in rising order.
    pub fn of(lines: impl IntoIterator<Item = usize>) -> Self {
        let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
        for line in lines {
            match ranges.last_mut() {
                Some(last) if line <= last.end() + 1 => *last = *last.start()..=line,
                _ => ranges.push(line..=line),
            }
        }
        Self(ranges)
    }

    pub fn contains(&self, line: usize) -> bool {
        self.0.iter().any(|range| range.contains(&line))
    }

    /// Returns the first run that starts below the file's last line.
    pub fn first_beyond(&self, last_line: usize) -> Option<usize> {
        self.0.iter().map(|range| *range.start()).find(|&start| start > last_line)
    }
}

impl fmt::Display for LineNumbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, range.start())?;
            if range.end() > range.start() {
                write!(f, "-{}", range.end())?;
            }
        }
        Ok(())
    }
}
