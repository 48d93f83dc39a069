//! Appending entries, and finding them again.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use chrono::{DateTime, Utc};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{
    Entry, Head, LeagueKey, Note, SystemError, Tx,
    chain::{EntryHasher, Part},
    entry_by_time,
    event_index::{self, list},
    sql::{Param, params},
    stored_event::StoredEvent,
};
use crate::league::{EntryNumber, PartId, Position, Recorded};

/// Events are encoded and written this many at a time, so that a long import needs little extra memory.
const EVENTS_PER_BATCH: usize = 10_000;
/// Encoding pauses this often, so that the database can be given its next statement.
const EVENTS_BETWEEN_PAUSES: usize = 100;

pub struct NewEntry<'a> {
    pub command_id: Uuid,
    pub actor: &'a str,
    pub action: &'a str,
    pub request: &'a str,
    pub undoes: Option<EntryNumber>,
    pub correction: bool,
    pub note: Note,
    /// The entry's events. There must be at least one, and their positions must directly follow the head.
    pub events: &'a [Recorded],
}

/// The columns of [`Tx::select_entries`].
type EntryRow = (
    i64,
    Uuid,
    DateTime<Utc>,
    String,
    String,
    Option<i64>,
    i64,
    i64,
    i64,
    String,
    Option<String>,
    Option<String>,
);

impl Tx {
    /// Appends the entry after `head`, which must be locked, and advances `head` to it.
    pub async fn append(
        &mut self,
        head: &mut Head,
        new: NewEntry<'_>,
        progress: impl Fn(usize),
    ) -> Result<Entry, SystemError> {
        let number = EntryNumber(head.entry.0 + 1);
        let mut entry = Entry {
            number,
            command_id: new.command_id,
            recorded_at: head.next_time(Utc::now()),
            actor: new.actor.to_owned(),
            action: new.action.to_owned(),
            undoes: new.undoes,
            correction: new.correction,
            first_position: Position(head.position.0 + 1),
            last_position: Position(head.position.0 + new.events.len() as i64),
            hash: String::new(),
            request: Some(new.request.to_owned()),
            note: new.note,
        };
        let mut parts = Vec::new();
        if entry.note != Note::default() {
            let data = serde_json::to_string(&entry.note).map_err(SystemError::internal)?;
            parts.push(Part::seal(PartId { entry: number, position: Position(0) }, data)?);
        }
        let mut hasher = EntryHasher::new(head.id, &head.hash, &entry);
        let mut batches = new.events.chunks(EVENTS_PER_BATCH);
        let mut stored = encode(batches.next().unwrap_or_default(), &mut hasher, &mut parts).await?;
        while !stored.is_empty() {
            // The next batch is encoded while the database writes this one.
            let (inserted, next) = tokio::join!(
                self.insert_events(head.key, &stored),
                encode(batches.next().unwrap_or_default(), &mut hasher, &mut parts)
            );
            inserted?;
            progress(stored.len());
            stored = next?;
        }
        parts.iter().for_each(|part| hasher.part(part));
        entry.hash = hasher.finish();
        self.insert_parts(head.key, &parts).await?;
        self.insert_entries(head.key, std::slice::from_ref(&entry)).await?;
        entry_by_time::note_any_setback(self, head, &entry).await?;
        head.advance_to(&entry);
        self.save_head(head).await?;
        Ok(entry)
    }

    pub(super) async fn insert_entries(
        &mut self,
        league: LeagueKey,
        entries: &[Entry],
    ) -> Result<(), SystemError> {
        fn row(league: LeagueKey, entry: &Entry) -> [Param<'_>; 12] {
            params![
                league,
                entry.number.0,
                entry.command_id,
                entry.recorded_at,
                entry.actor.as_str(),
                entry.action.as_str(),
                entry.undoes.map(|target| target.0),
                i64::from(entry.correction),
                entry.first_position.0,
                entry.last_position.0,
                entry.hash.as_str(),
                entry.request.as_deref(),
            ]
        }
        let target = "entries (league, entry, command_id, recorded_at, actor, action, undoes, correction, \
                      first_position, last_position, hash, request)";
        self.insert(target, &entries.iter().map(|entry| row(league, entry)).collect::<Vec<_>>()).await
    }

    pub async fn entries(
        &mut self,
        league: LeagueKey,
        numbers: RangeInclusive<EntryNumber>,
    ) -> Result<Vec<Entry>, SystemError> {
        self.select_entries(
            "e.entry BETWEEN $2 AND $3 ORDER BY e.entry",
            &params![league, numbers.start().0, numbers.end().0],
        )
        .await
    }

