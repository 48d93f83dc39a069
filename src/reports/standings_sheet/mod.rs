//! The weekly printout: the teams, the last night and the next, the highs, and the rosters.

mod rosters;
mod teams;

use serde::Deserialize;

use super::{Block, Document, Table, awards::USUAL_PLACES, capitalised, row};
use crate::{
    league::{EntryNumber, Refusal, Week},
    projections::{AwardList, Figures},
};

/// The weekly standings sheet: teams, results, next week's lanes, highs and rosters
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct StandingsSheet {
    /// Through this week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
}

impl StandingsSheet {
    /// `entry` and `hash` are the end of the log that the figures come from.
    pub fn document(
        &self,
        figures: &Figures<'_>,
        entry: EntryNumber,
        hash: &str,
    ) -> Result<Document, Refusal> {
        let week = figures.week_or_current(self.week)?;
        let sheet = Sheet { figures, week, next: figures.week_after(week) };
        let mut document = sheet.masthead();
        let (standings, data) = sheet.standings();
        document.blocks.extend(standings);
        document.blocks.extend(sheet.matches());
        document.blocks.extend(sheet.highs("Last week's highs", &figures.highs_of_week(week, USUAL_PLACES)));
        document.blocks.extend(sheet.highs("Season highs", &figures.awards(week, USUAL_PLACES)));
        document.push(Block::PageBreak);
        document.blocks.extend(sheet.rosters());
        let footer = Some(format!("Made from log entry {entry}, hash {hash}"));
        Ok(Document { data: Some(data), footer, ..document })
    }
}

struct Sheet<'f, 'a> {
    figures: &'f Figures<'a>,
    /// 0 before the first night.
    week: Week,
    next: Week,
}

impl Sheet<'_, '_> {
    fn masthead(&self) -> Document {
        let (figures, season) = (self.figures, self.figures.season);
        let last = season.nights.keys().next_back().map(|last| format!(" of {last}")).unwrap_or_default();
        let when = match self.week {
            Week(0) => figures.through(self.week),
            week => format!("week {week}{last}"),
        };
        let facts = [
            Some(figures.season_name().to_owned()),
            Some(capitalised(&when)),
            season.date(self.week).map(|date| date.format("%A, %B %-d, %Y").to_string()),
            figures.venue(),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let mut document = Document::new(&figures.league.name).subtitle(facts.join(" · "));
        document.subtitles.extend(season.officers.as_ref().map(|officers| officers.replace('\n', " · ")));
        let night = season.nights.get(&self.week.max(Week::FIRST));
        document.blocks.extend(night.and_then(|night| night.announcement.clone()).map(Block::Text));
        document
    }

    fn highs(&self, heading: &str, lists: &[AwardList]) -> Vec<Block> {
        let table = |list: &&AwardList| {
            let caption = format!("{}: {}", list.field.title(), list.award.title().to_lowercase());
            let mut table = Table::new(["name:", "score:"]).caption(caption);
            for placing in &list.placings {
                table.push(row![self.figures.winner_cell(placing.winner), placing.feat.value()]);
            }
            table
        };
        let highs: Vec<_> = lists.iter().filter(|list| list.award.is_a_high()).collect();
        let rows = highs.chunk_by(|a, b| a.field == b.field);
        let rows = rows.map(|lists| Block::Abreast(4, lists.iter().map(table).collect()));
        (!highs.is_empty()).then(|| Block::Heading(heading.into())).into_iter().chain(rows).collect()
    }

    fn has_handicap(&self) -> bool {
        let has_it = |week| self.figures.season.rules_in(week).handicap.is_some();
        has_it(self.week) || has_it(self.next)
    }
}
