//! Describes the log's entries in sentences. Each entry is described from the league's state just before and
//! just after it, so it reads the same on any page and at any later time.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use crate::{
    app::{Audience, Result, SystemError},
    league::{EntryNumber, Event, Footprint, Position, Recorded, State, Stream, Undone, Undos},
    reports::{self, LogLine},
    store::{Entry, Head, LogRange, Tx, abridged::abridged_events, event_index, past},
};

/// Short entries are read together, about this many events at a time.
const EVENTS_AT_A_TIME: i64 = 20_000;
/// When the narrator has loaded more streams than this, it forgets the games that it has loaded.
const MOST_KNOWN: usize = 20_000;

/// A filter that chooses entries by what one of their events or games names.
pub type EntryFilter<'a> = Box<dyn Fn(&Footprint) -> bool + Send + Sync + 'a>;

pub struct Narrator<'a> {
    head: &'a Head,
    undos: Undos,
    undone: Undone,
    audience: Audience,
    concerns: &'a [EntryFilter<'a>],
    /// The streams in `known`, as they stood at `position`.
    state: State,
    known: HashSet<Stream>,
    position: Position,
    /// The description of each entry that an undo refers to, filled in once that entry has been described.
    originals: HashMap<EntryNumber, Option<Told>>,
}

#[derive(Clone)]
struct Told {
    summary: String,
    is_of_concern: bool,
}

