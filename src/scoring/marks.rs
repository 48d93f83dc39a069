//! Parses and writes score-sheet marks.

use std::{fmt, str::FromStr};

use super::{Ball, FRAMES, Game, LeaveError, Letter, RollError, System, Turn};

/// Why marks could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarksError {
    /// The text is not a mark.
    #[error("\"{0}\" is not a ball: write 0 to 10, X, /, - or F")]
    NotABall(String),
    /// A first ball is marked `/`.
    #[error(
        "frame {0} has a spare on a first ball: write X for a strike, or the first ball's count before the /"
    )]
    SpareOnFirstBall(u8),
    /// A second ball is marked `X`.
    #[error("frame {0} has a strike on a second ball: write / for a spare")]
    StrikeOnSecondBall(u8),
    /// A frame ends after one ball that was not a strike.
    #[error("frame {0} lacks its second ball: write - for a miss")]
    ShortFrame(u8),
    /// A list of standing pins can't be parsed.
    #[error(transparent)]
    Leave(#[from] LeaveError),
    /// The mark is valid, but the ball is illegal at this point in the game.
    #[error(transparent)]
    Illegal(#[from] RollError),
    /// The text is not a mark in candlepin or five-pin, which have marks of their own.
    #[error("\"{0}\" is not a ball in {1}: write {marks}", marks = .1.marks())]
    NotABallIn(String, System),
    /// A third ball is marked `X` or `/`.
    #[error("frame {0} has a strike or a spare on a third ball: write the ball's count")]
    MarkOnThirdBall(u8),
    /// A candlepin frame has an `X` before its third ball.
    #[error(
        "frame {0} has an X, which in candlepin is ten in three balls: give all three, or write # for a strike"
    )]
    EarlyTen(u8),
    /// A three-ball frame ends after two balls, with pins still standing.
    #[error("frame {0} lacks its third ball: write - for a miss")]
    NoThirdBall(u8),
    /// A miss or a spare is written in the same frame as a no-tap strike.
    #[error("frame {0} is a no-tap strike, which has no second ball: write its count alone")]
    AfterNoTapStrike(u8),
}

impl MarksError {
    pub(crate) fn not_a_ball(text: String, system: System) -> Self {
        match system {
            System::Candlepin | System::FivePin => Self::NotABallIn(text, system),
            _ => Self::NotABall(text),
        }
    }

    pub(crate) fn is_not_a_ball(&self) -> bool {
        matches!(self, Self::NotABall(_) | Self::NotABallIn(..))
    }

    /// Returns the error for a frame that ended when the ball at `turn` was still due.
    pub(crate) fn short(turn: Turn) -> Self {
        if turn.earlier == 2 { Self::NoThirdBall(turn.frame) } else { Self::ShortFrame(turn.frame) }
    }
}

impl System {
    pub(crate) fn marks(self) -> &'static str {
        match self {
            Self::Candlepin => "0 to 10, # for a strike, /, X for ten in three balls, - or F",
            Self::FivePin => "0 to 15, X, /, -, H, S, C, A, L or R, with an F after a foul's count",
            _ => "0 to 10, X, /, - or F",
        }
    }
}