    pub async fn entries_numbered(
        &mut self,
        league: LeagueKey,
        numbers: &BTreeSet<EntryNumber>,
    ) -> Result<Vec<Entry>, SystemError> {
        let (Some(first), Some(last)) = (numbers.first(), numbers.last()) else { return Ok(Vec::new()) };
        let condition = format!("e.entry BETWEEN $2 AND $3 AND {}", event_index::is_listed(self, "e.entry"));
        let mut params = params![league, first.0, last.0].to_vec();
        params.push(list(numbers.iter().map(|number| number.0)));
        self.select_entries(&condition, &params).await
    }

    pub async fn entry(
        &mut self,
        league: LeagueKey,
        number: EntryNumber,
    ) -> Result<Option<Entry>, SystemError> {
        Ok(self.entries(league, number..=number).await?.pop())
    }

    pub async fn entry_of_command(
        &mut self,
        league: LeagueKey,
        command_id: Uuid,
    ) -> Result<Option<Entry>, SystemError> {
        Ok(self.select_entries("e.command_id = $2", &params![league, command_id]).await?.pop())
    }

    /// Returns each undo entry up to `head`, mapped to the entry that it undoes.
    pub async fn undos(&mut self, head: &Head) -> Result<BTreeMap<EntryNumber, EntryNumber>, SystemError> {
        let sql = "SELECT entry, undoes FROM entries WHERE league = $1 AND undoes > 0";
        let undos = self.rows(sql, &params![head.key]).await?.into_iter();
        Ok(undos
            .map(|(undo, target)| (EntryNumber(undo), EntryNumber(target)))
            .filter(|&(undo, _)| undo <= head.entry)
            .collect())
    }

    /// Returns everyone who has recorded anything in the league.
    pub async fn actors(&mut self, league: LeagueKey) -> Result<Vec<String>, SystemError> {
        let actors =
            self.rows("SELECT DISTINCT actor FROM entries WHERE league = $1", &params![league]).await?;
        Ok(actors.into_iter().map(|(actor,)| actor).collect())
    }

    pub(super) async fn select_entries(
        &mut self,
        condition: &str,
        params: &[Param<'_>],
    ) -> Result<Vec<Entry>, SystemError> {
        let sql = format!(
            "SELECT entry, command_id, recorded_at, actor, action, undoes, correction, first_position, \
                    last_position, hash, request, \
                    (SELECT data FROM private_parts p WHERE p.league = e.league AND p.position = 0 AND p.entry = e.entry) AS note \
             FROM entries e WHERE e.league = $1 AND {condition}"
        );
        self.rows(AssertSqlSafe(sql), params).await?.into_iter().map(entry_from).collect()
    }
}

/// Encodes events for storing. It also adds them to the entry's hash, and their private parts to `parts`.
async fn encode(
    events: &[Recorded],
    hasher: &mut EntryHasher,
    parts: &mut Vec<Part>,
) -> Result<Vec<StoredEvent<'static>>, SystemError> {
    let mut stored = Vec::with_capacity(events.len());
    for recorded in events {
        let event = StoredEvent::encode(recorded)?;
        hasher.event(&event);
        if let Some(data) = &event.encoded.private {
            parts
                .push(Part::seal(PartId { entry: event.entry, position: event.position }, data.to_string())?);
        }
        stored.push(event);
        if stored.len() % EVENTS_BETWEEN_PAUSES == 0 {
            tokio::task::yield_now().await;
        }
    }
    Ok(stored)
}

fn entry_from(row: EntryRow) -> Result<Entry, SystemError> {
    let (entry, command_id, recorded_at, actor, action, undoes, correction, first, last, hash, request, note) =
        row;
    let note = note.as_deref().map(serde_json::from_str).transpose();
    Ok(Entry {
        number: EntryNumber(entry),
        command_id,
        recorded_at,
        actor,
        action,
        undoes: undoes.map(EntryNumber),
        correction: correction != 0,
        first_position: Position(first),
        last_position: Position(last),
        hash,
        request,
        note: note.map_err(|error| SystemError::damaged(Position(first), error))?.unwrap_or_default(),
    })
}

impl Head {
    /// Sets the head to what it was when `entry` was the league's newest entry.
    pub fn advance_to(&mut self, entry: &Entry) {
        self.entry = entry.number;
        self.position = entry.last_position;
        self.recorded_at = entry.recorded_at;
        self.hash.clone_from(&entry.hash);
    }
}