impl<'a> Narrator<'a> {
    /// Creates a narrator that describes only what `audience` may see, and only the entries with an event or a
    /// game that meets every concern.
    pub async fn new(
        tx: &mut Tx,
        head: &'a Head,
        audience: Audience,
        concerns: &'a [EntryFilter<'a>],
    ) -> Result<Self> {
        let undos = tx.undos(head).await?;
        let originals = undos.values().map(|&target| (target, None)).collect();
        Ok(Self { originals, undone: Undone::by(&undos), ..Self::afresh(head, undos, audience, concerns) })
    }

    fn afresh(head: &'a Head, undos: Undos, audience: Audience, concerns: &'a [EntryFilter<'a>]) -> Self {
        Self {
            head,
            undos,
            undone: Undone::default(),
            audience,
            concerns,
            state: State::default(),
            known: HashSet::new(),
            position: Position::default(),
            originals: HashMap::new(),
        }
    }

    pub async fn tell(&mut self, tx: &mut Tx, numbers: RangeInclusive<EntryNumber>) -> Result<Vec<LogLine>> {
        let mut lines = Vec::new();
        let entries = tx.entries(self.head.key, numbers).await?;
        for run in entries.chunk_by(|entry, next| !entry.is_long() && !next.is_long()) {
            let entry = &run[0];
            if !entry.is_long() {
                lines.extend(self.tell_as(tx, run, |line, _, _, _| line).await?);
                continue;
            }
            let told = match entry.undoes {
                Some(target) => self.undo_of(tx, target).await?,
                None => self.tell_alone(tx, entry).await?,
            };
            if told.is_of_concern {
                lines.push(self.line(entry, told.summary));
            }
        }
        Ok(lines)
    }

    /// Describes entries, and maps each line through `make`. It receives the line, the entry's events, their
    /// streams as they stood before the entry, and the state after it.
    pub async fn tell_as<T>(
        &mut self,
        tx: &mut Tx,
        entries: &[Entry],
        make: fn(LogLine, &[Recorded], &State, &State) -> T,
    ) -> Result<Vec<T>> {
        let mut lines = Vec::new();
        for run in entries.chunk_by(are_read_together) {
            let events = self.events_of(tx, &run[0], &run[run.len() - 1]).await?;
            self.prepare(tx, &run[0], &events).await?;
            let mut rest = events.as_slice();
            for entry in run {
                let events =
                    rest.split_off(..rest.partition_point(|it| it.entry == entry.number)).unwrap_or_default();
                let before = self.streams_of(events);
                let told = match entry.undoes {
                    None => self.follow(events).map(|()| self.told(events, &before))?,
                    Some(target) => {
                        let after = self.head_at(entry.number, entry.last_position);
                        past::recall(tx, &after, Stream::all_of(events), &mut self.state).await?;
                        self.undo_of(tx, target).await?
                    }
                };
                self.position = entry.last_position;
                self.originals.entry(entry.number).and_modify(|original| *original = Some(told.clone()));
                if told.is_of_concern {
                    lines.push(make(self.line(entry, told.summary), events, &before, &self.state));
                }
            }
        }
        Ok(lines)
    }

    /// Describes what an undo of `target` does.
    pub async fn summary_of_undo(&mut self, tx: &mut Tx, target: EntryNumber) -> Result<String> {
        Ok(self.undo_of(tx, target).await?.summary)
    }

    /// Describes one entry that is not an undo. A long entry's balls are not read.
    async fn tell_alone(&mut self, tx: &mut Tx, entry: &Entry) -> Result<Told> {
        let mut events = if entry.is_long() {
            abridged_events(tx, self.head, entry).await?
        } else {
            self.events_of(tx, entry, entry).await?
        };
        events.retain(|recorded| self.audience.is_among(recorded.readers()));
        self.prepare(tx, entry, &events).await?;
        let before = self.streams_of(&events);
        self.follow(&events)?;
        self.position = entry.last_position;
        let told = self.told(&events, &before);
        self.originals.entry(entry.number).and_modify(|original| *original = Some(told.clone()));
        // The games are forgotten because they may lack their balls, which a later entry may correct.
        self.state.games = Default::default();
        self.known.retain(|stream| stream.game().is_none());
        Ok(told)
    }

    async fn events_of(&self, tx: &mut Tx, first: &Entry, last: &Entry) -> Result<Vec<Recorded>> {
        let span = LogRange::whole(self.head).from(first.first_position).through(last.last_position);
        Ok(tx.events(span, |recorded| self.audience.is_among(recorded.readers())).await?)
    }

    /// Loads the streams that these events need, as they stood just before the `first` entry.
    async fn prepare(&mut self, tx: &mut Tx, first: &Entry, events: &[Recorded]) -> Result<()> {
        let before = self.head_at(EntryNumber(first.number.0 - 1), Position(first.first_position.0 - 1));
        let mut unknown = Stream::with_their_names(events);
        if before.position != self.position || self.known.len() > MOST_KNOWN {
            let skipped = (self.position.min(before.position), self.position.max(before.position));
            let mut unchanged = HashSet::new();
            for &stream in self.known.iter().filter(|it| it.game().is_none() && unknown.contains(it)) {
                if !event_index::has_changed(tx, self.head.key, stream, skipped).await? {
                    unchanged.insert(stream);
                }
            }
            self.known = unchanged;
            self.state.games = Default::default();
            self.position = before.position;
        }
        unknown.retain(|&stream| self.known.insert(stream));
        Ok(past::recall(tx, &before, unknown, &mut self.state).await?)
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
    fn follow(&mut self, events: &[Recorded]) -> Result<()> {
        for recorded in events {
            self.state
                .apply(recorded, &Undone::default())
                .map_err(|misfit| SystemError::damaged(recorded.position, misfit))?;
        }
        Ok(())
    }

    /// Describes the entry that has just been applied.
    fn told(&self, events: &[Recorded], before: &State) -> Told {
        let footprints = || {
            let games = Stream::all_of(events).into_iter().filter_map(Stream::game);
            let games = games.flat_map(|id| [before.games.get(id), self.state.games.get(id)]).flatten();
            let set_up = events.iter().filter(|recorded| !matches!(recorded.event, Event::Game(_)));
            games.map(Footprint::of_game).chain(set_up.map(|one| Footprint::of([one])))
        };
        let is_of_concern =
            !events.is_empty() && (self.concerns.is_empty() || footprints().any(|it| self.is_met_by(&it)));
        let summary =
            if is_of_concern { reports::summary(events, before, &self.state) } else { String::new() };
        Told { summary, is_of_concern }
    }

    fn is_met_by(&self, footprint: &Footprint) -> bool {
        self.concerns.iter().all(|concern| concern(footprint))
    }

    async fn undo_of(&self, tx: &mut Tx, target: EntryNumber) -> Result<Told> {
        let (original, restores) = Undone::original(&self.undos, target);
        let told = match self.originals.get(&original) {
            Some(Some(told)) => told.clone(),
            _ => {
                let entry = tx.entry(self.head.key, original).await?;
                let entry = entry.ok_or_else(|| {
                    SystemError::internal(format!("entry {original} is missing from the log"))
                })?;
                let mut other = Self::afresh(self.head, Undos::new(), self.audience, self.concerns);
                other.tell_alone(tx, &entry).await?
            }
        };
        Ok(Told { summary: reports::summary_of_undo(restores, &told.summary), ..told })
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
