//! Calculates a partial game's pins and frames from its marks.

use std::iter::repeat_n;

use super::{Cause, Code, Refusal, Score, refuse};
use crate::scoring::{Ball, FRAMES, Game, System};

impl Score {
    /// Builds a partial score from marks. A late bowler's marks are the game's last frames, and anyone else's
    /// are its first.
    pub fn from_frames(marks: &str, cause: Cause, system: System) -> Result<Self, Refusal> {
        let card = Game::read(system, marks).map_err(|error| Code::IllegalBall.because(error))?;
        if cause != Cause::Late {
            return Ok(Self::cut_short(&card, cause));
        }
        let ending_after = |missed: u8| {
            let misses = repeat_n(Ball::new(0), (system.balls_a_frame() * missed).into());
            let whole = Game::under(system).and(misses.chain(card.balls().iter().copied()));
            Some((FRAMES - missed, whole.ok()?.total()?))
        };
        let mut readings: Vec<_> = (0..FRAMES).filter_map(ending_after).collect();
        // If the marks fit in several ways, the spaces decide: `X 81` is two frames, and `X81` is the tenth
        // alone.
        if readings.len() > 1 {
            readings.retain(|&(frames, _)| usize::from(frames) == marks.split_whitespace().count());
        }
        match readings[..] {
            [(frames, pins)] => Ok(Self::Frames { pins: pins.into(), frames, cause }),
            _ => refuse!(
                UnfinishedGame,
                "a late bowler's marks end with a whole tenth frame",
                "give them with a space between frames, as in \"9- X 7/8\""
            ),
        }
    }

    /// Returns the score of a game that ended early. A frame that was begun counts as bowled, and bonus balls
    /// that were never rolled count as 0.
    pub fn cut_short(card: &Game, cause: Cause) -> Self {
        let frames = card.frames().iter().filter(|frame| !frame.balls().is_empty()).count() as u8;
        let mut ended = card.clone();
        while ended.roll(Ball::new(0)).is_ok() {}
        Self::Frames { pins: ended.total().unwrap_or_default().into(), frames, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cause::*, *};

    #[test]
    fn marks_give_the_pins_and_the_frames() {
        for (marks, cause, pins, frames) in [
            ("X 7/ 9-", Injured, 48, 3),
            ("9- X", Quit, 19, 2),
            ("9- 7", Injured, 16, 2),
            ("9- X 81", Late, 37, 3),
            ("9- X81", Late, 28, 2),
            ("X X X X", Late, 60, 2),
        ] {
            assert_eq!(
                Score::from_frames(marks, cause, System::TenPin),
                Ok(Score::Frames { pins, frames, cause }),
                "{marks}"
            );
        }
        assert_eq!(Score::from_frames("9- 7/", Late, System::TenPin).unwrap_err().code, Code::UnfinishedGame);
        let five_pin = Score::from_frames("H,3,2 X,X,13", Late, System::FivePin);
        assert_eq!(five_pin, Ok(Score::Frames { pins: 53, frames: 2, cause: Late }));
    }
}