impl Game {
    /// Rolls the ball that one mark stands for: `0` to `10`, `X`, `/`, `-` or `F`, in either case.
    /// `(8)` or `8S` is a split, and `8[7-10]` names the pins left standing. Five-pin has `H`, `S`, `C`, `A`,
    /// `L` and `R` for first balls, and `5F` for a foul. In candlepin `#` is a strike.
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
        let fouled =
            if self.system().description().penalty.is_some() { mark.strip_suffix(['F', 'f']) } else { None };
        let ball = if let Some(count) = fouled.filter(|count| !count.is_empty()) {
            self.plain_ball(count)?.fouled()
        } else if let Some((count, leave)) = mark.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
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
        let system = self.system();
        let turn = self.next_turn().ok_or(RollError::GameOver);
        let is_strike = mark.eq_ignore_ascii_case(system.description().strike_mark);
        if system.has_weighted_pins()
            && let Some(letter) = Letter::marked(mark)
        {
            return Ok(Ball::lettered(letter));
        }
        match mark {
            "F" | "f" => Ok(Ball::FOUL),
            "-" | "–" | "—" => Ok(Ball::new(0)),
            "X" | "x" if turn?.ends_with_x() => Ok(Ball::new(turn?.standing)),
            "X" | "x" if !is_strike => Err(MarksError::EarlyTen(turn?.frame)),
            _ if is_strike || mark == "/" => match (turn?.earlier, is_strike) {
                (0, true) | (1, false) => Ok(Ball::new(turn?.standing)),
                (0, false) => Err(MarksError::SpareOnFirstBall(turn?.frame)),
                (1, true) => Err(MarksError::StrikeOnSecondBall(turn?.frame)),
                _ => Err(MarksError::MarkOnThirdBall(turn?.frame)),
            },
            _ => match mark.parse() {
                Ok(pins) if !mark.starts_with('+') => Ok(Ball::new(pins)),
                _ => Err(MarksError::not_a_ball(mark.chars().take(24).collect(), system)),
            },
        }
    }

    /// Reads a game of any system, finished or not. Spaces, commas or `|` may stand between frames, or between
    /// all balls. In five-pin, commas part the balls of a frame.
    ///
    /// ```
    /// use pinfall::scoring::{Game, System};
    ///
    /// let game = Game::read(System::FivePin, "X H,5,5 13,/")?;
    /// assert_eq!(game.frames()[1].score(), Some(40));
    /// # Ok::<(), pinfall::scoring::MarksError>(())
    /// ```
    pub fn read(system: System, text: &str) -> Result<Self, MarksError> {
        let every_ball_apart = split_marks(text, system).skip(1).all(|(_, separated)| separated);
        let mut game = Self::under(system);
        for (mark, separated) in split_marks(text, system) {
            // A frame that ends too early is refused, because an omitted ball would shift every later ball
            // into the wrong frame.
            if let Some(turn) = game.next_turn()
                && separated
                && !(every_ball_apart || turn.fresh_rack || turn.frame == FRAMES || mark == "/")
                && !game.balls().last().is_some_and(|ball| ball.is_circled())
            {
                return Err(MarksError::short(turn));
            }
            if system.is_no_tap()
                && !separated
                && let Some((turn, ball)) = game.turns().last()
                && turn.frame < FRAMES
                && turn.fresh_rack
                && turn.worth(ball.pins()) > ball.pins()
                && (mark == "/" || mark == "-" && text.trim().contains(is_separator))
            {
                return Err(MarksError::AfterNoTapStrike(turn.frame));
            }
            game.roll_mark(mark)?;
        }
        Ok(game)
    }
}

fn circled_count(mark: &str) -> Option<&str> {
    let count = mark.strip_suffix(['S', 's']).or_else(|| mark.strip_prefix('(')?.strip_suffix(')'))?;
    count.parse::<u8>().is_ok().then_some(count)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '|' || character == ','
}

/// Splits the text into each ball's mark, paired with whether a separator comes before that mark.
pub(crate) fn split_marks(mut text: &str, system: System) -> impl Iterator<Item = (&str, bool)> {
    let is_weighted = system.has_weighted_pins();
    std::iter::from_fn(move || {
        let rest = text.trim_start_matches(is_separator);
        let first = rest.chars().next()?;
        let through = |close| rest.find(close).map_or(rest.len(), |at| at + 1);
        let mut length = match (first, rest.as_bytes().get(first.len_utf8())) {
            ('(', _) => through(')'),
            (_, Some(b'[')) => through(']'),
            // No five-pin ball is worth 1, so a 1 begins a two-digit count.
            ('1', Some(b'0'..=b'9')) if is_weighted => 2,
            ('0'..='9', Some(b'S' | b's')) if !is_weighted => 2,
            _ => first.len_utf8(),
        };
        length += usize::from(is_weighted && rest[length..].starts_with(['F', 'f']));
        let gap = &text[..text.len() - rest.len()];
        text = &rest[length..];
        Some((&rest[..length], !(gap.is_empty() || is_weighted && gap == ",")))
    })
}

/// Reads a ten-pin game, as [`Game::read`] does.
impl FromStr for Game {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Self, MarksError> {
        Self::read(System::TenPin, text)
    }
}

/// Writes marks that read back as the same game, with its leaves and circles, and the pins that really fell.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (turn, ball) in self.turns() {
            f.write_str(match (turn.frame, turn.ball) {
                (2.., 1) => " ",
                (_, 2..) if self.system().has_weighted_pins() => ",",
                _ => "",
            })?;
            let is_no_tap = turn.worth(ball.pins()) > ball.pins();
            let mark = if is_no_tap { ball.pins().to_string() } else { turn.symbol(ball) };
            match ball.leave() {
                Some(leave) => write!(f, "{mark}[{leave}]")?,
                None if ball.is_circled() => write!(f, "({mark})")?,
                None => f.write_str(&mark)?,
            }
        }
        Ok(())
    }
}
