//! Finds the parts of a long log that can contain entries about a bowler, a team or a week.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::RangeInclusive,
};

use super::narrator::EntryFilter;
use crate::{
    app::Result,
    league::{EntryNumber, Event, Footprint, Position, Stream},
    store::{GamesOf, Head, Tx, event_index},
};

/// Describing a gap of this many entries costs less than skipping it.
const SHORT_GAP: i64 = 100;

/// Runs of entries that are still to be read, in order.
pub struct Stretches(VecDeque<RangeInclusive<i64>>);

impl Stretches {
    pub fn whole(entries: RangeInclusive<i64>) -> Self {
        if entries.is_empty() { Self(VecDeque::new()) } else { Self([entries].into()) }
    }

    /// Removes and returns up to `most` consecutive entries, from the front or, if `is_backwards`, from the
    /// back.
    pub fn take(&mut self, most: i64, is_backwards: bool) -> Option<RangeInclusive<EntryNumber>> {
        let (mut low, mut high) =
            if is_backwards { self.0.pop_back() } else { self.0.pop_front() }?.into_inner();
        if high - low >= most && is_backwards {
            self.0.push_back(low..=high - most);
            low = high - most + 1;
        } else if high - low >= most {
            self.0.push_front(low + most..=high);
            high = low + most - 1;
        }
        Some(EntryNumber(low)..=EntryNumber(high))
    }

    /// Drops the runs of entries that can't meet the concern. `head` must be the league's current head.
    pub async fn narrow(
        &mut self,
        tx: &mut Tx,
        head: &Head,
        concern: &EntryFilter<'_>,
        games: &[GamesOf],
    ) -> Result<()> {
        let (Some(low), Some(high)) =
            (self.0.front().map(|it| *it.start()), self.0.back().map(|it| *it.end()))
        else {
            return Ok(());
        };
        let runs = joined(positions_of_concern(tx, head, concern, games).await?);
        let ends = runs.iter().flat_map(|run| [*run.start(), *run.end()]).map(Position).collect();
        let entries = event_index::entries_at(tx, head, ends).await?;
        let entry_at =
            |position: &i64| entries.get(&Position(*position)).map_or(head.entry.0, |entry| entry.0);
        let within =
            |run: &RangeInclusive<i64>| entry_at(run.start()).max(low)..=entry_at(run.end()).min(high);
        self.0 = joined(runs.iter().map(within).filter(|run| !run.is_empty()).collect()).into();
        Ok(())
    }
}

/// Returns the positions of each setup or money event that meets the concern, and the whole span of each game
/// that ever met it.
async fn positions_of_concern(
    tx: &mut Tx,
    head: &Head,
    concern: &EntryFilter<'_>,
    games: &[GamesOf],
) -> Result<Vec<RangeInclusive<i64>>> {
    let mut runs = Vec::new();
    let indexed_events = event_index::indexed_events(tx, head).await?;
    for &which in games {
        runs.extend(tx.game_views(head.key, which).await?.iter().map(|game| game.id.0..=game.version.0));
    }
    let mut ends: BTreeMap<Stream, i64> = BTreeMap::new();
    for recorded in &indexed_events {
        let end = ends.entry(recorded.stream).or_default();
        *end = recorded.position.0.max(*end);
    }
    for recorded in &indexed_events {
        let at = recorded.position.0;
        let is_of_concern = concern(&Footprint::of([recorded]));
        match recorded.stream.game() {
            // The game may have been corrected or undone since, so that its view no longer meets the concern.
            Some(game) if is_of_concern => runs.push(game.0..=ends[&recorded.stream]),
            // Every undo is included, because an undo is listed along with whatever it took back.
            None if is_of_concern || matches!(recorded.event, Event::EntryUndone(_)) => runs.push(at..=at),
            _ => {}
        }
    }
    Ok(runs)
}

/// Sorts the runs, and merges those that overlap or nearly meet.
fn joined(mut runs: Vec<RangeInclusive<i64>>) -> Vec<RangeInclusive<i64>> {
    runs.sort_by_key(|run| *run.start());
    runs.dedup_by(|next, run| {
        let meets = *next.start() <= run.end() + SHORT_GAP;
        if meets {
            *run = *run.start()..=*run.end().max(next.end());
        }
        meets
    });
    runs
}
