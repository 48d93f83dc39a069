//! Walks and checks a league's hash chain. `verify`, `export` and `restore` all share this code.

use std::collections::{BTreeSet, HashMap};

use chrono::Timelike;
use uuid::Uuid;

use super::{
    Entry, Head, LeagueKey, LogRange, Note, SystemError, Tx,
    chain::{EntryHasher, NO_HASH, Part},
    sql::params,
    stored_event::StoredEvent,
};
use crate::league::{EntryNumber, Event, LeagueEvent, PartId, Position};

const ENTRIES_PER_PAGE: i64 = 5_000;

/// One item of a league's log. Each entry is followed by its events and then by its private parts.
#[derive(Clone, Copy)]
pub(super) enum LogItem<'a> {
    Entry(&'a Entry),
    Event(&'a StoredEvent<'a>),
    Part(&'a Part),
}

/// Checks a log link by link, without keeping the log in memory.
pub(super) struct Chain {
    league: Uuid,
    newest: Option<Entry>,
    /// The hasher for the newest entry, until that entry is closed.
    hasher: Option<EntryHasher>,
    position: Position,
    last_part: Option<PartId>,
    blank: BTreeSet<PartId>,
    erased: BTreeSet<PartId>,
}

impl Chain {
    pub fn new(league: Uuid) -> Self {
        let (blank, erased) = Default::default();
        Self { league, newest: None, hasher: None, position: Position(0), last_part: None, blank, erased }
    }

    /// Returns the entry that the next event or part belongs to.
    pub fn entry(&self) -> EntryNumber {
        self.newest.as_ref().map(|entry| entry.number).unwrap_or_default()
    }

    pub fn add(&mut self, link: LogItem<'_>) -> Result<(), SystemError> {
        match link {
            LogItem::Entry(entry) => self.begin(entry),
            LogItem::Event(event) => self.event(event),
            LogItem::Part(part) => self.part(part),
        }
    }

    fn begin(&mut self, entry: &Entry) -> Result<(), SystemError> {
        self.close()?;
        let expected = EntryNumber(self.entry().0 + 1);
        let before = self.newest.as_ref();
        let nanoseconds = entry.recorded_at.nanosecond();
        let problem = if entry.number != expected {
            "it is missing, or out of order"
        } else if entry.first_position.0 != self.position.0 + 1 || entry.last_position < entry.first_position
        {
            "its positions don't follow those of the entry before"
        } else if !nanoseconds.is_multiple_of(1000) || nanoseconds >= 1_000_000_000 {
            "its time is not in whole microseconds"
        } else if entry.undoes.is_some_and(|target| !(1..expected.0).contains(&target.0)) {
            "what it undoes is not an earlier entry"
        } else if entry.actor.contains(char::is_control) || entry.action.contains(char::is_control) {
            "its actor or action has a control character"
        } else {
            let previous_hash = before.map_or(NO_HASH, |before| &before.hash);
            self.hasher = Some(EntryHasher::new(self.league, previous_hash, entry));
            self.newest = Some(entry.clone());
            return Ok(());
        };
        Err(SystemError::broken(expected, problem))
    }

    fn event(&mut self, event: &StoredEvent<'_>) -> Result<(), SystemError> {
        let entry = self.entry();
        let expected = Position(self.position.0 + 1);
        let is_next = event.position == expected && event.entry == entry;
        let begins =
            if Some(event.stream) == event.season.checked_neg() { event.season } else { event.stream };
        let is_within = (0..=begins).contains(&event.season) && begins <= expected.0;
        let hasher = match &mut self.hasher {
            Some(hasher) if is_next && is_within => hasher,
            _ => {
                return Err(SystemError::broken(
                    entry,
                    format!("event {expected} is missing, or out of place"),
                ));
            }
        };
        hasher.event(event);
        self.position = expected;
        if event.encoded.kind == "BowlerErased"
            && let Event::League(LeagueEvent::BowlerErased { parts, .. }) =
                event.decode().map_err(|fault| fault.within(entry))?.event
        {
            self.erased.extend(parts);
        }
        Ok(())
    }

    fn part(&mut self, part: &Part) -> Result<(), SystemError> {
        let entry = self.entry();
        let position = part.id.position;
        let broken = |problem| match position {
            Position(0) => SystemError::broken(entry, format!("its reason or file name {problem}")),
            _ => SystemError::broken(entry, format!("the private part of event {position} {problem}")),
        };
        let is_own =
            |own: &Entry| position.0 == 0 || (own.first_position..=self.position).contains(&position);
        let fits = part.id.entry == entry
            && self.last_part < Some(part.id)
            && self.newest.as_ref().is_some_and(is_own);
        let hasher = match &mut self.hasher {
            Some(hasher) if fits => hasher,
            _ => return Err(broken("is out of place")),
        };
        hasher.part(part);
        self.last_part = Some(part.id);
        match (&part.salt, &part.data) {
            (None, None) => _ = self.blank.insert(part.id),
            (Some(salt), Some(data))
                if !salt.contains('\n') && Part::digest_of(salt, data) == part.digest =>
            {
                if position.0 == 0 && serde_json::from_str::<Note>(data).is_err() {
                    return Err(broken("can't be read"));
                }
            }
            _ => return Err(broken("was altered")),
        }
        Ok(())
    }

    /// Closes the newest entry if it is still open, checking its last position and its hash.
    fn close(&mut self) -> Result<(), SystemError> {
        let Some((hasher, entry)) = self.hasher.take().zip(self.newest.as_ref()) else { return Ok(()) };
        if self.position != entry.last_position {
            let problem = format!("its events end at {}, not at {}", self.position, entry.last_position);
            return Err(SystemError::broken(entry.number, problem));
        }
        if hasher.finish() != entry.hash {
            return Err(SystemError::broken(entry.number, "it was altered, and no longer has its hash"));
        }
        Ok(())
    }

    /// Ends the check and returns the last entry, which must be the one that the league's head names.
    pub fn finish(
        mut self,
        number: EntryNumber,
        position: Position,
        hash: &str,
    ) -> Result<Entry, SystemError> {
        self.close()?;
        let reached = self.entry();
        let last = if reached >= number { self.newest } else { None };
        let last = last.ok_or_else(|| SystemError::broken(EntryNumber(reached.0 + 1), "it is missing"))?;
        if (last.number, last.last_position, last.hash.as_str()) != (number, position, hash) {
            return Err(SystemError::broken(reached, "the league's head doesn't agree with it"));
        }
        match self.blank.symmetric_difference(&self.erased).next() {
            Some(part) if self.blank.contains(part) => {
                Err(SystemError::broken(part.entry, "a private part is blank, though no erasure lists it"))
            }
            Some(part) => Err(SystemError::broken(part.entry, "a private part was erased, but is not blank")),
            None => Ok(last),
        }
    }
}

/// Reads a league's entries in order, each with the private part that holds its note.
struct Entries {
    page: std::vec::IntoIter<Entry>,
    notes: HashMap<EntryNumber, Part>,
    page_size: i64,
}

impl Entries {
    async fn next(
        &mut self,
        tx: &mut Tx,
        league: LeagueKey,
        number: EntryNumber,
    ) -> Result<(Entry, Option<Part>), SystemError> {
        while self.page.len() == 0 {
            let last = EntryNumber(number.0 + self.page_size - 1);
            match tx.entries(league, number..=last).await {
                Ok(page) if page.is_empty() => break,
                Ok(page) => {
                    let sql = "position = 0 AND entry BETWEEN $2 AND $3";
                    let notes = tx.parts(sql, &params![league, number.0, last.0]).await?;
                    self.notes = notes.into_iter().map(|note| (note.id.entry, note)).collect();
                    self.page = page.into_iter();
                }
                // From here on, entries are read one at a time, to find the unreadable one.
                Err(fault) if fault.is_unreadable_row() && self.page_size > 1 => self.page_size = 1,
                Err(fault) if fault.is_unreadable_row() => {
                    return Err(SystemError::broken(number, "its row or its note can't be read"));
                }
                Err(fault) => return Err(fault),
            }
        }
        let entry = self.page.next().ok_or_else(|| SystemError::broken(number, "it is missing"))?;
        Ok((entry, self.notes.remove(&number)))
    }
}

/// Checks the league's whole log a page at a time, and passes each link to `visit`.
pub(super) async fn walk(
    tx: &mut Tx,
    head: &Head,
    mut visit: impl FnMut(LogItem<'_>) -> Result<(), SystemError>,
) -> Result<(), SystemError> {
    let mut chain = Chain::new(head.id);
    let mut span = LogRange::whole(head);
    let mut entries =
        Entries { page: Vec::new().into_iter(), notes: HashMap::new(), page_size: ENTRIES_PER_PAGE };
    let mut follow = |chain: &mut Chain, link: LogItem<'_>| chain.add(link).and_then(|()| visit(link));
    let mut own_parts = Vec::new();
    let mut parts_seen = 0;
    let mut entry_end = Position(0);
    while let Some(page) = tx.next_page(&mut span).await? {
        let (first, last) = page.positions().into_inner();
        let parts = tx.parts("position BETWEEN $2 AND $3", &params![head.key, first.0, last.0]).await?;
        let mut parts = parts.into_iter().peekable();
        for event in page.events() {
            if chain.position == entry_end {
                let (entry, note) = entries.next(tx, head.key, EntryNumber(chain.entry().0 + 1)).await?;
                follow(&mut chain, LogItem::Entry(&entry))?;
                own_parts = Vec::from_iter(note);
                entry_end = entry.last_position;
            }
            let event = event.map_err(|fault| fault.within(chain.entry()))?;
            follow(&mut chain, LogItem::Event(&event))?;
            own_parts.extend(std::iter::from_fn(|| parts.next_if(|part| part.id.position == event.position)));
            if event.position == entry_end {
                own_parts.iter().try_for_each(|part| follow(&mut chain, LogItem::Part(part)))?;
                parts_seen += own_parts.len() as i64;
                chain.close()?;
            }
        }
    }
    let last = chain.finish(head.entry, head.position, &head.hash)?;
    if last.recorded_at != head.recorded_at {
        return Err(SystemError::broken(last.number, "the league's head doesn't agree with its time"));
    }
    check_no_other_rows(tx, head, parts_seen).await
}

async fn check_no_other_rows(tx: &mut Tx, head: &Head, parts: i64) -> Result<(), SystemError> {
    let sql = "SELECT (SELECT count(*) FROM entries WHERE league = $1), \
                      (SELECT count(*) FROM events WHERE league = $1), \
                      (SELECT count(*) FROM private_parts WHERE league = $1)";
    if tx.row(sql, &params![head.key]).await? == Some((head.entry.0, head.position.0, parts)) {
        return Ok(());
    }
    let problem = "the log should end before it, but has rows that its chain doesn't reach";
    Err(SystemError::broken(EntryNumber(head.entry.0 + 1), problem))
}
