//! The fold of events into state. Commands, rebuilds and "as of" reads all go through [`State::apply`].

use std::collections::BTreeMap;

use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::{
    Action, BowlerId, EntryNumber, Event, Game, GameEvent, GameId, Games, LeagueEvent, Misfit, People,
    Position, Printing, Recorded, Refusal, Region, Score, Season, SeasonId, Stream, money::Books, names,
    refuse,
};
use crate::scoring;

/// The state of one league. It holds only the streams that have been loaded.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct State {
    pub league: League,
    pub seasons: BTreeMap<SeasonId, Season>,
    pub games: Games,
    pub books: BTreeMap<SeasonId, Books>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct League {
    pub name: String,
    /// The seasons, in order of creation.
    pub seasons: Vec<ListedSeason>,
    pub people: People,
    pub printing: Printing,
    /// The league's time zone. Without one, the league uses the computer's.
    pub time_zone: Option<Tz>,
    pub region: Region,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedSeason {
    pub id: SeasonId,
    pub name: String,
    /// Whether the season is imported history, which has no rules, teams or schedule.
    pub history: bool,
}

/// A map from each undo entry to the entry that it undoes.
pub type Undos = BTreeMap<EntryNumber, EntryNumber>;

/// The entries that folds skip, each mapped to the entry that undid it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Undone(BTreeMap<EntryNumber, EntryNumber>);

impl Undone {
    /// Builds the set from the pairs of [`Undos`], which must be in ascending order. An undo that was itself
    /// undone has no effect.
    pub fn by<'a>(
        undos: impl IntoIterator<Item = (&'a EntryNumber, &'a EntryNumber), IntoIter: DoubleEndedIterator>,
    ) -> Self {
        let mut undone = BTreeMap::new();
        for (&undo, &target) in undos.into_iter().rev() {
            if !undone.contains_key(&undo) {
                undone.insert(target, undo);
            }
        }
        Self(undone)
    }

    pub fn contains(&self, entry: EntryNumber) -> bool {
        self.0.contains_key(&entry)
    }

    pub fn undo_of(&self, entry: EntryNumber) -> Option<EntryNumber> {
        self.0.get(&entry).copied()
    }

    /// Follows a chain of undos from `entry` back to the entry that has events of its own. Returns that
    /// original entry, and whether undoing `entry` would restore it.
    pub fn original(undos: &Undos, mut entry: EntryNumber) -> (EntryNumber, bool) {
        let mut restores = false;
        while let Some(&target) = undos.get(&entry).filter(|&&target| target < entry) {
            entry = target;
            restores = !restores;
        }
        (entry, restores)
    }
}

impl State {
    /// Applies one event. The event is never checked against the league's rules, because it was accepted once
    /// and must stay accepted.
    pub fn apply(&mut self, recorded: &Recorded, undone: &Undone) -> Result<(), Misfit> {
        let Recorded { position, entry, stream, ref event } = *recorded;
        match (stream, event) {
            // A league keeps its name when its first entry is undone, so that it can still be found.
            (Stream::League, Event::League(event @ LeagueEvent::LeagueFounded { .. })) => {
                self.league.apply(position, event)
            }
            (_, Event::EntryUndone(_)) => self.touch(recorded),
            _ if undone.contains(entry) => self.touch(recorded),
            (Stream::League, Event::League(event)) => self.league.apply(position, event),
            (Stream::Season(season), Event::Season(event)) => {
                self.seasons.entry(season).or_default().apply(position, event)
            }
            (Stream::Season(season), Event::Side(event)) => {
                self.seasons.entry(season).or_default().side_games.apply(position, event)
            }
            (Stream::Game(season, id), Event::Game(event)) => {
                self.apply_to_game(season, id, recorded, event)?
            }
            (Stream::Money(season), Event::Money(event)) => {
                self.books.entry(season).or_default().apply(position, entry, event)
            }
            _ => return Err(Misfit::WrongStream),
        }
        Ok(())
    }

    fn apply_to_game(
        &mut self,
        season: SeasonId,
        id: GameId,
        recorded: &Recorded,
        event: &GameEvent,
    ) -> Result<(), Misfit> {
        let version = recorded.position;
        let (placement, score) = match event {
            GameEvent::GameRecorded { placement, score } => (*placement, score.clone()),
            GameEvent::FirstBallRolled { placement, ball, scoring } => {
                (*placement, Score::Balls(scoring::Game::under(*scoring).and([*ball])?.into()))
            }
            _ => {
                let applied = self
                    .games
                    .edit(id, |game| game.apply(recorded.entry, event).map(|()| game.version = version));
                return applied.ok_or(Misfit::NoGame)?;
            }
        };
        self.games.insert(Game {
            id,
            season,
            placement,
            score,
            version,
            corrections: Vec::new(),
            voided: false,
            confirmed: false,
        });
        Ok(())
    }

