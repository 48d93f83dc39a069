use super::{Leave, Letter};

/// One delivery.
///
/// ```
/// use pinfall::scoring::Ball;
///
/// let ball = Ball::new(8).leaving("7-10".parse()?);
/// assert_eq!(ball.pins(), 8);
/// assert_eq!(ball.leave().map(|leave| leave.is_split()), Some(true));
/// # Ok::<(), pinfall::scoring::LeaveError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ball {
    pins: u8,
    detail: Detail,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Detail {
    None,
    Foul,
    Leave(Leave),
    Circled,
    Letter(Letter),
}

impl Ball {
    /// A foul counts as a ball and scores nothing.
    pub const FOUL: Self = Self { pins: 0, detail: Detail::Foul };

    /// Returns a ball that knocked down `pins`. [`Game::roll`](super::Game::roll) checks whether that count is
    /// legal.
    pub const fn new(pins: u8) -> Self {
        Self { pins, detail: Detail::None }
    }

    /// Returns this ball with a record of the pins that it left standing. A foul is returned unchanged.
    #[must_use]
    pub fn leaving(self, leave: Leave) -> Self {
        self.with(Detail::Leave(leave))
    }

    /// Returns this ball circled as a split, for a score sheet that doesn't say which pins stood.
    #[must_use]
    pub fn circled(self) -> Self {
        self.with(Detail::Circled)
    }

    /// Returns this ball as a foul that keeps its pins. In five-pin the pins of a foul count, and the foul
    /// costs 15.
    #[must_use]
    pub fn fouled(self) -> Self {
        self.with(Detail::Foul)
    }

    pub(crate) fn lettered(letter: Letter) -> Self {
        Self { pins: letter.pins(), detail: Detail::Letter(letter) }
    }

    pub(crate) fn letter(self) -> Option<Letter> {
        if let Detail::Letter(letter) = self.detail { Some(letter) } else { None }
    }

    fn with(self, detail: Detail) -> Self {
        if self.is_foul() { self } else { Self { detail, ..self } }
    }

    /// Returns the number of pins that fell and count. In no-tap they can score more than this number, and in
    /// five-pin the number is their total value.
    pub fn pins(self) -> u8 {
        self.pins
    }

    /// Whether the bowler fouled.
    pub fn is_foul(self) -> bool {
        self.detail == Detail::Foul
    }

    /// Returns the pins left standing, if they were recorded.
    pub fn leave(self) -> Option<Leave> {
        match self.detail {
            Detail::Leave(leave) => Some(leave),
            _ => None,
        }
    }

    /// Whether the ball was [`circled`](Self::circled) as a split.
    pub fn is_circled(self) -> bool {
        self.detail == Detail::Circled
    }
}
