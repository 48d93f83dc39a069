//! Names a game and its bowler in a message.

use super::LeagueDraft;
use crate::league::{Game, Placement};

/// Returns a name for the game, such as `Ann Lee's game 2 of week 5`.
pub fn game_name(draft: &LeagueDraft, game: &Game) -> String {
    format!(
        "{}'s game {} of week {}",
        bowler_name(draft, game.placement),
        game.placement.number,
        game.placement.week
    )
}

pub(super) fn bowler_name(draft: &LeagueDraft, placement: Placement) -> String {
    placement.bowler.map_or_else(|| "a vacancy".to_owned(), |bowler| draft.people().name(bowler))
}
