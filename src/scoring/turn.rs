use super::{Ball, FRAMES, System};

/// The point in a game at which a ball is to be rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The frame number, from 1 to 10.
    pub frame: u8,
    /// The ball's number in its frame. It is 3 only in the tenth frame and in systems with three balls a frame.
    pub ball: u8,
    /// The number of standing pins or, in five-pin, their total value.
    pub standing: u8,
    /// Whether this is the first ball at this rack, so that ten pins are a strike and not a spare.
    pub fresh_rack: bool,
    pub(super) system: System,
    /// The number of balls already rolled at this rack.
    pub(super) earlier: u8,
}

impl Turn {
    pub(super) fn fresh(system: System, frame: u8, ball: u8) -> Self {
        Self { frame, ball, standing: system.rack(), fresh_rack: true, system, earlier: 0 }
    }

    /// Whether the whole rack counts as down after `pins` more fall.
    pub(crate) fn is_cleared_by(self, pins: u8) -> bool {
        let down = self.system.rack() - self.standing + pins;
        down >= self.system.description().clears_at[usize::from(self.earlier)]
    }

    /// Returns what `pins` score on this turn. In no-tap that can be more than fell.
    pub(super) fn worth(self, pins: u8) -> u8 {
        if self.is_cleared_by(pins) { self.standing } else { pins }
    }

    pub(super) fn after(self, pins: u8) -> Option<Self> {
        let Self { frame, ball, standing, system, earlier, .. } = self;
        let is_cleared = self.is_cleared_by(pins);
        let can_fill = system.description().looks_ahead;
        if frame == FRAMES && ball == 3 {
            None
        } else if !is_cleared && earlier + 1 < system.balls_a_frame() {
            let standing = standing - pins;
            Some(Self { ball: ball + 1, standing, fresh_rack: false, earlier: earlier + 1, ..self })
        } else if frame < FRAMES {
            Some(Self::fresh(system, frame + 1, 1))
        } else {
            (is_cleared && can_fill).then(|| Self::fresh(system, FRAMES, ball + 1))
        }
    }

    /// Pairs each ball with the turn that it was rolled in, starting from this turn. The balls must be legal.
    pub(super) fn through(self, balls: &[Ball]) -> impl Iterator<Item = (Self, Ball)> {
        balls.iter().scan(Some(self), |next, &ball| {
            let turn = (*next)?;
            *next = turn.after(ball.pins());
            Some((turn, ball))
        })
    }
}
