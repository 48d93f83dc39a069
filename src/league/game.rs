//! One bowler's game.

use super::{EntryNumber, GameEvent, GameId, Position, Score, SeasonId, Stream, placement::Placement};
use crate::scoring::{self, RollError};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub id: GameId,
    pub season: SeasonId,
    pub placement: Placement,
    pub score: Score,
    /// The log position of the game's newest event. A scorer sends it with a ball, to be sure of adding to the
    /// card that they see.
    pub version: Position,
    /// The entries that corrected this game.
    pub corrections: Vec<EntryNumber>,
    pub voided: bool,
    /// Whether the secretary has said that the score is right.
    pub confirmed: bool,
}

/// An event that can't follow the ones before it. Only a damaged log has one.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("its game was never begun")]
    NoGame,
    #[error("its game has no such ball")]
    NoBall,
    #[error("it is in a stream of another kind")]
    WrongStream,
    #[error(transparent)]
    Illegal(#[from] RollError),
}

impl Game {
    /// Applies `event` to the game, and notes `entry` if the event is a correction.
    pub(super) fn apply(&mut self, entry: EntryNumber, event: &GameEvent) -> Result<(), Misfit> {
        use GameEvent::*;
        self.confirmed = matches!(event, ScoreConfirmed {});
        match (event, &mut self.score) {
            (ScoreConfirmed {}, _) => return Ok(()),
            (BallRolled(ball), Score::Balls(card)) => return Ok(card.roll(*ball)?),
            (BallCorrected { number, ball }, Score::Balls(card)) => {
                let mut balls = card.balls().to_vec();
                *balls.get_mut(usize::from(*number).wrapping_sub(1)).ok_or(Misfit::NoBall)? = *ball;
                **card = scoring::Game::under(card.system()).and(balls)?;
            }
            (ScoreCleared { scoring }, score) => *score = Score::Balls(scoring::Game::under(*scoring).into()),
            (ScoreCorrected { score: corrected }, score) => *score = corrected.clone(),
            (PlacementCorrected { placement }, _) => self.placement = *placement,
            (GameVoided {}, _) => self.voided = true,
            (BallRolled(_) | BallCorrected { .. } | GameRecorded { .. } | FirstBallRolled { .. }, _) => {
                return Err(Misfit::NoBall);
            }
        }
        if self.corrections.last() != Some(&entry) {
            self.corrections.push(entry);
        }
        Ok(())
    }

    pub fn stream(&self) -> Stream {
        Stream::Game(self.season, self.id)
    }
}
