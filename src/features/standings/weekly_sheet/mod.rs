//! The weekly printout: the teams, the last night and the next ones, the highs, and the rosters.

mod choices;
mod highs;
mod nights;
mod rosters;
mod teams;

pub use choices::SheetChoices;
use serde::Deserialize;

use crate::{
    league::{EntryNumber, Refusal, SheetPart, TeamId, Week},
    projections::Figures,
    reports::{
        Block, Cell, Document, Link, capitalized,
        cells::{self, announcement, numbered_name, venue},
    },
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
    /// Returns the standings sheet, laid out by the printing choices of the league in `figures`. `entry` and
    /// `hash` identify the end of the log that the figures come from.
    pub fn document(
        &self,
        figures: &Figures<'_>,
        entry: EntryNumber,
        hash: &str,
    ) -> Result<Document, Refusal> {
        let week = figures.week_or_current(self.week)?;
        let sheet = WeeklyPrintout { figures, week, next: figures.week_after(week) };
        let mut document = sheet.masthead();
        let (standings, data) = sheet.standings();
        document.blocks.extend(standings);
        document.blocks.extend(sheet.nights());
        document.blocks.extend(sheet.achievements());
        document.blocks.extend(sheet.highs());
        document.push(Block::PageBreak);
        document.blocks.extend(sheet.rosters());
        let footer = Some(format!("Made from log entry {entry}, hash {hash}"));
        Ok(Document { data: Some(data), footer, is_handout: true, ..document })
    }
}

struct WeeklyPrintout<'f, 'a> {
    figures: &'f Figures<'a>,
    /// The last week that the sheet covers, which is 0 before the first night.
    week: Week,
    next: Week,
}

impl WeeklyPrintout<'_, '_> {
    fn masthead(&self) -> Document {
        let figures = self.figures;
        let season = self.figures.season;
        let last = season.nights.keys().next_back().map(|last| format!(" of {last}")).unwrap_or_default();
        let when = match self.week {
            Week(0) => cells::through(figures, self.week),
            week => format!("week {week}{last}"),
        };
        let facts = [
            Some(figures.season_name().to_owned()),
            Some(capitalized(&when)),
            season.date(self.week).map(|date| date.format("%A, %B %-d, %Y").to_string()),
            venue(figures),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let mut document = Document::new(&figures.league.name).subtitle(facts.join(" · "));
        document.subtitles.extend(season.officers.as_ref().map(|officers| officers.replace('\n', " · ")));
        document.blocks.extend(announcement(figures, self.week).map(|text| Block::Text(text.into())));
        document
    }

    fn shows(&self, part: SheetPart) -> bool {
        self.figures.league.printing.shows(part)
    }

    fn has_handicap(&self) -> bool {
        let has_it = |week| self.figures.season.rules_in(week).handicap.is_some();
        has_it(self.week) || has_it(self.next)
    }

    fn numbered(&self, team: TeamId) -> Cell {
        Cell::from(numbered_name(self.figures, team)).link(Link::Team(team))
    }

    /// Puts each team's number before its name in the block's tables.
    fn with_numbers(&self, mut block: Block) -> Block {
        for cell in block.tables_mut().iter_mut().flat_map(|table| table.rows.iter_mut().flatten()) {
            if let Some(Link::Team(team)) = cell.link {
                cell.value = self.numbered(team).value;
            }
        }
        block
    }
}
