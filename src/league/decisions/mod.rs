//! The decisions that accept or refuse a command. Each runs its guard clauses and then adds its events. A
//! decision that would change nothing records nothing, so repeating a command is harmless.

mod bowler_nights;
mod corrections;
mod erasure;
mod games;
mod lineups;
mod money;
mod odd_nights;
mod pairings;
mod people;
mod playoffs;
mod probable_mistakes;
mod remaking;
mod rosters;
mod rule_changes;
mod schedule;
mod scoring;
mod seasons;
mod sheets;
mod teams;
#[cfg(test)]
mod tests;
mod time_zone;
mod undo;

use std::collections::HashSet;

pub use bowler_nights::{BowlerNight, GivenGame};
pub use erasure::*;
pub use games::{LineupSlot, OnConflict};
pub use lineups::NightInLineup;
pub use probable_mistakes::first_few;
pub use remaking::weeks_in_words;
pub use undo::UndoEvidence;

use super::{
    Action, BowlerId, Code, Details, EntryNumber, Event, Game, GameEvent, GameId, Highs, LeagueEvent, People,
    Person, Position, Recorded, Refusal, Season, SeasonEvent, SeasonId, State, Stream, Undone, Warning,
    refusal, refuse,
};
use crate::scoring::System;

/// A log entry that is being built. Each event is applied as it is added, so the next decision sees it. After a
/// refusal the whole draft is thrown away.
#[derive(Debug)]
pub struct Draft {
    pub state: State,
    /// The earlier state of the streams that the events change.
    pub before: State,
    /// The season that the decisions are about.
    pub season_id: SeasonId,
    pub events: Vec<Recorded>,
    pub warnings: Vec<Warning>,
    /// Whether the entry changes recorded facts, and so needs a reason and a list of its effects.
    pub is_correction: bool,
    pub undoes: Option<EntryNumber>,
    /// A description of each text that an erasure blanks.
    pub erased_texts: Vec<String>,
    /// Every version of the details of the person whom the entry erases.
    pub erased_details: Vec<Details>,
    entry: EntryNumber,
    after: Position,
    changed: HashSet<Stream>,
}

impl Draft {
    /// Starts a draft of entry number `entry`, whose events will follow position `after`.
    pub fn new(state: State, entry: EntryNumber, after: Position) -> Self {
        let events = Vec::new();
        let warnings = Vec::new();
        let season_id = SeasonId::default();
        let (before, changed) = Default::default();
        Self {
            state,
            before,
            season_id,
            events,
            warnings,
            is_correction: false,
            undoes: None,
            erased_texts: Vec::new(),
            erased_details: Vec::new(),
            entry,
            after,
            changed,
        }
    }

    pub fn season(&self) -> &Season {
        self.state.season(self.season_id)
    }

    pub fn people(&self) -> &People {
        &self.state.league.people
    }

    pub fn person(&self, bowler: BowlerId) -> Result<&Person, Refusal> {
        self.people().get(bowler).ok_or_else(|| refusal!(UnknownBowler, "there is no bowler #{bowler}"))
    }

    pub fn game(&self, game: GameId) -> Result<&Game, Refusal> {
        self.state.games.get(game).ok_or_else(|| refusal!(UnknownGame, "there is no game #{game}"))
    }

    /// Returns those of the season's games that are loaded.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.state.games.of_season(self.season_id)
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Returns the next event's position, which is also the id of whatever that event creates.
    fn next_position(&self) -> i64 {
        self.after.0 + self.events.len() as i64 + 1
    }

    fn league_event(&mut self, event: LeagueEvent) -> Result<(), Refusal> {
        self.add(Stream::League, Event::League(event))
    }

    fn season_event(&mut self, event: SeasonEvent) -> Result<(), Refusal> {
        if !matches!(event, SeasonEvent::SeasonReopened {}) {
            self.check_open()?;
        }
        self.add(Stream::Season(self.season_id), Event::Season(Box::new(event)))
    }

    fn game_event(&mut self, game: GameId, event: GameEvent) -> Result<(), Refusal> {
        self.check_open()?;
        self.add(Stream::Game(self.season_id, game), Event::Game(event))
    }

    fn check_open(&self) -> Result<(), Refusal> {
        if self.season().is_closed() {
            refuse!(SeasonClosed, "the season is closed", Action::SeasonReopen);
        }
        Ok(())
    }

    fn add(&mut self, stream: Stream, event: Event) -> Result<(), Refusal> {
        if stream.id() <= self.after.0 && self.changed.insert(stream) {
            self.before.copy_from(&self.state, stream);
        }
        let recorded =
            Recorded { position: Position(self.next_position()), entry: self.entry, stream, event };
        self.state
            .apply(&recorded, &Undone::default())
            .map_err(|misfit| Code::IllegalBall.because(misfit))?;
        self.events.push(recorded);
        Ok(())
    }
}

/// Refuses an average that no one could have.
fn check_average(average: Option<i32>, system: System) -> Result<(), Refusal> {
    let most = system.perfect();
    match average.filter(|average| !(0..=most).contains(average)) {
        Some(average) => refuse!(InvalidValue, "{average} is not a possible average", "give 0 to {most}"),
        None => Ok(()),
    }
}

/// Refuses high scores that this many bowlers could not have bowled in a night of this many games.
fn check_highs(highs: Highs, bowlers: u8, games: u8, system: System) -> Result<(), Refusal> {
    let game = system.perfect() * i32::from(bowlers);
    let series = game * i32::from(games);
    for (what, high, most) in [
        ("game", highs.game, game),
        ("series", highs.series, series),
        ("handicap game", highs.handicap_game, 2 * game),
        ("handicap series", highs.handicap_series, 2 * series),
    ] {
        if let Some(high) = high.filter(|high| !(0..=most).contains(high)) {
            refuse!(InvalidValue, "{high} is not a possible high {what}", "give 0 to {most}");
        }
    }
    Ok(())
}
