//! A view that stores the History summaries that would be slow to produce from their events.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;

use super::{
    Entry, GamesOf, Head, LeagueKey, LogRange, SystemError, Tx,
    event_index::{self, IS_INDEXED},
    past,
    sql::params,
};
use crate::league::{EntryNumber, Event, Game, GameEvent, LeagueEvent, Named, Position, Recorded};

/// The number of events from which an entry counts as long. No single game or match has this many.
const LONG_ENTRY: i64 = 50;

/// The stored summary of an entry: what it did, and to whom. The summary includes information about money.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gist {
    pub summary: String,
    pub named: Named,
}

impl Entry {
    pub fn is_long(&self) -> bool {
        self.last_position.0 - self.first_position.0 + 1 >= LONG_ENTRY
    }

    /// Returns whether this entry gets a stored summary. An entry that starts a season gets one even though it
    /// is short, because a page about many seasons would otherwise load the league as it stood at each start.
    pub fn has_a_gist(&self, events: &[Recorded]) -> bool {
        let starts_a_season =
            |it: &Recorded| matches!(it.event, Event::League(LeagueEvent::SeasonStarted { .. }));
        self.undoes.is_none() && (self.is_long() || events.iter().any(starts_a_season))
    }
}

impl Tx {
    /// Returns every entry that [has a stored summary](Entry::has_a_gist).
    pub async fn entries_with_gists(&mut self, head: &Head) -> Result<Vec<Entry>, SystemError> {
        let sql = format!(
            "SELECT entry FROM entries WHERE league = $1 AND undoes IS NULL \
             AND last_position - first_position + 1 >= {LONG_ENTRY} \
             UNION SELECT entry FROM {} WHERE league = $1 AND stream = 0 AND type = 'SeasonStarted' \
             AND {IS_INDEXED} ORDER BY entry",
            event_index::by_event_index(self)
        );
        let mut entries = Vec::new();
        for (number,) in self.rows(AssertSqlSafe(sql), &params![head.key]).await? {
            entries.extend(self.entry(head.key, EntryNumber(number)).await?);
        }
        Ok(entries)
    }

    /// Returns an entry's events, with each game that the entry began reduced to one event, as if only its
    /// total had been recorded. Those games come from the views, which avoids reading their balls.
    pub async fn abridged(&mut self, head: &Head, entry: &Entry) -> Result<Vec<Recorded>, SystemError> {
        let after = Head { entry: entry.number, position: entry.last_position, ..head.clone() };
        let games =
            past::games_at(self, &after, GamesOf::TotalsBegun(entry.first_position, entry.last_position))
                .await?;
        let mut events =
            event_index::events_at(self, LogRange::of_entry(head, entry), positions_between(entry, &games))
                .await?;
        events.retain(|recorded| recorded.stream.game().is_none_or(|game| game.0 < entry.first_position.0));
        events.extend(games.into_iter().map(|game| {
            let (stream, Game { id, placement, score, .. }) = (game.stream(), game);
            let event = Event::Game(GameEvent::GameRecorded { placement, score });
            Recorded { position: Position(id.0), entry: entry.number, stream, event }
        }));
        events.sort_by_key(|recorded| recorded.position);
        Ok(events)
    }

    pub async fn gists(
        &mut self,
        league: LeagueKey,
        numbers: RangeInclusive<EntryNumber>,
    ) -> Result<BTreeMap<EntryNumber, Gist>, SystemError> {
        let sql = "SELECT entry, state FROM view_gists WHERE league = $1 AND entry BETWEEN $2 AND $3";
        let rows =
            self.rows::<(i64, String)>(sql, &params![league, numbers.start().0, numbers.end().0]).await?;
        let read = |(entry, json): (i64, String)| Ok((EntryNumber(entry), serde_json::from_str(&json)?));
        rows.into_iter().map(read).collect::<Result<_, _>>().map_err(SystemError::BadView)
    }

    pub async fn save_gist(
        &mut self,
        league: LeagueKey,
        entry: EntryNumber,
        gist: &Gist,
    ) -> Result<(), SystemError> {
        let json = serde_json::to_string(gist).map_err(SystemError::internal)?;
        self.insert("view_gists (league, entry, state)", &[params![league, entry.0, json]]).await
    }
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
