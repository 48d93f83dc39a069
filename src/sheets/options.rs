//! The user's answers about how to read a file.

use serde::{Deserialize, Serialize};

use crate::league::names;

/// What settles a file that could be read in two ways.
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ReadOptions {
    /// The workbook's sheet, by name or number
    #[arg(long)]
    pub sheet: Option<String>,
    /// The line that has the headings, or 0 if there is none
    #[arg(long, value_name = "LINE")]
    pub header_row: Option<usize>,
    /// Lines to leave out, as in 5,9-12
    #[arg(long, value_name = "LINES")]
    pub leave_out: Vec<String>,
    /// Lines to read though they look like totals or notes, as in 5,9-12
    #[arg(long, value_name = "LINES")]
    pub keep_rows: Vec<String>,
    /// What a column holds, as in "Spieler=bowler", "#3=game1" or "Notes=ignore"
    #[arg(long, value_name = "HEADER=COLUMN")]
    pub column: Vec<String>,
    /// Whether 03/04/2026 has its day or its month first
    #[arg(long)]
    pub dates: Option<DateOrder>,
    /// What a roster row with no team is: a substitute, or on the team named above it
    #[arg(long)]
    pub empty_team: Option<EmptyTeam>,
    /// The bowler whom the whole file is about.
    #[arg(skip)]
    #[serde(skip)]
    pub sole_bowler: Option<String>,
    /// The names that the file has in place of a missing bowler.
    #[arg(skip)]
    #[serde(skip)]
    pub vacancies: Vec<String>,
}

impl ReadOptions {
    /// Adds an import's answers about names: the bowler whom the file is about, and its `NAME=BOWLER` pairs.
    pub fn with_names(&self, sole_bowler: Option<&str>, pairs: &[String]) -> Self {
        let pairs = pairs.iter().filter_map(|pair| pair.split_once('='));
        let vacancies = pairs.filter(|(_, meant)| meant.trim().eq_ignore_ascii_case(names::VACANT));
        Self {
            sole_bowler: sole_bowler.map(str::to_owned),
            vacancies: vacancies.map(|(typed, _)| names::key(typed)).collect(),
            ..self.clone()
        }
    }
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
