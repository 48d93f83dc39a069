//! Checks that a game is still at the version that the caller saw before a write changes it.

use crate::{
    app::{Conflict, Result},
    league::{Game, LineupSlot, Position, Week, WeekDraft, game_name, recorded_game},
    reports::GameCard,
};

/// Returns a conflict if the game is not at the expected version. A conflicting ball is never retried, because
/// it would be recorded as the following ball.
pub fn check_version(
    draft: &WeekDraft,
    slot: LineupSlot,
    number: u8,
    expected: Option<Position>,
) -> Result<()> {
    let game = recorded_game(draft, slot, number, |_| false);
    let actual = game.map(|game| game.version).unwrap_or_default();
    let Some(expected) = expected.filter(|&expected| expected != actual) else { return Ok(()) };
    Err(Conflict::over_game(draft, slot.week, number, expected, game).into())
}

impl Conflict {
    /// Builds the conflict for a game that has changed. `now` is the game in its current state, if it exists.
    pub fn over_game(
        draft: &WeekDraft,
        week: Week,
        number: u8,
        expected: Position,
        now: Option<&Game>,
    ) -> Self {
        Self {
            subject: now
                .map_or_else(|| format!("game {number} of week {week}"), |game| game_name(draft, game)),
            expected: expected.0,
            actual: now.map_or(0, |game| game.version.0),
            card: now.map(|game| GameCard::in_season(draft.league(), draft.season(), game)),
        }
    }
}
