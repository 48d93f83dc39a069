use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Command, CommandContext, Error, Result,
        effects::is_a_ball,
        history::{find_entry, told_entry},
    },
    league::{Action, Code, EntryNumber, Game, Recorded, Step, Stream, UndoEvidence, Undone, refusal},
    store::{GamesOf, Head, LogRange, event_index},
};

/// Take an entry back, by appending its reversal
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// Its number in the log. Left out, it is the newest one that still stands
    pub entry: Option<EntryNumber>,
}

#[async_trait]
impl Command for Undo {
    const ACTION: &'static str = "undo";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let mut evidence = UndoEvidence::after(context.tx.undos(&context.head).await?);
        let undone = Undone::by(&evidence.undos);
        let stands = |entry: &EntryNumber| !undone.contains(*entry) && !evidence.undos.contains_key(entry);
        let newest = (1..=context.head.entry.0).rev().map(EntryNumber).find(stands);
        let target =
            self.entry.or(newest).ok_or_else(|| refusal!(UnknownEntry, "there is nothing left to undo"))?;

        let original = evidence.original(target);
        evidence.events = events_of(context, original).await?;
        let streams = Stream::all_of(&evidence.events);
        let rolled = game_rolled_in(context, &evidence.events).await?;
        // No later entry can block the undo of a game's newest ball, so the rest of the log need not be read.
        let end = evidence.events.last().map(|last| last.position);
        if rolled.as_ref().is_none_or(|game| Some(game.version) != end) {
            gather_others(context, original, &mut evidence).await?;
        }
        let position = rolled.as_ref().map_or(context.head.position, |game| game.version);
        evidence.streams =
            event_index::events_of(&mut context.tx, &Head { position, ..context.head.clone() }, &streams)
                .await?;

        if let Err(error) = context.undo(target, evidence, rolled).await {
            return Err(naming_the_obstacle(context, error).await?);
        }
        let name = context.league().league().name.clone();
        context.check_name_is_free(&name).await
    }
}

/// If the refusal advises undoing another change first, adds that change's sentence from History.
async fn naming_the_obstacle(context: &mut CommandContext, mut error: Error) -> Result<Error> {
    let Error::Refused(refusals) = &mut error else { return Ok(error) };
    for refusal in refusals.iter_mut().filter(|refusal| refusal.code == Code::InUse) {
        let obstacle = refusal.fixes.iter().find_map(|fix| match &fix.step {
            Step::Use { action: Action::Undo, with } => with.first()?.1.parse().ok(),
            _ => None,
        });
        if let Some(entry) = obstacle {
            let (_, line) = told_entry(&mut context.tx, &context.head, entry).await?;
            refusal.problem += &format!(" (\"{}\")", line.summary);
        }
    }
    Ok(error)
}

/// If all of `events` are balls of one game, returns that game in its current state.
async fn game_rolled_in(context: &mut CommandContext, events: &[Recorded]) -> Result<Option<Game>> {
    let Some(game) = events.first().and_then(|first| first.stream.game()) else { return Ok(None) };
    if !events.iter().all(|recorded| is_a_ball(recorded) && recorded.stream.game() == Some(game)) {
        return Ok(None);
    }
    Ok(context.tx.game_views(context.head.key, GamesOf::Id(game)).await?.pop())
}

async fn events_of(context: &mut CommandContext, number: EntryNumber) -> Result<Vec<Recorded>> {
    let entry = find_entry(&mut context.tx, &context.head, number).await?;
    Ok(context.tx.events(LogRange::of_entry(&context.head, &entry), |_| true).await?)
}

async fn gather_others(
    context: &mut CommandContext,
    original: EntryNumber,
    evidence: &mut UndoEvidence,
) -> Result<()> {
    let Some(next) = context.tx.entry(context.head.key, EntryNumber(original.0 + 1)).await? else {
        return Ok(());
    };
    let mut span = LogRange::whole(&context.head).from(next.first_position);
    while let Some(events) = context.tx.next_events(&mut span).await? {
        events.iter().for_each(|recorded| evidence.note(recorded));
    }
    for older in evidence.disturbed_since(original) {
        events_of(context, older).await?.iter().for_each(|recorded| evidence.note(recorded));
    }
    Ok(())
}
