use std::fmt;

use super::{Ball, PINS};

/// What a score sheet shows for one ball.
///
/// It will never gain a variant, so a match on it needs no catch-all:
///
/// ```
/// use pinfall::scoring::Mark;
///
/// fn clears_the_rack(mark: Mark) -> bool {
///     match mark {
///         Mark::Strike | Mark::Spare => true,
///         Mark::Miss | Mark::Foul | Mark::Count(_) | Mark::Split(_) => false,
///     }
/// }
/// assert!(clears_the_rack(Mark::Spare));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `X`
    Strike,
    /// `/`
    Spare,
    /// `-`
    Miss,
    /// `F`
    Foul,
    /// `1` to `9`
    Count(u8),
    /// `1` to `8`, circled: a first ball that left a split.
    Split(u8),
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strike => f.write_str("X"),
            Self::Spare => f.write_str("/"),
            Self::Miss => f.write_str("-"),
            Self::Foul => f.write_str("F"),
            Self::Count(pins) | Self::Split(pins) => pins.fmt(f),
        }
    }
}

/// One of a game's ten boxes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Frame<'game> {
    pub(super) balls: &'game [Ball],
    pub(super) score: Option<u16>,
}

impl<'game> Frame<'game> {
    /// The balls rolled in it so far.
    pub fn balls(&self) -> &'game [Ball] {
        self.balls
    }

    /// The running total, once this frame and its bonus balls have been rolled.
    pub fn score(&self) -> Option<u16> {
        self.score
    }

    /// A mark for each ball.
    pub fn marks(&self) -> Vec<Mark> {
        let mut first_ball: Option<u8> = None;
        let mark = |ball: &Ball| {
            let before = first_ball.take();
            if before.is_none() && ball.pins() < PINS {
                first_ball = Some(ball.pins());
            }
            let split = ball.is_circled() || ball.leave().is_some_and(|leave| leave.is_split());
            match (before, ball.pins()) {
                _ if ball.is_foul() => Mark::Foul,
                (_, 0) => Mark::Miss,
                (None, PINS) => Mark::Strike,
                (None, pins) if split => Mark::Split(pins),
                (Some(first), pins) if first + pins == PINS => Mark::Spare,
                (_, pins) => Mark::Count(pins),
            }
        };
        self.balls.iter().map(mark).collect()
    }
}
