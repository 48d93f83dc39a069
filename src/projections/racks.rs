//! A finished game, seen as the racks of pins that were set up in it. The tenth frame can have three racks.

use crate::scoring::{FRAMES, Game, Leave, Letter, Mark};

/// A first ball, and the second if there was one.
pub(super) struct Rack {
    pub first: Mark,
    pub pins: u8,
    pub leaves_one_pin: bool,
    pub is_split: bool,
    /// The pins left standing by the first ball, if they were recorded.
    pub leave: Option<Leave>,
    pub is_spare: Option<bool>,
}

pub(super) struct Racks {
    pub all: Vec<Rack>,
}

impl Rack {
    pub fn is_strike(&self) -> bool {
        self.first == Mark::Strike
    }

    pub fn is_cleared(&self) -> bool {
        self.is_strike() || self.is_spare == Some(true)
    }
}

impl Racks {
    pub fn of(game: &Game) -> Self {
        let turns: Vec<_> = game.turns().collect();
        let racks = turns.chunk_by(|_, (next, _)| !next.fresh_rack).map(|rack| {
            let ((turn, ball), second) = (rack[0], rack.get(1));
            Rack {
                first: turn.mark(ball),
                pins: ball.pins(),
                leaves_one_pin: second.is_some_and(|(turn, _)| game.system().is_one_pin(turn.standing)),
                is_split: matches!(turn.mark(ball), Mark::Split(_)) || ball.letter() == Some(Letter::Split),
                leave: ball.leave(),
                is_spare: second.map(|&(turn, ball)| turn.mark(ball) == Mark::Spare),
            }
        });
        Self { all: racks.collect() }
    }

    /// Returns the first rack of each frame.
    fn of_frames(&self) -> impl Iterator<Item = &Rack> {
        self.all.iter().take(FRAMES.into())
    }

    pub fn is_clean(&self) -> bool {
        self.of_frames().all(Rack::is_cleared)
    }

    pub fn is_all_spares(&self) -> bool {
        self.of_frames().all(|rack| rack.is_spare == Some(true))
    }

    /// Returns whether strikes and spares alternate throughout the game, including the fill balls.
    pub fn is_dutch(&self) -> bool {
        let by_turns = self.all.windows(2).all(|pair| pair[0].is_strike() != pair[1].is_strike());
        by_turns && self.all.iter().all(Rack::is_cleared)
    }

    pub fn longest_string(&self) -> usize {
        self.all.split(|rack| !rack.is_strike()).map(<[Rack]>::len).max().unwrap_or(0)
    }

    pub fn converts(&self, split: Leave) -> bool {
        self.all.iter().any(|rack| rack.leave == Some(split) && rack.is_cleared())
    }
}
