use std::fmt;

use super::{Ball, FRAMES, System, Turn};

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
    /// A strike, written `X`.
    Strike,
    /// A spare, written `/`.
    Spare,
    /// A miss, written `-`.
    Miss,
    /// A foul, written `F`.
    Foul,
    /// A pin count, written `1` to `9`. It can be higher on a third ball and in five-pin.
    Count(u8),
    /// A first ball that left a split, written as a circled `1` to `8`.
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

/// One of a game's ten frames.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Frame<'game> {
    pub(super) system: System,
    pub(super) balls: &'game [Ball],
    pub(super) score: Option<u16>,
}

impl<'game> Frame<'game> {
    /// Returns the balls rolled in this frame so far.
    pub fn balls(&self) -> &'game [Ball] {
        self.balls
    }

    /// Returns the running total, or `None` until this frame and its bonus balls have been rolled.
    pub fn score(&self) -> Option<u16> {
        self.score
    }

    /// Returns the mark of each ball in this frame.
    pub fn marks(&self) -> Vec<Mark> {
        self.turns().map(|(turn, ball)| turn.mark(ball)).collect()
    }

    /// Returns each ball as this system's score sheets write it. That is the ball's [`Mark`], or a symbol of
    /// the system's own such as `H`, `5F` or candlepin's `X`.
    pub fn symbols(&self) -> Vec<String> {
        self.turns().map(|(turn, ball)| turn.symbol(ball)).collect()
    }

    /// Pairs each ball with its turn. The frame is treated as the tenth, because any frame's balls are also
    /// legal there.
    fn turns(&self) -> impl Iterator<Item = (Turn, Ball)> {
        Turn::fresh(self.system, FRAMES, 1).through(self.balls)
    }
}

impl Turn {
    pub(crate) fn mark(self, ball: Ball) -> Mark {
        let is_split = ball.is_circled() || ball.leave().is_some_and(|leave| leave.is_split());
        match (self.earlier, ball.pins()) {
            (_, 0) if ball.is_foul() => Mark::Foul,
            (_, 0) => Mark::Miss,
            (0, pins) if self.is_cleared_by(pins) => Mark::Strike,
            (1, pins) if self.is_cleared_by(pins) => Mark::Spare,
            (0, pins) if is_split => Mark::Split(pins),
            (_, pins) => Mark::Count(pins),
        }
    }

    pub(crate) fn symbol(self, ball: Ball) -> String {
        let symbol = match (ball.letter(), self.mark(ball)) {
            (Some(letter), _) => letter.mark().into(),
            (_, Mark::Strike) => self.system.description().strike_mark.into(),
            (_, Mark::Count(pins)) if pins == self.standing && self.ends_with_x() => "X".into(),
            (_, mark) => mark.to_string(),
        };
        if ball.is_foul() && ball.pins() > 0 { symbol + "F" } else { symbol }
    }

    /// Whether a third ball that clears the rack is written `X`. In candlepin it always is, and in duckpin only
    /// when its count has two digits.
    pub(super) fn ends_with_x(self) -> bool {
        self.earlier == 2
            && (self.system == System::Candlepin || self.system == System::Duckpin && self.standing > 9)
    }
}
