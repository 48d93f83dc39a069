//! Five-pin has five pins of different values. Which of them stand is seldom recorded, but it limits what the
//! next ball can score.

/// The value of each pin, from left to right.
pub(crate) const WORTH: [u8; 5] = [2, 3, 5, 3, 2];

/// A bit set of the standing pins. The left corner pin has the highest of the five bits.
pub(super) type StandingPins = u8;

pub(super) const ALL: StandingPins = 0b11111;

/// A first-ball result that score sheets write as a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Letter {
    Headpin,
    Split,
    Chop,
    Aces,
    LeftCorner,
    RightCorner,
}

impl Letter {
    pub const ALL: [Self; 6] =
        [Self::Headpin, Self::Split, Self::Chop, Self::Aces, Self::LeftCorner, Self::RightCorner];

    /// Returns the letter's mark, its name, and the pins that it leaves standing, in both mirror images.
    pub(super) const fn description(self) -> (&'static str, &'static str, [StandingPins; 2]) {
        match self {
            Self::Headpin => ("H", "Headpin", [0b11011; 2]),
            Self::Split => ("S", "Split", [0b10011, 0b11001]),
            Self::Chop => ("C", "Chop", [0b00011, 0b11000]),
            Self::Aces => ("A", "Aces", [0b10001; 2]),
            Self::LeftCorner => ("L", "Left", [0b10000; 2]),
            Self::RightCorner => ("R", "Right", [0b00001; 2]),
        }
    }

    pub fn marked(mark: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|letter| letter.mark().eq_ignore_ascii_case(mark))
    }

    pub fn mark(self) -> &'static str {
        self.description().0
    }

    pub fn name(self) -> &'static str {
        self.description().1
    }

    /// Returns the pins that this ball leaves standing, in both mirror images. Pins are numbered from 1 on the
    /// left.
    pub fn leaves(self) -> [Vec<u8>; 2] {
        self.description().2.map(|standing| (1..=5).filter(|&pin| stands(standing, pin)).collect())
    }

    pub fn pins(self) -> u8 {
        worth(ALL ^ self.description().2[0])
    }
}

fn stands(standing: StandingPins, pin: u8) -> bool {
    standing & 0b100000 >> pin != 0
}

pub(super) fn worth(pins: StandingPins) -> u8 {
    (1..).zip(WORTH).filter(|&(pin, _)| stands(pins, pin)).map(|(_, worth)| worth).sum()
}
