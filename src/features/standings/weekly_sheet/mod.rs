//! The weekly printout: the teams, the last night and the next ones, the highs, and the rosters.

mod choices;
mod heading;
mod highs;
mod lanes;
mod results;
mod rosters;
mod teams;

pub use choices::SheetChoices;
use serde::Deserialize;

use crate::{
    league::{Refusal, SheetPart, Week},
    projections::Figures,
    reports::{Block, Document, Table},
};

/// The weekly standings sheet: teams, results, lanes, highs and rosters. A choice made here is for this once
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct StandingsSheet {
    /// Through this week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
    #[command(flatten)]
    #[serde(flatten)]
    pub choices: SheetChoices,
}

impl StandingsSheet {
    /// Returns the standings sheet, laid out by the printing choices of the league in `figures`.
    pub fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let week = figures.week_or_current(self.week)?;
        let sheet = WeeklyPrintout { figures, week, next: figures.week_after(week) };
        let mut document = sheet.heading();
        let (standings, data) = sheet.standings();
        document.blocks.extend(standings);
        document.blocks.extend(sheet.lane_assignments());
        document.blocks.extend(sheet.results());
        document.blocks.extend(sheet.achievements());
        document.blocks.extend(sheet.highs());
        document.push(Block::PageBreak);
        document.blocks.extend(sheet.rosters());
        Ok(Document { data: Some(data), file_name: Some(sheet.file_name()), is_handout: true, ..document })
    }
}

struct WeeklyPrintout<'f, 'a> {
    figures: &'f Figures<'a>,
    /// The last week that the sheet covers, which is 0 before the first night.
    week: Week,
    next: Week,
}

impl WeeklyPrintout<'_, '_> {
    fn shows(&self, part: SheetPart) -> bool {
        self.figures.league.printing.shows(part)
    }

    fn has_handicap(&self) -> bool {
        let has_it = |week| self.figures.season.rules_in(week).handicap.is_some();
        has_it(self.week) || has_it(self.next)
    }

    fn is_singles(&self) -> bool {
        self.figures.season.is_singles(self.figures.people())
    }

    /// Heads a table's column of teams with "Bowler" in a singles league.
    fn labeled_for_singles(&self, mut table: Table) -> Table {
        for column in &mut table.columns {
            if column.name == "team" && self.is_singles() {
                column.label = "Bowler".into();
            }
        }
        table
    }
}
