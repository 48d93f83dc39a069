//! Score-sheet marks, read and written.

use std::{fmt, str::FromStr};

use super::{Ball, FRAMES, Game, LeaveError, PINS, RollError};

/// Why marks could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarksError {
    /// Text that is no mark.
    #[error("\"{0}\" is not a ball: write 0 to 10, X, /, - or F")]
    NotABall(String),
    /// A `/` on a first ball.
    #[error(
        "frame {0} has a spare on a first ball: write X for a strike, or the first ball's count before the /"
    )]
    SpareOnFirstBall(u8),
    /// An `X` on a second ball.
    #[error("frame {0} has a strike on a second ball: write / for a spare")]
    StrikeOnSecondBall(u8),
    /// A frame that ends after one ball that was no strike.
    #[error("frame {0} lacks its second ball: write - for a miss")]
    ShortFrame(u8),
    /// A list of standing pins that can't be read.
    #[error(transparent)]
    Leave(#[from] LeaveError),
    /// A ball that can be read, but not rolled.
    #[error(transparent)]
    Illegal(#[from] RollError),
}

impl Game {
    /// Rolls the ball that one mark stands for: `0` to `10`, `X`, `/`, `-` or `F`, in either case.
    /// `(8)` or `8S` is a split, and `8[7-10]` names the pins left standing.
    ///
    /// ```
    /// use pinfall::scoring::Game;
    ///
    /// let mut game = Game::new();
    /// game.roll_mark("8[7-10]")?;
    /// assert_eq!(game.roll_mark("/")?.pins(), 2);
    /// # Ok::<(), pinfall::scoring::MarksError>(())
    /// ```
    pub fn roll_mark(&mut self, mark: &str) -> Result<Ball, MarksError> {
        let mark = mark.trim();
        let ball = if let Some((count, leave)) = mark.strip_suffix(']').and_then(|rest| rest.split_once('['))
        {
            self.plain_ball(count)?.leaving(leave.parse()?)
        } else if let Some(count) = circled_count(mark) {
            self.plain_ball(count)?.circled()
        } else {
            self.plain_ball(mark)?
        };
        self.roll(ball)?;
        Ok(ball)
    }

    fn plain_ball(&self, mark: &str) -> Result<Ball, MarksError> {
        let turn = self.next_turn().ok_or(RollError::GameOver);
        match mark {
            "F" | "f" => Ok(Ball::FOUL),
            "-" | "–" | "—" => Ok(Ball::new(0)),
            "X" | "x" if turn?.fresh_rack => Ok(Ball::new(PINS)),
            "X" | "x" => Err(MarksError::StrikeOnSecondBall(turn?.frame)),
            "/" if turn?.fresh_rack => Err(MarksError::SpareOnFirstBall(turn?.frame)),
            "/" => Ok(Ball::new(turn?.standing)),
            _ => match mark.parse() {
                Ok(pins) if !mark.starts_with('+') => Ok(Ball::new(pins)),
                _ => Err(MarksError::NotABall(mark.chars().take(24).collect())),
            },
        }
    }
}

fn circled_count(mark: &str) -> Option<&str> {
    let count = mark.strip_suffix(['S', 's']).or_else(|| mark.strip_prefix('(')?.strip_suffix(')'))?;
    count.parse::<u8>().is_ok().then_some(count)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '|' || character == ','
}

/// Each ball's mark, and whether a separator stands before it.
pub(crate) fn split_marks(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let rest = text.trim_start_matches(is_separator);
        let first = rest.chars().next()?;
        let through = |close| rest.find(close).map_or(rest.len(), |at| at + 1);
        let length = match (first, rest.as_bytes().get(first.len_utf8())) {
            ('(', _) => through(')'),
            (_, Some(b'[')) => through(']'),
            ('0'..='9', Some(b'S' | b's')) => 2,
            _ => first.len_utf8(),
        };
        let separated = rest.len() < text.len();
        text = &rest[length..];
        Some((&rest[..length], separated))
    })
}

/// Reads a game, finished or not. Spaces, commas or `|` may stand between frames, or between all balls.
impl FromStr for Game {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Self, MarksError> {
        let every_ball_apart = split_marks(text).skip(1).all(|(_, separated)| separated);
        let mut game = Self::new();
        for (mark, separated) in split_marks(text) {
            // A dropped ball would otherwise shift every later one into the wrong frame.
            if let Some(turn) = game.next_turn()
                && separated
                && !(every_ball_apart || turn.fresh_rack || turn.frame == FRAMES || mark == "/")
                && !game.balls().last().is_some_and(|ball| ball.is_circled())
            {
                return Err(MarksError::ShortFrame(turn.frame));
            }
            game.roll_mark(mark)?;
        }
        Ok(game)
    }
}

/// Writes marks that read back as the same game, leaves and circles included.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, frame) in self.frames().iter().filter(|frame| !frame.balls().is_empty()).enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            for (ball, mark) in frame.balls().iter().zip(frame.marks()) {
                match ball.leave() {
                    Some(leave) => write!(f, "{mark}[{leave}]")?,
                    None if ball.is_circled() => write!(f, "({mark})")?,
                    None => mark.fmt(f)?,
                }
            }
        }
        Ok(())
    }
}
