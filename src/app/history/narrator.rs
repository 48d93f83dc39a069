//! Telling the log's entries as sentences. Each is told from the league as it stood just before and
//! after, so it reads the same on any page and at any later time.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use super::retold::{Gist, Recollection};
use crate::{
    app::{Audience, Command, Fault, Result, commands::Roll},
    league::{EntryNumber, Event, Footprint, Position, Recorded, State, Stream, Undone, Undos},
    reports::{self, LogLine},
    store::{Entry, Head, Span, Tx},
};

/// Short entries are read together, about this many events at a time.
const EVENTS_AT_A_TIME: i64 = 20_000;
/// Past this many, it forgets the games that it has met.
const MOST_KNOWN: usize = 20_000;

/// Chooses entries by what one of their events or games names.
pub type Concern<'a> = Box<dyn Fn(&Footprint) -> bool + Send + Sync + 'a>;

pub struct Narrator<'a> {
    head: &'a Head,
    undos: Undos,
    undone: Undone,
    audience: Audience,
    concerns: &'a [Concern<'a>],
    recollection: Option<Recollection<'a>>,
    /// The streams in `known`, as they stood at `position`.
    state: State,
    known: HashSet<Stream>,
    position: Position,
    /// Each entry that some undo rests on, once it has been told.
    originals: HashMap<EntryNumber, Option<Told>>,
}

#[derive(Clone)]
struct Told {
    summary: String,
    is_of_concern: bool,
}

