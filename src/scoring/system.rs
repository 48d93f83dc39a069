use std::{fmt, str::FromStr};

use super::FRAMES;

/// A way of scoring. Each has ten frames.
///
/// ```
/// use pinfall::scoring::{Game, System};
///
/// let system: System = "five-pin".parse()?;
/// assert_eq!(Game::under(system).highest_possible(), 450);
/// # Ok::<(), pinfall::scoring::UnknownSystem>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum System {
    /// Each frame has two balls. A strike also counts the next two balls, and a spare the next one.
    #[default]
    TenPin,
    /// Nine pins at a fresh rack are a strike, and count as ten.
    NinePinNoTap,
    /// Nine pins at a fresh rack are a strike, and nine pins in two balls are a spare.
    NinePinNoTapWithSpares,
    /// Eight or more pins at a fresh rack are a strike, and count as ten.
    EightPinNoTap,
    /// Eight or more pins at a fresh rack are a strike, and eight or more in two balls are a spare.
    EightPinNoTapWithSpares,
    /// A strike scores 30, and a spare scores 10 plus that frame's first ball. There are no fill balls.
    CurrentFrame,
    /// Each frame has three balls. Ten pins in three balls earn no bonus and are written `X`, so a strike is
    /// written `#`.
    Candlepin,
    /// Each frame has three balls. Ten pins in three balls earn no bonus.
    Duckpin,
    /// Each frame has three balls, and the pins are worth 2, 3, 5, 3 and 2.
    FivePin,
}

/// The parameters in which scoring systems differ.
pub(super) struct Description {
    name: &'static str,
    /// The total value of a full rack.
    pub rack: u8,
    /// The most balls that can be rolled at one rack.
    pub balls: u8,
    /// How much of the rack must be down after the first, second and third ball for the whole rack to count.
    pub clears_at: [u8; 3],
    /// Whether strikes and spares count later balls. If not, a frame's score depends only on its own balls.
    pub looks_ahead: bool,
    /// The cost of a foul, in a system where the pins of a foul count.
    pub penalty: Option<u8>,
    pub strike_mark: &'static str,
}

const TEN_PIN: Description = Description {
    name: "ten-pin",
    rack: 10,
    balls: 2,
    clears_at: [10; 3],
    looks_ahead: true,
    penalty: None,
    strike_mark: "X",
};

/// The error for a name that matches no scoring system.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is no way of scoring: give {names}", names = System::NAMES.join(", "))]
pub struct UnknownSystem(String);

impl System {
    pub(crate) const ALL: [Self; 9] = [
        Self::TenPin,
        Self::NinePinNoTap,
        Self::NinePinNoTapWithSpares,
        Self::EightPinNoTap,
        Self::EightPinNoTapWithSpares,
        Self::CurrentFrame,
        Self::Candlepin,
        Self::Duckpin,
        Self::FivePin,
    ];

    pub(crate) const NAMES: [&str; Self::ALL.len()] = {
        let mut names = [""; Self::ALL.len()];
        let mut at = 0;
        while at < names.len() {
            names[at] = Self::ALL[at].description().name;
            at += 1;
        }
        names
    };

    /// Returns the system's name as a sentence writes it.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::NinePinNoTap => "nine-pin no-tap",
            Self::NinePinNoTapWithSpares => "nine-pin no-tap with spares",
            Self::EightPinNoTap => "eight-pin no-tap",
            Self::EightPinNoTapWithSpares => "eight-pin no-tap with spares",
            Self::CurrentFrame => "current frame",
            _ => self.description().name,
        }
    }

    /// The highest score that is possible in any system.
    pub(crate) const HIGHEST: i32 = Self::FivePin.perfect();

    #[rustfmt::skip]
    pub(super) const fn description(self) -> &'static Description {
        match self {
            Self::TenPin => &TEN_PIN,
            Self::NinePinNoTap => &Description { name: "nine-pin-no-tap", clears_at: [9, 10, 10], ..TEN_PIN },
            Self::NinePinNoTapWithSpares => &Description { name: "nine-pin-no-tap-with-spares", clears_at: [9; 3], ..TEN_PIN },
            Self::EightPinNoTap => &Description { name: "eight-pin-no-tap", clears_at: [8, 10, 10], ..TEN_PIN },
            Self::EightPinNoTapWithSpares => &Description { name: "eight-pin-no-tap-with-spares", clears_at: [8; 3], ..TEN_PIN },
            Self::CurrentFrame => &Description { name: "current-frame", looks_ahead: false, ..TEN_PIN },
            Self::Candlepin => &Description { name: "candlepin", balls: 3, strike_mark: "#", ..TEN_PIN },
            Self::Duckpin => &Description { name: "duckpin", balls: 3, ..TEN_PIN },
            Self::FivePin => &Description { name: "five-pin", rack: 15, balls: 3, clears_at: [15; 3], penalty: Some(15), ..TEN_PIN },
        }
    }

    /// Returns the score of a perfect game.
    pub(crate) const fn perfect(self) -> i32 {
        self.most_in(FRAMES)
    }

    pub(crate) const fn most_in(self, frames: u8) -> i32 {
        3 * self.rack() as i32 * frames as i32
    }

    /// Returns the total value of a full rack.
    pub(crate) const fn rack(self) -> u8 {
        self.description().rack
    }

    /// Returns the number of balls in an open frame.
    pub(crate) fn balls_a_frame(self) -> u8 {
        self.description().balls
    }

    pub(crate) fn is_ten_pin(&self) -> bool {
        *self == Self::TenPin
    }

    pub(crate) fn is_no_tap(self) -> bool {
        self.description().clears_at[0] < self.rack()
    }

    /// Whether pins have different values, so that a ball's count is their total value and can have two digits.
    pub(crate) fn has_weighted_pins(self) -> bool {
        self == Self::FivePin
    }

    /// Whether a standing count of `standing` can only mean a single pin.
    pub(crate) fn is_one_pin(self, standing: u8) -> bool {
        if self.has_weighted_pins() { matches!(standing, 2 | 3) } else { standing == 1 }
    }

    /// Returns the lowest three-game total that is an honor score. Only ten-pin has one.
    pub(crate) fn honor_series(self) -> Option<i32> {
        self.is_ten_pin().then_some(800)
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description().name)
    }
}

impl FromStr for System {
    type Err = UnknownSystem;

    fn from_str(text: &str) -> Result<Self, UnknownSystem> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        let found = Self::ALL.into_iter().find(|system| system.description().name == name);
        found.ok_or_else(|| UnknownSystem(text.chars().take(40).collect()))
    }
}
