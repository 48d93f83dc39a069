//! The handicap basis and the vacancy score that are usual in each kind of bowling.

use crate::scoring::System;

/// The default handicap basis and vacancy score, which depend on how high scores run in the league's scoring
/// system.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Usual {
    pub basis: i32,
    pub vacancy: i32,
}

impl Usual {
    pub fn of(system: System) -> Self {
        let (basis, vacancy) = match system {
            System::Candlepin => (120, 80),
            System::Duckpin => (150, 90),
            System::FivePin => (250, 140),
            _ => (220, 120),
        };
        Self { basis, vacancy }
    }
}
