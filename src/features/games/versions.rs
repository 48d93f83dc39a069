//! Checks that a game is still at the version that the caller saw before a write changes it.

use crate::{
    app::{Conflict, Result},
    league::{Draft, Game, LineupSlot, Position, Week},
    reports::GameCard,
};

/// Returns a conflict if the game is not at the expected version. A conflicting ball is never retried, because
/// it would be recorded as the following ball.
pub fn check_version(draft: &Draft, slot: LineupSlot, number: u8, expected: Option<Position>) -> Result<()> {
    let game = draft.recorded_game(slot, number, |_| false);
    let actual = game.map(|game| game.version).unwrap_or_default();
    let Some(expected) = expected.filter(|&expected| expected != actual) else { return Ok(()) };
    Err(Conflict::over_game(draft, slot.week, number, expected, game).into())
}

impl Conflict {
    /// Builds the conflict for a game that has changed. `now` is the game in its current state, if it exists.
    pub fn over_game(draft: &Draft, week: Week, number: u8, expected: Position, now: Option<&Game>) -> Self {
        Self {
            subject: now
                .map_or_else(|| format!("game {number} of week {week}"), |game| draft.game_name(game)),
            expected: expected.0,
            actual: now.map_or(0, |game| game.version.0),
            card: now.map(|game| GameCard::new(&draft.state, game)),
        }
    }
}
