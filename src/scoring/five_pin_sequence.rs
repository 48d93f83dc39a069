//! Checks that a sequence of five-pin balls can be bowled at one rack.

use super::{
    Ball,
    five_pin::{ALL, StandingPins, worth},
};

/// Whether these balls can be rolled at one rack, one after another.
pub(super) fn can_fall(balls: &[Ball]) -> bool {
    can_fall_from(ALL, balls)
}

fn can_fall_from(standing: StandingPins, balls: &[Ball]) -> bool {
    let Some((ball, later)) = balls.split_first() else { return true };
    (0..=standing).filter(|left| left & !standing == 0).any(|left| {
        worth(standing ^ left) == ball.pins()
            && ball.letter().is_none_or(|letter| letter.description().2.contains(&left))
            && can_fall_from(left, later)
    })
}
