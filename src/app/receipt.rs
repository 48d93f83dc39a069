//! The answer to a write.

use serde::Serialize;
use uuid::Uuid;

use super::{
    Audience, CommandContext, ReadContext, Request, Result,
    effects::is_a_ball,
    history::{Narrator, moved_by, told_entry},
};
use crate::{
    league::{Details, EntryNumber, Recorded, State, StepWording, Stream, Warning},
    projections::Move,
    reports::{self, GameCard, LogLine},
    store::{Head, LogRange, past},
};

/// The most game cards in one receipt. A whole match has fewer games than this, and a season's import has far
/// more.
const MOST_CARDS: usize = 48;

#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct Receipt {
    pub league_id: Uuid,
    /// Null where nothing was recorded: a dry run, or a command that changes nothing.
    pub entry: Option<EntryNumber>,
    /// How many events it has, or would have.
    pub events: usize,
    /// What was done, as the log says it.
    pub summary: String,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
    /// Whether it changes or undoes what was recorded.
    pub is_correction: bool,
    /// What a correction or an undo moved. For any other write, what it moved in other matches already bowled.
    pub moved: Vec<Move>,
    /// The games that it touched, where they are few.
    pub cards: Vec<GameCard>,
    /// What an erasure would blank. Only a dry run lists it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub would_erase: Vec<String>,
    /// Who an erasure was of, so that it can find them in the backups too.
    #[serde(skip)]
    pub(super) erased_details: Vec<Details>,
    /// Whether one of its warnings is of a probable mistake, so that it is recorded only if it is confirmed.
    pub needs_confirming: bool,
    pub dry_run: bool,
    /// Whether this is the answer to an earlier request with the same id.
    pub repeated: bool,
}

/// The answer to a write.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Receipt)]
pub struct ToldReceipt {
    #[serde(flatten)]
    #[schema(inline)]
    receipt: Receipt,
    warnings: Vec<String>,
}

impl Receipt {
    /// Returns the warnings that must be confirmed before the write is recorded.
    pub fn questions(&self) -> impl Iterator<Item = &Warning> {
        self.warnings.iter().filter(|warning| self.needs_confirming && warning.needs_confirming())
    }

    /// Returns the receipt for a program to read, with its warnings worded for one interface.
    pub fn told(self, step_wording: StepWording) -> ToldReceipt {
        ToldReceipt {
            warnings: self.warnings.iter().map(|warning| warning.told(step_wording)).collect(),
            receipt: self,
        }
    }

    pub(super) async fn new(context: &mut CommandContext, moved: Vec<Move>, dry_run: bool) -> Result<Self> {
        let CommandContext { tx, head, draft, .. } = context;
        let summary = match draft.undoes {
            Some(target) => {
                Narrator::new(tx, head, Audience::Secretary, &[]).await?.summary_of_undo(tx, target).await?
            }
            None => reports::summary(&draft.events, draft.before(), draft.state()),
        };
        Ok(Self {
            warnings: draft.warnings.clone(),
            needs_confirming: !draft.events.is_empty()
                && draft.warnings.iter().any(Warning::needs_confirming),
            is_correction: draft.is_correction || draft.undoes.is_some(),
            moved,
            would_erase: if dry_run { draft.erased_texts.clone() } else { Vec::new() },
            erased_details: draft.erased_details.clone(),
            dry_run,
            ..Self::of(head, summary, &draft.events, draft.state())
        })
    }

    /// Rebuilds the receipt of a retried request from the log. Receipts aren't stored, because they would keep
    /// names that may later be erased.
    pub(super) async fn repeat(
        context: &mut CommandContext,
        number: EntryNumber,
        request: &Request,
    ) -> Result<Self> {
        let audience = if request.scope.covers_money() { Audience::Treasurer } else { Audience::Public };
        let read_context = ReadContext { audience, ..request.target.clone().into() };
        let CommandContext { tx, head, .. } = context;
        let (entry, LogLine { summary, is_correction, .. }) = told_entry(tx, head, number).await?;
        let events = tx.events(LogRange::of_entry(head, &entry), |_| true).await?;
        // Retried balls are common, so their receipts skip the season's recalculation.
        let moved = if is_correction || !events.iter().all(is_a_ball) {
            moved_by(tx, head, &entry, &read_context, is_correction).await?.1
        } else {
            Vec::new()
        };
        head.advance_to(&entry);
        let mut state = State::default();
        past::recall(tx, head, Stream::with_their_names(&events), &mut state).await?;
        let receipt = Self::of(head, summary, &events, &state);
        Ok(Self { entry: Some(number), is_correction, moved, repeated: true, ..receipt })
    }

    fn of(head: &Head, summary: String, events: &[Recorded], state: &State) -> Self {
        let streams =
            Some(Stream::all_of(events)).filter(|streams| streams.len() <= MOST_CARDS).unwrap_or_default();
        let card = |stream| match stream {
            Stream::Game(_, id) => {
                state.games.get(id).filter(|game| !game.voided).map(|game| GameCard::new(state, game))
            }
            _ => None,
        };
        Self {
            league_id: head.id,
            entry: None,
            events: events.len(),
            summary,
            warnings: Vec::new(),
            is_correction: false,
            moved: Vec::new(),
            cards: streams.into_iter().filter_map(card).collect(),
            would_erase: Vec::new(),
            erased_details: Vec::new(),
            needs_confirming: false,
            dry_run: false,
            repeated: false,
        }
    }
}
