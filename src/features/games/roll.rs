use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::versions::check_version;
use crate::{
    app::{Command, CommandContext, Result, access::ROLL_ACTION},
    features::arguments::slot_of,
    league::{LineupSlot, Position, Week, refusal},
};

/// Record balls as they happen, and show the card
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub bowler: String,
    /// Each 0 to 10, X, /, - or F. Pins left standing go in brackets: 8[7-10]
    #[arg(required = true, value_name = "BALL", allow_negative_numbers = true)]
    pub balls: Vec<String>,
    #[arg(long)]
    pub week: Week,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
    /// The team that a substitute bowls for
    #[arg(long)]
    pub team: Option<String>,
    /// The place in the lineup, if not the usual one
    #[arg(long)]
    pub position: Option<u8>,
    /// When it is bowled, for a pre-bowl or a make-up
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Add a bowler whom the league doesn't know yet
    #[arg(long)]
    #[serde(default)]
    pub add_bowlers: bool,
    /// The card's version as you last saw it, or 0 for no card. Any other is a conflict
    #[arg(long, value_name = "VERSION")]
    pub expected_version: Option<Position>,
}

#[async_trait]
impl Command for Roll {
    const ACTION: &'static str = ROLL_ACTION;

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.week).await?;
        draft.season().check_week(self.week)?;
        let slot = slot_of(draft, &self.bowler, self.team.as_deref(), self.week, self.add_bowlers)?;
        let slot = LineupSlot { position: self.position, date: self.date, ..slot };
        check_version(draft, slot, self.game, self.expected_version)?;
        if self.balls.is_empty() {
            return Err(refusal!(InvalidValue, "give at least one ball").into());
        }
        for mark in &self.balls {
            draft.roll(slot, self.game, mark)?;
        }
        Ok(())
    }
}
