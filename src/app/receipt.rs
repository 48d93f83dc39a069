//! The answer to a write.

use serde::Serialize;
use uuid::Uuid;

use super::{Result, Work};
use crate::{
    league::{Draft, EntryNumber, Position, Recorded, State, Stream},
    projections::Move,
    reports::{self, GameCard},
    store::{Entry, Head, Span},
};

/// A whole match has fewer games than this, and a season's import has far more.
const MOST_CARDS: usize = 48;

#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct Receipt {
    pub league: Uuid,
    /// Null where nothing was recorded: a dry run, or a command that changes nothing.
    pub entry: Option<EntryNumber>,
    /// How many events it has, or would have.
    pub events: usize,
    /// What was done, as the log says it.
    pub summary: String,
    pub warnings: Vec<String>,
    /// What a correction or an undo moved.
    pub moved: Vec<Move>,
    /// The games that it touched, where they are few.
    pub cards: Vec<GameCard>,
    /// What an erasure would blank. Only a dry run lists it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub would_erase: Vec<String>,
    pub dry_run: bool,
    /// Whether this is the answer to an earlier request with the same id.
    pub repeated: bool,
}

impl Receipt {
    pub(super) fn new(action: &str, head: &Head, draft: &Draft, moved: Vec<Move>, dry_run: bool) -> Self {
        Self {
            warnings: draft.warnings.clone(),
            moved,
            would_erase: if dry_run { draft.erased_texts.clone() } else { Vec::new() },
            dry_run,
            ..Self::of(action, head, &draft.events, &draft.state)
        }
    }

    /// No reply is stored, since it would keep names that may be erased. It is made again from the log.
    pub(super) async fn repeat(work: Work, entry: Entry) -> Result<Self> {
        let Work { mut tx, mut head, draft: Draft { mut state, .. }, .. } = work;
        head.advance_to(&entry);
        let events = tx.events(Span::whole(&head).from(entry.first_position), |_| true).await?;
        let mut streams = Stream::all_of(&events);
        for season in streams.iter().filter_map(|stream| stream.season()) {
            if !state.seasons.contains_key(&season) {
                state.seasons.insert(season, tx.season_view(head.key, season).await?);
            }
        }
        streams.retain(|stream| matches!(stream, Stream::Game(..)));
        if let Some(first) = streams.iter().map(|stream| Position(stream.id())).min() {
            tx.replay(&head, Span::whole(&head).from(first), &mut state, |stream| streams.contains(&stream))
                .await?;
        }
        Ok(Self {
            entry: Some(entry.number),
            repeated: true,
            ..Self::of(&entry.action, &head, &events, &state)
        })
    }

    fn of(action: &str, head: &Head, events: &[Recorded], state: &State) -> Self {
        let streams =
            Some(Stream::all_of(events)).filter(|streams| streams.len() <= MOST_CARDS).unwrap_or_default();
        let card = |stream| match stream {
            Stream::Game(_, id) => {
                state.games.get(id).filter(|game| !game.voided).map(|game| GameCard::new(state, game))
            }
            _ => None,
        };
        Self {
            league: head.id,
            entry: None,
            events: events.len(),
            summary: reports::summary(action, events, state),
            warnings: Vec::new(),
            moved: Vec::new(),
            cards: streams.into_iter().filter_map(card).collect(),
            would_erase: Vec::new(),
            dry_run: false,
            repeated: false,
        }
    }
}
