//! What one entry did, as anyone who may see the league may know it.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::Serialize;

use crate::{
    app::{App, Audience, Reading, Result, Target, Viewpoint, aside, history::Narrator},
    league::{
        EntryNumber, Event, Footprint, Game, Position, Recorded, SeasonId, State, Stream, TeamId, Week,
    },
    reports::{GameCard, LogLine},
    store::Head,
};

const ENTRIES_PER_READ: i64 = 200;
/// A large league's night has fewer games than this, and a season's import has far more.
const MOST_CARDS: usize = 600;

/// One team's night.
pub(super) type Side = (SeasonId, Week, TeamId);

#[derive(Default)]
pub struct Change {
    pub(super) entry: EntryNumber,
    /// False for an entry that is not for the public, and only keeps its place in the line.
    pub(super) is_told: bool,
    position: Position,
    recorded_at: DateTime<Utc>,
    action: String,
    summary: String,
    /// Those whose games it touched.
    sides: BTreeSet<Side>,
    /// What its other events name.
    set_up: Footprint,
    cards: Vec<(Option<Side>, GameCard)>,
    removed: Vec<(Option<Side>, GameCard)>,
    reload: bool,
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

impl Change {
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
        }
    }

    fn untold(entry: EntryNumber) -> Self {
        Self { entry, ..Self::default() }
    }

    pub(super) fn concerns(&self, side @ (season, week, team): Side) -> bool {
        self.sides.contains(&side) || (self.set_up.names_week(season, week) && self.set_up.names_team(team))
    }

    /// With only these sides' games, or else with all.
    pub(super) fn update<'a>(&'a self, sides: Option<&[Side]>) -> Update<'a> {
        let is_wanted =
            |side: Option<Side>| sides.is_none_or(|sides| side.is_some_and(|side| sides.contains(&side)));
        let wanted = |cards: &'a [(Option<Side>, GameCard)]| {
            cards.iter().filter(|&&(side, _)| is_wanted(side)).map(|(_, card)| card).collect()
        };
        let Self { entry, position, recorded_at, reload, ref action, ref summary, .. } = *self;
        let (cards, removed) = (wanted(&self.cards), wanted(&self.removed));
        Update { entry, position, recorded_at, action, summary, cards, removed, reload }
    }
}

fn side_of(game: &Game) -> Option<Side> {
    Some((game.season, game.placement.week, game.placement.team?))
}

impl App {
    /// The next few, and none at the end of the log.
    pub(super) async fn changes_after(&self, league: &Head, entry: EntryNumber) -> Result<Vec<Change>> {
        let (app, target) = (self.clone(), Target { league: Some(league.id.to_string()), season: None });
        // One of them may be a season's import.
        aside(async move { app.read_changes(target, entry).await }).await
    }

    async fn read_changes(&self, target: Target, entry: EntryNumber) -> Result<Vec<Change>> {
        let Reading { mut tx, head, .. } =
            self.reading(&Viewpoint { audience: Audience::Public, ..target.into() }).await?;
        let numbers = EntryNumber(entry.0 + 1)..=EntryNumber(entry.0 + ENTRIES_PER_READ);
        let entries = tx.entries(head.key, numbers).await?;
        let mut narrator = Narrator::new(&mut tx, &head, Audience::Public, &[]).await?;
        let mut told = narrator.tell_as(&mut tx, &entries, Change::new).await?.into_iter().peekable();
        let change =
            |entry| told.next_if(|change| change.entry == entry).unwrap_or_else(|| Change::untold(entry));
        Ok(entries.iter().map(|entry| entry.number).map(change).collect())
    }
}
