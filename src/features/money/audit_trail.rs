//! Reads from the log who recorded a season's money entries, and which entries were undone.

use std::collections::BTreeSet;

use super::reports::{Author, Trail};
use crate::{
    app::{App, Result, Snapshot},
    league::{Event, Stream, Undone, money::Books},
    store::event_index,
};

pub async fn trail(app: &App, snapshot: &Snapshot) -> Result<Trail> {
    let mut tx = app.store.read().await?;
    let head = &snapshot.head;
    let events = event_index::events_of(&mut tx, head, &[Stream::Money(snapshot.season_id)].into()).await?;
    let undone = Undone::by(&tx.undos(head).await?);

    let mut trail = Trail::default();
    let mut entries = BTreeSet::new();
    for recorded in &events {
        entries.insert(recorded.entry);
        if let (Event::Money(event), Some(undo)) = (&recorded.event, undone.undo_of(recorded.entry)) {
            let transfers = Books::transfers_of(recorded.position, recorded.entry, event);
            trail.undone.extend(transfers.into_iter().map(|transfer| (transfer, undo)));
        }
    }
    for entry in tx.entries_numbered(head.key, &entries).await? {
        trail.authors.insert(entry.number, Author { name: entry.actor, reason: entry.note.reason });
    }
    Ok(trail)
}
