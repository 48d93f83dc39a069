use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result, search_and_erase},
    league::{Erasure, Input, Stream, refuse},
    store::{ERASE_ACTION, event_index},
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

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let head = &context.head;
        let tx = &mut context.tx;
        let league_events = event_index::events_of(tx, head, &[Stream::League].into()).await?;
        let erasure = Erasure::of(&self.bowler, &self.also, context.league().people(), &league_events)?;
        erasure.check_reason(context.reason.as_deref())?;
        if !self.confirm && !context.is_dry_run {
            refuse!(
                InvalidValue,
                "erasing can't be undone",
                Input::DryRun.purpose("to see what would go"),
                Input::Confirm.purpose("to go ahead")
            );
        }
        search_and_erase(context, erasure).await
    }
}
