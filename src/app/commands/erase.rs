use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, Result, Work},
    league::{Erasure, Input, NoteText, Stream, refuse},
    store::{ERASE_ACTION, Setting, Span},
};

/// Erase a person's name and details from the league for good. Their scores stay, under a number
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ErasePerson {
    pub bowler: String,
    /// Other words that name them, such as a nickname. Give it once for each
    #[arg(long, value_name = "TEXT")]
    #[serde(default)]
    pub also: Vec<String>,
    /// Go ahead, knowing that it can't be undone
    #[arg(long)]
    #[serde(default)]
    pub confirm: bool,
}

#[async_trait]
impl Command for ErasePerson {
    const ACTION: &'static str = ERASE_ACTION;
    const ERASES: bool = true;

    async fn decide(&self, work: &mut Work) -> Result<()> {
        let (head, tx) = (&work.head, &mut work.tx);
        let league_events = tx.events_of(head, &[Stream::League].into()).await?;
        let erasure = Erasure::of(&self.bowler, &self.also, &work.draft.state.league.people, &league_events)?;
        erasure.check_reason(work.reason.as_deref())?;
        if !self.confirm && !work.is_dry_run {
            refuse!(
                InvalidValue,
                "erasing can't be undone",
                Input::DryRun.purpose("to see what would go"),
                Input::Confirm.purpose("to go ahead")
            );
        }
        search_and_erase(work, erasure).await
    }
}

/// Searches the league's whole log, and blanks what it finds.
pub(in crate::app) async fn search_and_erase(work: &mut Work, mut erasure: Erasure) -> Result<()> {
    let (head, tx) = (&work.head, &mut work.tx);
    let mut span = Span::whole(head);
    while let Some(events) = tx.next_events(&mut span).await? {
        events.iter().for_each(|recorded| erasure.search(recorded));
    }
    erasure.follow_undos(&tx.undos(head).await?);
    for (entry, note) in tx.notes(head.key).await? {
        erasure.search_note(entry, NoteText { reason: note.reason.as_deref(), file: note.file.as_deref() });
    }
    tx.actors(head.key).await?.iter().for_each(|actor| erasure.search_lasting("the log's actor", actor));
    for season in work.draft.state.league.seasons.clone() {
        work.draft.state.seasons.insert(season.id, tx.season_view(head.key, season.id).await?);
    }
    // A heading or a team's name may be theirs.
    tx.set(Setting::Matched(head.key), None).await?;
    Ok(work.league().erase(erasure)?)
}
