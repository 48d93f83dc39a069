//! The user's answers about how to read a file.

use serde::{Deserialize, Serialize};

/// What settles a file that could be read in two ways.
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ReadOptions {
    /// The workbook's sheet, by name or number
    #[arg(long)]
    pub sheet: Option<String>,
    /// What a column holds, as in "Spieler=bowler", or "Notes=ignore"
    #[arg(long, value_name = "HEADER=COLUMN")]
    pub column: Vec<String>,
    /// Whether 03/04/2026 has its day or its month first
    #[arg(long)]
    pub dates: Option<DateOrder>,
    /// What a roster row with no team is: a substitute, or on the team named above it
    #[arg(long)]
    pub empty_team: Option<EmptyTeam>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EmptyTeam {
    Substitute,
    Above,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}
