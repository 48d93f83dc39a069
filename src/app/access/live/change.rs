//! Describes what one entry did, using only what every viewer of the league may know.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::Serialize;

use crate::{
    app::{App, Audience, ReadContext, Reading, Result, Target, history::Narrator, run_blocking},
    league::{
        Children, EntryNumber, Event, Footprint, Game, Position, Recorded, SeasonId, State, Stream, TeamId,
        Week,
    },
    reports::{GameCard, LogLine},
    store::{Entry, Head},
};

const ENTRIES_PER_READ: i64 = 200;
/// The most game cards in one change. A large league's night has fewer games than this, and a season's import
/// has far more.
const MOST_CARDS: usize = 600;
/// This is more events than `MOST_CARDS` games can have, ball by ball. The events of a longer entry are not
/// read.
const MOST_EVENTS: i64 = 20_000;

/// One team's night of bowling.
pub(super) type TeamNightKey = (SeasonId, Week, TeamId);

#[derive(Default)]
pub struct LiveChange {
    pub(super) entry: EntryNumber,
    /// False for an entry that is not public. Such a change only holds the entry's place in the sequence.
    pub(super) is_told: bool,
    position: Position,
    recorded_at: DateTime<Utc>,
    action: String,
    summary: String,
    /// The sides whose games the entry touched.
    sides: BTreeSet<TeamNightKey>,
    /// The weeks and teams that the entry's other events name.
    set_up: Footprint,
    cards: Vec<(Option<TeamNightKey>, GameCard)>,
    removed: Vec<(Option<TeamNightKey>, GameCard)>,
    reload: bool,
    /// Whether the entry was too long to learn whose games it touched, so that it concerns every viewer.
    concerns_everyone: bool,
}

/// One entry of the log, for a viewer.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Update<'a> {
    pub entry: EntryNumber,
    /// Of the entry's last event. It is also the message's id.
    pub position: Position,
    pub recorded_at: DateTime<Utc>,
    /// Which command it was, such as `roll`.
    pub action: &'a str,
    pub summary: &'a str,
    /// The games that it touched, as it left them.
    pub cards: Vec<&'a GameCard>,
    /// The games that it took away, or moved elsewhere, as they were.
    pub removed: Vec<&'a GameCard>,
    /// Whether it did more than the cards show, as a change of roster or a season's import does.
    pub reload: bool,
}

impl LiveChange {
    fn new(line: LogLine, events: &[Recorded], before: &State, after: &State) -> Self {
        let streams = Stream::all_of(events);
        let ids = streams.iter().filter_map(|stream| match *stream {
            Stream::Game(_, id) => Some(id),
            _ => None,
        });
        let stands = |game: &&Game| !game.voided;
        let games: Vec<_> =
            ids.map(|id| [before, after].map(|state| state.games.get(id).filter(stands))).collect();
        let shown = if games.len() <= MOST_CARDS { games.as_slice() } else { &[] };
        let card = |game| (side_of(game), GameCard::new(after, game));
        let has_left = |old: &Game, new: Option<&Game>| new.is_none_or(|new| new.placement != old.placement);
        Self {
            entry: line.entry,
            is_told: true,
            position: events.last().map(|last| last.position).unwrap_or_default(),
            recorded_at: line.recorded_at,
            action: line.action,
            summary: line.summary,
            sides: games.iter().flatten().filter_map(|&game| side_of(game?)).collect(),
            set_up: Footprint::of(
                events.iter().filter(|recorded| matches!(recorded.event, Event::Season(_))),
            ),
            cards: shown.iter().filter_map(|&[_, new]| new.map(card)).collect(),
            removed: (shown.iter())
                .filter_map(|&[old, new]| old.filter(|old| has_left(old, new)).map(card))
                .collect(),
            reload: shown.len() < streams.len(),
            concerns_everyone: false,
        }
    }

    /// Shortens children's names. All of a league's viewers share one stream, so every viewer gets the public
    /// version.
    fn shorten_names(&mut self, children: &Children) {
        children.shorten_text(&mut self.summary);
        for (_, card) in self.cards.iter_mut().chain(&mut self.removed) {
            if let Some(name) = card.bowler_id.and_then(|bowler| children.short_name(bowler)) {
                card.card.bowler = name.to_owned();
            }
            card.team.iter_mut().for_each(|team| children.shorten_text(team));
        }
    }

