use super::{Ball, FRAMES, Frame, Leave, PINS};

const MOST_BALLS: usize = 21;

/// One bowler's game, finished or not. Every ball in it is legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    balls: Vec<Ball>,
    next: Option<Turn>,
}

/// The ball that is to be rolled next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// 1 to 10.
    pub frame: u8,
    /// 1 or 2, or 3 for the tenth frame's fill ball.
    pub ball: u8,
    /// How many pins stand.
    pub standing: u8,
    /// Whether it is the first ball at this rack, so that ten pins are a strike and not a spare.
    pub fresh_rack: bool,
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
        /// The pins claimed.
        pins: u8,
        /// Where in the game.
        turn: Turn,
    },
    /// The pins named as standing don't fit the count, or had already fallen.
    #[error("{leave} can't be left standing in frame {}: name {left} of the pins that stood", turn.frame)]
    ImpossibleLeave {
        /// The pins named.
        leave: Leave,
        /// How many pins the count leaves.
        left: u8,
        /// Where in the game.
        turn: Turn,
    },
    /// A ball was circled that can't have left a split.
    #[error("only a first ball of 1 to 8 pins leaves a split, so frame {}, ball {} can't be one", turn.frame, turn.ball)]
    ImpossibleSplit {
        /// Where in the game.
        turn: Turn,
    },
}

impl Turn {
    fn fresh(frame: u8, ball: u8) -> Self {
        Self { frame, ball, standing: PINS, fresh_rack: true }
    }

    fn after(self, pins: u8) -> Option<Self> {
        let standing = self.standing - pins;
        let at_the_rest = Self { ball: self.ball + 1, standing, fresh_rack: false, ..self };
        match self {
            Self { ball: 3, .. } => None,
            Self { fresh_rack: true, .. } if standing > 0 => Some(at_the_rest),
            Self { frame: FRAMES, ball, .. } => (standing == 0).then(|| Self::fresh(FRAMES, ball + 1)),
            Self { frame, .. } => Some(Self::fresh(frame + 1, 1)),
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// A game before its first ball.
    pub fn new() -> Self {
        Self { balls: Vec::with_capacity(MOST_BALLS), next: Some(Turn::fresh(1, 1)) }
    }

    /// The game that these balls make.
    pub fn of(balls: impl IntoIterator<Item = Ball>) -> Result<Self, RollError> {
        let mut game = Self::new();
        balls.into_iter().try_for_each(|ball| game.roll(ball))?;
        Ok(game)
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
        let pins = ball.pins();
        let left = turn.standing.checked_sub(pins).ok_or(RollError::TooManyPins { pins, turn })?;
        if let Some(leave) = ball.leave()
            && (leave.count() != left || self.standing().is_some_and(|stood| !leave.is_within(stood)))
        {
            return Err(RollError::ImpossibleLeave { leave, left, turn });
        }
        if ball.is_circled() && !(turn.fresh_rack && (1..=8).contains(&pins)) {
            return Err(RollError::ImpossibleSplit { turn });
        }
        self.balls.push(ball);
        self.next = turn.after(pins);
        Ok(())
    }

    /// Every ball so far, in order.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// The frame and ball that come next, or `None` once the game is over.
    pub fn next_turn(&self) -> Option<Turn> {
        self.next
    }

    /// Which pins the next ball faces, where it is a second ball and the first one's leave was recorded.
    pub fn standing(&self) -> Option<Leave> {
        self.next.filter(|turn| !turn.fresh_rack).and(self.balls.last()?.leave())
    }

    /// Whether the tenth frame is finished.
    pub fn is_complete(&self) -> bool {
        self.next.is_none()
    }

    /// The ten frames, with empty ones for those not yet begun.
    pub fn frames(&self) -> [Frame<'_>; 10] {
        let mut rest = self.balls.as_slice();
        let mut running = Some(0);
        std::array::from_fn(|index| {
            let pins =
                |count: usize| Some(rest.get(..count)?.iter().map(|ball| u16::from(ball.pins())).sum());
            let strike = pins(1) == Some(u16::from(PINS));
            let counted = if strike || pins(2) == Some(u16::from(PINS)) { 3 } else { 2 };
            running = running.zip(pins(counted)).map(|(before, frame): (u16, u16)| before + frame);
            let own = if index + 1 == usize::from(FRAMES) { counted } else { 2 - usize::from(strike) };
            let (balls, later) = rest.split_at(own.min(rest.len()));
            rest = later;
            Frame { balls, score: running }
        })
    }

    /// The final score, once the game is over.
    pub fn total(&self) -> Option<u16> {
        self.frames().last()?.score()
    }

    /// The final score if every ball from here on clears the deck.
    pub fn highest_possible(&self) -> u16 {
        let mut best = self.clone();
        while let Some(turn) = best.next {
            best.balls.push(Ball::new(turn.standing));
            best.next = turn.after(turn.standing);
        }
        best.total().unwrap_or_default()
    }
}
