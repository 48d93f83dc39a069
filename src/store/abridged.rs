//! Reads a long entry, such as a season's import, without reading every ball in it.

use std::collections::BTreeSet;

use super::{Entry, GamesOf, Head, LogRange, SystemError, Tx, event_index, past};
use crate::league::{Event, Game, GameEvent, Position, Recorded};

/// The number of events from which an entry counts as long.
const LONG_ENTRY: i64 = 200;

impl Entry {
    pub fn is_long(&self) -> bool {
        self.last_position.0 - self.first_position.0 + 1 >= LONG_ENTRY
    }
}

/// Returns an entry's events, with each game that the entry began reduced to one event, as if only its total
/// had been recorded. Those games come from the views.
pub async fn abridged_events(tx: &mut Tx, head: &Head, entry: &Entry) -> Result<Vec<Recorded>, SystemError> {
    let after = Head { entry: entry.number, position: entry.last_position, ..head.clone() };
    let games =
        past::games_at(tx, &after, GamesOf::TotalsBegun(entry.first_position, entry.last_position)).await?;
    let mut events =
        event_index::events_at(tx, LogRange::of_entry(head, entry), positions_between(entry, &games)).await?;
    events.retain(|recorded| recorded.stream.game().is_none_or(|game| game.0 < entry.first_position.0));
    for game in games {
        let stream = game.stream();
        let event = Event::Game(GameEvent::GameRecorded { placement: game.placement, score: game.score });
        events.push(Recorded { position: Position(game.id.0), entry: entry.number, stream, event });
    }
    events.sort_by_key(|recorded| recorded.position);
    Ok(events)
}

/// Returns the entry's positions that are not taken up by the balls of these new games. A command records a
/// game's balls consecutively, but may amend the game later, so an amended game's positions are returned too.
fn positions_between(entry: &Entry, games: &[Game]) -> BTreeSet<Position> {
    let unamended = games.iter().filter(|game| game.corrections.is_empty() && !game.confirmed);
    let mut filled: Vec<_> = unamended.map(|game| (game.id.0, game.version.0)).collect();
    filled.sort_unstable();
    let mut between = BTreeSet::new();
    let mut next = entry.first_position.0;
    for (first, last) in filled {
        between.extend((next..first).map(Position));
        next = next.max(last + 1);
    }
    between.extend((next..=entry.last_position.0).map(Position));
    between
}
