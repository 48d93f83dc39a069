use super::{Ball, Frame, Leave, System, Turn, five_pin_sequence};

const MOST_BALLS: usize = 30;

/// One bowler's game, finished or not. Every ball in it is legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    system: System,
    balls: Vec<Ball>,
    next: Option<Turn>,
    /// The final score. It is cached because every league statistic reads it.
    total: Option<u16>,
}

/// Why a ball could not have been rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollError {
    /// The tenth frame is finished.
    #[error("the game is already over, so there is no next ball")]
    GameOver,
    /// More pins fell than stood.
    #[error("{pins} pins can't fall in frame {}, ball {}: give 0 to {}", turn.frame, turn.ball, turn.standing)]
    TooManyPins {
        /// The pin count that was given.
        pins: u8,
        /// The frame and ball at which the error occurred.
        turn: Turn,
    },
    /// The pins named as standing don't fit the count, or had already fallen.
    #[error("{leave} can't be left standing in frame {}: name {left} of the pins that stood", turn.frame)]
    ImpossibleLeave {
        /// The pins that were named as standing.
        leave: Leave,
        /// The number of pins that the ball's count leaves standing.
        left: u8,
        /// The frame and ball at which the error occurred.
        turn: Turn,
    },
    /// A ball was circled that can't have left a split.
    #[error("only a first ball of 1 to 8 pins leaves a split, so frame {}, ball {} can't be one", turn.frame, turn.ball)]
    ImpossibleSplit {
        /// The frame and ball at which the error occurred.
        turn: Turn,
    },
    /// In five-pin, no combination of the standing pins adds up to the given count.
    #[error("the pins that stand in frame {}, ball {} can't make {pins}: they are worth 2, 3, 5, 3 and 2", turn.frame, turn.ball)]
    ImpossibleCount {
        /// The count that was given.
        pins: u8,
        /// The frame and ball at which the error occurred.
        turn: Turn,
    },
    /// The ball has a detail that only another scoring system records, or it has a five-pin letter and is not a
    /// first ball.
    #[error("frame {}, ball {} can't be marked like that in {}: give its count", turn.frame, turn.ball, turn.system)]
    ForeignMark {
        /// The frame and ball at which the error occurred.
        turn: Turn,
    },
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// Returns a ten-pin game with no balls rolled.
    pub fn new() -> Self {
        Self::under(System::TenPin)
    }

    /// Returns a game of the given scoring system with no balls rolled.
    pub fn under(system: System) -> Self {
        let next = Some(Turn::fresh(system, 1, 1));
        Self { system, balls: Vec::with_capacity(MOST_BALLS), next, total: None }
    }

    /// Builds a ten-pin game from these balls, or returns the error of the first illegal one.
    pub fn of(balls: impl IntoIterator<Item = Ball>) -> Result<Self, RollError> {
        Self::new().and(balls)
    }

    pub(crate) fn and(mut self, balls: impl IntoIterator<Item = Ball>) -> Result<Self, RollError> {
        balls.into_iter().try_for_each(|ball| self.roll(ball))?;
        Ok(self)
    }

    /// Adds the next ball. An illegal one leaves the game as it was.
    ///
    /// ```
    /// use pinfall::scoring::{Ball, Game, RollError};
    ///
    /// let mut game = Game::of([Ball::new(6)])?;
    /// assert!(matches!(game.roll(Ball::new(5)), Err(RollError::TooManyPins { pins: 5, .. })));
    /// assert_eq!(game.balls().len(), 1);
    /// # Ok::<(), RollError>(())
    /// ```
    pub fn roll(&mut self, ball: Ball) -> Result<(), RollError> {
        let turn = self.next.ok_or(RollError::GameOver)?;
        self.judge(turn, ball)?;
        self.push(turn, ball);
        Ok(())
    }

    fn push(&mut self, turn: Turn, ball: Ball) {
        self.balls.push(ball);
        self.next = turn.after(ball.pins());
        if self.next.is_none() {
            self.total = self.frames().last().and_then(Frame::score);
        }
    }

    fn judge(&self, turn: Turn, ball: Ball) -> Result<(), RollError> {
        let pins = ball.pins();
        let left = turn.standing.checked_sub(pins).ok_or(RollError::TooManyPins { pins, turn })?;
        let is_foreign = if self.system.has_weighted_pins() {
            ball.is_circled() || ball.leave().is_some() || ball.letter().is_some() && !turn.fresh_rack
        } else {
            ball.letter().is_some() || ball.is_foul() && pins > 0
        };
        if is_foreign {
            return Err(RollError::ForeignMark { turn });
        }
        let earlier = &self.balls[self.balls.len() - usize::from(turn.earlier)..];
        if self.system.has_weighted_pins() && !five_pin_sequence::can_fall(&[earlier, &[ball]].concat()) {
            return Err(RollError::ImpossibleCount { pins, turn });
        }
        if let Some(leave) = ball.leave()
            && (leave.count() != left || self.standing().is_some_and(|stood| !leave.is_within(stood)))
        {
            return Err(RollError::ImpossibleLeave { leave, left, turn });
        }
        if ball.is_circled() && !(turn.fresh_rack && (1..=8).contains(&pins)) {
            return Err(RollError::ImpossibleSplit { turn });
        }
        Ok(())
    }

    /// Whether `ball` would be legal as the next ball.
    pub(crate) fn allows(&self, ball: Ball) -> bool {
        self.next.is_some_and(|turn| self.judge(turn, ball).is_ok())
    }

    /// Returns the game's scoring system.
    pub fn system(&self) -> System {
        self.system
    }

    /// Returns every ball so far, with the turn that it was rolled in.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Turn, Ball)> {
        Turn::fresh(self.system, 1, 1).through(&self.balls)
    }

    /// Returns every ball so far, in order.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// Returns the frame and ball that come next, or `None` once the game is over.
    pub fn next_turn(&self) -> Option<Turn> {
        self.next
    }

    /// Returns the pins that the next ball faces. They are known only when the next ball is not at a fresh rack
    /// and the previous ball's leave was recorded.
    pub fn standing(&self) -> Option<Leave> {
        self.next.filter(|turn| !turn.fresh_rack).and(self.balls.last()?.leave())
    }

    /// Whether the tenth frame is finished.
    pub fn is_complete(&self) -> bool {
        self.next.is_none()
    }

    /// Returns all ten frames. Frames that have not begun are empty.
    pub fn frames(&self) -> [Frame<'_>; 10] {
        let mut worths = [0; MOST_BALLS];
        let mut lengths = [0; 10];
        for ((turn, ball), worth) in self.turns().zip(&mut worths) {
            *worth = turn.worth(ball.pins());
            lengths[usize::from(turn.frame) - 1] += 1;
        }
        let mut start = 0;
        let mut running = Some(0);
        lengths.map(|length| {
            let balls = &self.balls[start..start + length];
            let from_here = &worths[start..self.balls.len()];
            start += length;
            running = running.and_then(|before| Some(before + self.count(balls, from_here)?));
            let score = running.map(|total: i16| total.max(0).unsigned_abs());
            Frame { system: self.system, balls, score }
        })
    }

    /// Returns what a frame adds to the score, or `None` until that is known. `worths` holds the values of the
    /// frame's own balls and of all later balls.
    fn count(&self, balls: &[Ball], worths: &[u8]) -> Option<i16> {
        let system = self.system.description();
        let sum = |count: u8| Some(worths.get(..count.into())?.iter().copied().map(i16::from).sum::<i16>());
        let rack = i16::from(system.rack);
        let is_strike = sum(1)? == rack;
        let is_spare = sum(2) == Some(rack);
        let pins = match system.looks_ahead {
            true if is_strike || is_spare => sum(3)?,
            false if is_strike => 3 * rack,
            false if is_spare => rack + sum(1)?,
            _ => sum(system.balls)?,
        };
        let penalties = balls.iter().filter(|ball| ball.is_foul()).filter_map(|_| system.penalty);
        Some(pins - penalties.map(i16::from).sum::<i16>())
    }

    /// Returns the final score, or `None` until the game is over.
    pub fn total(&self) -> Option<u16> {
        self.total
    }

    /// Returns the final score that the game would reach if every remaining ball cleared the deck.
    pub fn highest_possible(&self) -> u16 {
        let mut best = self.clone();
        while let Some(turn) = best.next {
            best.push(turn, Ball::new(turn.standing));
        }
        best.total.unwrap_or_default()
    }
}