    /// Advances a game's version for an event that is skipped, so that a score card read before an undo is
    /// stale after it.
    fn touch(&mut self, recorded: &Recorded) {
        if let Stream::Game(_, id) = recorded.stream {
            self.games.edit(id, |game| game.version = recorded.position);
        }
    }

    /// Drops the state that was folded from a stream, so that the stream can be folded again.
    pub fn forget(&mut self, stream: Stream) {
        match stream {
            Stream::League => self.league = League::default(),
            Stream::Season(season) => _ = self.seasons.remove(&season),
            Stream::Money(season) => _ = self.books.remove(&season),
            Stream::Game(_, game) => _ = self.games.remove(game),
        }
    }

    /// Copies one stream's folded state from `other`. The books are long, so only their terms are copied,
    /// without their items.
    pub fn copy_from(&mut self, other: &Self, stream: Stream) {
        match stream {
            Stream::League => self.league.clone_from(&other.league),
            Stream::Season(id) => {
                self.seasons.extend(other.seasons.get(&id).map(|season| (id, season.clone())))
            }
            Stream::Money(id) => self.books.extend(other.books.get(&id).map(|it| (id, it.without_items()))),
            Stream::Game(_, id) => self.games.extend(other.games.get(id).cloned()),
        }
    }

    /// Returns a season's state. A season that no event has touched yet is empty.
    pub fn season(&self, id: SeasonId) -> &Season {
        static EMPTY: std::sync::LazyLock<Season> = std::sync::LazyLock::new(Season::default);
        self.seasons.get(&id).unwrap_or(&EMPTY)
    }

    /// Returns a season's books. They are empty if they have no events or were not loaded.
    pub fn books(&self, id: SeasonId) -> &Books {
        static EMPTY: std::sync::LazyLock<Books> = std::sync::LazyLock::new(Books::default);
        self.books.get(&id).unwrap_or(&EMPTY)
    }
}

impl League {
    pub fn season(&self, id: SeasonId) -> Option<&ListedSeason> {
        self.seasons.iter().find(|season| season.id == id)
    }

    pub fn season_named(&self, name: &str) -> Option<&ListedSeason> {
        let key = names::key(name);
        self.seasons.iter().find(|season| names::key(&season.name) == key)
    }

    /// Returns the named season. Without a name, returns the most recently created season, choosing imported
    /// history only if there is nothing else.
    pub fn find_season(&self, name: Option<&str>) -> Result<&ListedSeason, Refusal> {
        let found = match name {
            Some(name) => self.season_named(name),
            None => self.seasons.iter().rfind(|season| !season.history).or(self.seasons.last()),
        };
        match (found, name) {
            (Some(season), _) => Ok(season),
            (None, Some(name)) => {
                let hint = names::hint(name, self.seasons.iter().map(|season| season.name.as_str()));
                refuse!(UnknownSeason, format!("{} has no season \"{name}\"{hint}", self.name))
            }
            (None, None) => {
                refuse!(UnknownSeason, format!("{} has no season", self.name), Action::LeagueStart)
            }
        }
    }

    fn apply(&mut self, position: Position, event: &LeagueEvent) {
        use LeagueEvent::*;
        match event {
            LeagueFounded { name } | LeagueRenamed { name } => self.name.clone_from(name),
            SeasonStarted { name, history } => {
                self.seasons.push(ListedSeason {
                    id: SeasonId(position.0),
                    name: name.clone(),
                    history: *history,
                });
            }
            SeasonRenamed { season, name } => {
                self.seasons
                    .iter_mut()
                    .filter(|title| title.id == *season)
                    .for_each(|title| title.name.clone_from(name));
            }
            PrintingChosen { printing } => self.printing.clone_from(printing),
            RegionChosen { region } => self.region = *region,
            TimeZoneChosen { time_zone } => self.time_zone = Some(*time_zone),
            BowlerRegistered { details } => self.people.describe(BowlerId(position.0), details.as_deref()),
            BowlerDescribed { bowler, details } => self.people.describe(*bowler, details.as_deref()),
            BowlersMerged { duplicate, into } => self.people.merge(*duplicate, *into),
            // The erasure has already blanked the bowler's details in earlier events, so there is nothing to
            // apply.
            BowlerErased { .. } => {}
        }
    }
}
