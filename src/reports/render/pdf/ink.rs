//! The colors of a printout.

/// A color as red, green and blue. The named colors stay distinct on a black-and-white printer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ink(pub u8, pub u8, pub u8);

impl Ink {
    pub const BLACK: Self = Self(20, 22, 26);
    pub const NAVY: Self = Self(24, 52, 94);
    pub const GRAY: Self = Self(84, 91, 102);
    pub const RULE: Self = Self(150, 158, 170);
    pub const HEADER: Self = Self(220, 228, 239);
    pub const STRIPE: Self = Self(240, 243, 248);
    pub const WINNER: Self = Self(255, 224, 138);
}
