use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::team_id,
    league::Week,
};

/// Correct the day that a whole match was bowled. A game from another day than the rest keeps its own
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectDate {
    /// Either of the two
    pub team: String,
    /// When it was really bowled
    pub date: NaiveDate,
    #[arg(long)]
    pub week: Week,
    /// Only this team's games, and not its opponent's
    #[arg(long)]
    #[serde(default)]
    pub alone: bool,
}

#[async_trait]
impl Command for CorrectDate {
    const ACTION: &'static str = "correct-date";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let team = team_id(draft, &self.team)?;
        let pairing = if !self.alone { draft.season().only_match(team, self.week) } else { None };
        let teams = pairing.map_or(vec![team], |pairing| pairing.teams().collect());
        Ok(draft.date_games(&teams, self.week, self.date)?)
    }
}