    fn untold(entry: EntryNumber) -> Self {
        Self { entry, ..Self::default() }
    }

    pub(super) fn concerns(&self, side @ (season, week, team): TeamNightKey) -> bool {
        self.concerns_everyone
            || self.sides.contains(&side)
            || (self.set_up.names_week(season, week) && self.set_up.names_team(team))
    }

    /// Returns the update for a viewer, with only the games of `sides`, or with all games if `sides` is `None`.
    pub(super) fn update<'a>(&'a self, sides: Option<&[TeamNightKey]>) -> Update<'a> {
        let is_wanted = |side: Option<TeamNightKey>| {
            sides.is_none_or(|sides| side.is_some_and(|side| sides.contains(&side)))
        };
        let wanted = |cards: &'a [(Option<TeamNightKey>, GameCard)]| {
            cards.iter().filter(|&&(side, _)| is_wanted(side)).map(|(_, card)| card).collect()
        };
        let Self { entry, position, recorded_at, reload, ref action, ref summary, .. } = *self;
        let cards = wanted(&self.cards);
        let removed = wanted(&self.removed);
        Update { entry, position, recorded_at, action, summary, cards, removed, reload }
    }
}

fn side_of(game: &Game) -> Option<TeamNightKey> {
    Some((game.season, game.placement.week, game.placement.team?))
}

impl App {
    /// Returns the changes of the next few entries after `entry`, or none at the end of the log.
    pub(super) async fn changes_after(&self, league: &Head, entry: EntryNumber) -> Result<Vec<LiveChange>> {
        let app = self.clone();
        let target = Target { league: Some(league.id.to_string()), season: None };
        // One of the entries may be a season's import, which is slow to read.
        run_blocking(async move { app.read_changes(target, entry).await }).await
    }

    async fn read_changes(&self, target: Target, entry: EntryNumber) -> Result<Vec<LiveChange>> {
        let mut reading = self.reading(&ReadContext { audience: Audience::Public, ..target.into() }).await?;
        let numbers = EntryNumber(entry.0 + 1)..=EntryNumber(entry.0 + ENTRIES_PER_READ);
        let entries = reading.tx.entries(reading.head.key, numbers).await?;
        let mut changes = Vec::new();
        for run in entries.chunk_by(|entry, next| !is_very_long(entry) && !is_very_long(next)) {
            if is_very_long(&run[0]) {
                changes.push(by_its_summary(&mut reading, &run[0]).await?);
            } else {
                changes.extend(by_their_events(&mut reading, run).await?);
            }
        }
        changes.iter_mut().for_each(|change| change.shorten_names(&reading.children));
        Ok(changes)
    }
}

fn is_very_long(entry: &Entry) -> bool {
    entry.last_position.0 - entry.first_position.0 >= MOST_EVENTS
}

async fn by_their_events(
    Reading { tx, head, .. }: &mut Reading,
    entries: &[Entry],
) -> Result<Vec<LiveChange>> {
    let mut narrator = Narrator::new(tx, head, Audience::Public, &[]).await?;
    let mut told = narrator.tell_as(tx, entries, LiveChange::new).await?.into_iter().peekable();
    let change =
        |entry| told.next_if(|change| change.entry == entry).unwrap_or_else(|| LiveChange::untold(entry));
    Ok(entries.iter().map(|entry| entry.number).map(change).collect())
}

/// Builds a change that has no cards, and tells every viewer to reload.
async fn by_its_summary(Reading { tx, head, .. }: &mut Reading, entry: &Entry) -> Result<LiveChange> {
    let mut narrator = Narrator::new(tx, head, Audience::Public, &[]).await?;
    let Some(line) = narrator.tell(tx, entry.number..=entry.number).await?.pop() else {
        return Ok(LiveChange::untold(entry.number));
    };
    Ok(LiveChange {
        entry: entry.number,
        is_told: true,
        position: entry.last_position,
        recorded_at: line.recorded_at,
        action: line.action,
        summary: line.summary,
        reload: true,
        concerns_everyone: true,
        ..LiveChange::default()
    })
}
