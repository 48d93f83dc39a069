//! The commands that change one week of the schedule.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    league::{Counts, Week},
    scoring::System,
};

/// Add a week to the schedule, with no matches yet
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AddWeek {
    pub week: Week,
    #[arg(long)]
    pub date: Option<NaiveDate>,
}

#[async_trait]
impl Command for AddWeek {
    const ACTION: &'static str = "week-add";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.add_week(self.week, self.date)?)
    }
}

/// Move one week to another date, with its matches
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveWeek {
    pub week: Week,
    #[arg(long)]
    pub date: NaiveDate,
}

#[async_trait]
impl Command for MoveWeek {
    const ACTION: &'static str = "week-move";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.move_week(self.week, self.date)?)
    }
}

/// Take a week that has no scores off the schedule. The others keep their numbers
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DropWeek {
    pub week: Week,
}

#[async_trait]
impl Command for DropWeek {
    const ACTION: &'static str = "week-drop";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.drop_week(self.week)?)
    }
}

/// Put a week and all after it back by one night. The matches stay, and so do the holidays
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SnowOut {
    /// The week that can't be bowled on its date
    pub week: Week,
    /// The season's new last night [default: seven days after the old one]
    #[arg(long, value_name = "DATE")]
    pub last_date: Option<NaiveDate>,
}

#[async_trait]
impl Command for SnowOut {
    const ACTION: &'static str = "week-snow-out";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.snow_out(self.week, self.last_date)?)
    }
}

/// Put an announcement on a week's standings sheet
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Announce {
    pub week: Week,
    /// It replaces the week's earlier one. Give "" for none
    pub text: String,
}

#[async_trait]
impl Command for Announce {
    const ACTION: &'static str = "week-announce";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.week(self.week).await?.announce(self.week, &self.text)?)
    }
}

/// Say what a week's games count for, as on a fun night or one that the board has voided
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountWeek {
    pub week: Week,
    pub counts: Counts,
}

#[async_trait]
impl Command for CountWeek {
    const ACTION: &'static str = "week-count";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.count_week(self.week, self.counts)?)
    }
}

/// Score one week by another system, as on a no-tap night. Its games win points, and stay out of averages and awards
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoreWeek {
    pub week: Week,
    /// Such as nine-pin-no-tap. The season's own makes it an ordinary week again
    #[arg(value_name = "SYSTEM")]
    #[schema(value_type = String)]
    pub scoring: System,
}

#[async_trait]
impl Command for ScoreWeek {
    const ACTION: &'static str = "week-scoring";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.score_week_by(self.week, self.scoring)?)
    }
}