impl<'a> Narrator<'a> {
    /// It tells only what is for that audience, and only the entries with an event or a game that meets every concern.
    pub async fn new(
        tx: &mut Tx,
        head: &'a Head,
        audience: Audience,
        concerns: &'a [Concern<'a>],
    ) -> Result<Self> {
        let undos = tx.undos(head).await?;
        let originals = undos.values().map(|&target| (target, None)).collect();
        Ok(Self { originals, undone: Undone::by(&undos), ..Self::afresh(head, undos, audience, concerns) })
    }

    pub(super) fn with(self, recollection: Recollection<'a>) -> Self {
        Self { recollection: Some(recollection), ..self }
    }

    fn afresh(head: &'a Head, undos: Undos, audience: Audience, concerns: &'a [Concern<'a>]) -> Self {
        let (state, known, position, originals, undone, recollection) = Default::default();
        Self { head, undos, undone, audience, concerns, recollection, state, known, position, originals }
    }

    pub async fn tell(&mut self, tx: &mut Tx, numbers: RangeInclusive<EntryNumber>) -> Result<Vec<LogLine>> {
        let (mut lines, mut new) = (Vec::new(), Vec::new());
        for entry in tx.entries(self.head.key, numbers).await? {
            match self.remembered(&entry) {
                Some(told) => lines.extend(told.is_of_concern.then(|| self.line(&entry, told.summary))),
                None => new.push(entry),
            }
        }
        lines.extend(self.tell_as(tx, &new, |line, _, _, _| line).await?);
        lines.sort_by_key(|line| line.entry);
        Ok(lines)
    }

    /// `make` is given each line with its events, their streams before it, and the state after it.
    pub async fn tell_as<T>(
        &mut self,
        tx: &mut Tx,
        entries: &[Entry],
        make: fn(LogLine, &[Recorded], &State, &State) -> T,
    ) -> Result<Vec<T>> {
        let mut lines = Vec::new();
        for run in entries.chunk_by(are_read_together) {
            let events = self.prepare(tx, &run[0], &run[run.len() - 1]).await?;
            let mut rest = events.as_slice();
            for entry in run {
                let events =
                    rest.split_off(..rest.partition_point(|it| it.entry == entry.number)).unwrap_or_default();
                let before = self.streams_of(events);
                let told = match entry.undoes {
                    None => self.follow(entry, events, &before)?,
                    Some(target) => {
                        let after = self.head_at(entry.number, entry.last_position);
                        tx.recall(&after, Stream::all_of(events), &mut self.state).await?;
                        self.undo_of(tx, target).await?
                    }
                };
                self.position = entry.last_position;
                self.originals.entry(entry.number).and_modify(|original| *original = Some(told.clone()));
                let line = told.is_of_concern.then(|| self.line(entry, told.summary));
                lines.extend(line.map(|line| make(line, events, &before, &self.state)));
            }
        }
        Ok(lines)
    }

    /// What an undo of `target` does.
    pub async fn summary_of_undo(&mut self, tx: &mut Tx, target: EntryNumber) -> Result<String> {
        Ok(self.undo_of(tx, target).await?.summary)
    }

    /// The entries' events, with the state brought to just before them.
    async fn prepare(&mut self, tx: &mut Tx, first: &Entry, last: &Entry) -> Result<Vec<Recorded>> {
        let before = self.head_at(EntryNumber(first.number.0 - 1), Position(first.first_position.0 - 1));
        let span = Span::whole(self.head).from(first.first_position).through(last.last_position);
        let audience = self.audience;
        let events = tx.events(span, |recorded| audience.is_among(recorded.readers())).await?;
        let mut unknown = Stream::with_their_names(&events);
        if before.position != self.position || self.known.len() > MOST_KNOWN {
            let skipped = (self.position.min(before.position), self.position.max(before.position));
            let mut unchanged = HashSet::new();
            for &stream in self.known.iter().filter(|it| it.game().is_none() && unknown.contains(it)) {
                if !tx.has_changed(self.head.key, stream, skipped).await? {
                    unchanged.insert(stream);
                }
            }
            (self.known, self.state.games, self.position) = (unchanged, Default::default(), before.position);
        }
        unknown.retain(|&stream| self.known.insert(stream));
        tx.recall(&before, unknown, &mut self.state).await?;
        Ok(events)
    }

    fn head_at(&self, entry: EntryNumber, position: Position) -> Head {
        Head { entry, position, ..self.head.clone() }
    }

    fn streams_of(&self, events: &[Recorded]) -> State {
        let mut copy = State::default();
        Stream::all_of(events).into_iter().for_each(|stream| copy.copy_from(&self.state, stream));
        copy
    }

    /// Applies one entry that is not an undo.
    fn follow(&mut self, entry: &Entry, events: &[Recorded], before: &State) -> Result<Told> {
        for recorded in events {
            self.state
                .apply(recorded, &Undone::default())
                .map_err(|misfit| Fault::damaged(recorded.position, misfit))?;
        }
        let footprints = || {
            let games = Stream::all_of(events).into_iter().filter_map(Stream::game);
            let games = games.flat_map(|id| [before.games.get(id), self.state.games.get(id)]).flatten();
            let set_up = events.iter().filter(|recorded| !matches!(recorded.event, Event::Game(_)));
            games.map(Footprint::of_game).chain(set_up.map(|one| Footprint::of([one])))
        };
        let is_of_concern =
            !events.is_empty() && (self.concerns.is_empty() || footprints().any(|it| self.is_met_by(&it)));
        let recollection = self.recollection_for(entry).filter(|_| !events.is_empty());
        if !is_of_concern && recollection.is_none() {
            return Ok(Told { summary: String::new(), is_of_concern });
        }
        let summary = reports::summary(events, before, &self.state);
        if let Some(recollection) = recollection {
            let mut names = Footprint::default();
            footprints().for_each(|footprint| names.mention(&footprint));
            recollection.keep(entry, Gist { summary: summary.clone(), names });
        }
        Ok(Told { summary, is_of_concern })
    }

    fn is_met_by(&self, footprint: &Footprint) -> bool {
        self.concerns.iter().all(|concern| concern(footprint))
    }

    /// Balls are too many to remember, and quick to tell.
    fn recollection_for(&self, entry: &Entry) -> Option<Recollection<'a>> {
        self.recollection.filter(|_| entry.action != Roll::ACTION)
    }

    fn remembered(&self, entry: &Entry) -> Option<Told> {
        let gist = self.recollection_for(entry)?.gist_of(entry)?;
        let is_of_concern = self.is_met_by(&gist.names);
        // A bowler and a week may each be named, but by different games.
        let is_sure = !is_of_concern || self.concerns.len() < 2;
        is_sure.then(|| Told { summary: gist.summary.clone(), is_of_concern })
    }

    async fn undo_of(&self, tx: &mut Tx, target: EntryNumber) -> Result<Told> {
        let (original, restores) = Undone::original(&self.undos, target);
        let told = match self.originals.get(&original) {
            Some(Some(told)) => told.clone(),
            _ => {
                let entry = tx.entry(self.head.key, original).await?;
                let entry = entry
                    .ok_or_else(|| Fault::internal(format!("entry {original} is missing from the log")))?;
                match self.remembered(&entry) {
                    Some(told) => told,
                    None => {
                        let mut other = Self::afresh(self.head, Undos::new(), self.audience, self.concerns);
                        other.recollection = self.recollection;
                        let events = other.prepare(tx, &entry, &entry).await?;
                        other.follow(&entry, &events, &other.streams_of(&events))?
                    }
                }
            }
        };
        Ok(Told { summary: reports::summary_of_undo(target, original, restores, &told.summary), ..told })
    }

    fn line(&self, entry: &Entry, summary: String) -> LogLine {
        LogLine {
            entry: entry.number,
            recorded_at: entry.recorded_at,
            actor: entry.actor.clone(),
            action: entry.action.clone(),
            summary,
            is_correction: entry.correction || entry.undoes.is_some(),
            reason: entry.note.reason.clone(),
            file: entry.note.file.clone(),
            undoes: entry.undoes,
            undone_by: self.undone.undo_of(entry.number),
        }
    }
}

fn are_read_together(entry: &Entry, next: &Entry) -> bool {
    let part = |position: Position| position.0 / EVENTS_AT_A_TIME;
    next.number.0 == entry.number.0 + 1 && part(entry.first_position) == part(next.last_position)
}
