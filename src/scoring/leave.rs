use std::{fmt, str::FromStr};

const PINS: u8 = 10;

/// The rows of pins as the bowler sees them, starting with the back row.
pub(crate) const DECK: [&[u8]; 4] = [&[7, 8, 9, 10], &[4, 5, 6], &[2, 3], &[1]];

/// The pins left standing, numbered 1 (the headpin) to 10.
///
/// ```
/// use pinfall::scoring::Leave;
///
/// assert!("3-10".parse::<Leave>()?.is_split());
/// assert!(!Leave::of([2, 8])?.is_split());
/// # Ok::<(), pinfall::scoring::LeaveError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Leave(u16);

/// The error for a list of standing pins that has an invalid or repeated pin.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a pin: list the standing pins from 1 to 10, each once, as in 7-10")]
pub struct LeaveError(String);

/// Each pin's column as the bowler sees it. The 7 pin is in column 0, and the 10 pin in column 6.
const COLUMN: [u8; 10] = [3, 2, 4, 1, 3, 5, 0, 2, 4, 6];

/// Each pair of pins that stand side by side, followed by the pin directly ahead of the pair.
const SIDE_BY_SIDE: [(u8, u8, u8); 6] = [(2, 3, 1), (4, 5, 2), (5, 6, 3), (7, 8, 4), (8, 9, 5), (9, 10, 6)];

impl Leave {
    /// Returns the leave with these pins standing. Refuses a pin that is repeated or outside 1 to 10.
    pub fn of(pins: impl IntoIterator<Item = u8>) -> Result<Self, LeaveError> {
        pins.into_iter().try_fold(Self(0), |leave, pin| {
            if (1..=PINS).contains(&pin) && !leave.has(pin) {
                Ok(Self(leave.0 | 1 << pin))
            } else {
                Err(LeaveError(pin.to_string()))
            }
        })
    }

    /// Returns the standing pins, lowest first.
    pub fn pins(self) -> impl Iterator<Item = u8> {
        (1..=PINS).filter(move |&pin| self.has(pin))
    }

    /// Whether the leave is a split: the headpin is down, and so is a pin between two standing pins or directly
    /// ahead of them.
    pub fn is_split(self) -> bool {
        let columns = self.pins().fold(0u16, |seen, pin| seen | 1 << COLUMN[usize::from(pin) - 1]);
        let runs_of_columns = (columns & !(columns << 1)).count_ones();
        let open_ahead =
            SIDE_BY_SIDE.iter().any(|&(a, b, ahead)| self.has(a) && self.has(b) && !self.has(ahead));
        !self.has(1) && (runs_of_columns > 1 || open_ahead)
    }

    fn has(self, pin: u8) -> bool {
        self.0 & 1 << pin != 0
    }

    pub(super) fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(super) fn is_within(self, earlier: Self) -> bool {
        self.0 & !earlier.0 == 0
    }
}

impl fmt::Display for Leave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pins().map(|pin| pin.to_string()).collect::<Vec<_>>().join("-"))
    }
}

impl FromStr for Leave {
    type Err = LeaveError;

    fn from_str(text: &str) -> Result<Self, LeaveError> {
        let words = text.split(['-', ',', ' ']).filter(|word| !word.is_empty());
        let pins = words.map(|word| word.parse::<u8>().map_err(|_| LeaveError(word.to_owned())));
        Self::of(pins.collect::<Result<Vec<u8>, _>>()?)
    }
}
