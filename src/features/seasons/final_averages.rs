//! The list of final averages that goes to the association.

use serde::Deserialize;

use crate::{
    league::{Refusal, Week, names},
    projections::{
        BowlerSeason, Figures,
        bowlers::{self, class_of},
    },
    reports::{
        Cell, Document, Link, SeasonReport, Table,
        cells::{self, venue},
        row,
    },
};

/// The games, pins and average of everyone who bowled, for the association
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct FinalAverages {
    /// Through this week, and not the whole season
    #[arg(long)]
    pub week: Option<Week>,
}

impl SeasonReport for FinalAverages {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let season = figures.season;
        let shown = figures.week_or_current(self.week)?;
        let mut bowlers = bowlers::bowlers(figures, self.week.unwrap_or(Week::LAST));
        bowlers.retain(|bowler| bowler.tally.games > 0);
        bowlers.sort_by_cached_key(|bowler| names::by_surname(bowler.person.name()));

        let mut table =
            Table::new(["bowler", "member_id:Member number", "games", "pins", "average", "class"]);
        for BowlerSeason { person, tally, .. } in bowlers {
            let member_id = figures.people().member_id(person);
            // A member number tells namesakes apart better than our own tag does.
            let name = member_id
                .map_or(figures.name(person.id).into(), |_| person.name_in(figures.league.printing.names));
            let name = Cell::from(name).link(Link::Bowler(person.id));
            table.push(row![
                name,
                member_id,
                tally.games,
                tally.pins,
                tally.average(),
                class_of(figures, person.id)
            ]);
        }
        let mut document = cells::document(figures, "Final averages");
        document.subtitles.extend(venue(figures));
        if !season.is_certified() {
            document.subtitles.push("This season is not certified, so these are not book averages".into());
        }
        if !season.is_closed() || self.week.is_some() {
            document.subtitles.push(format!("Provisional: {}", cells::through(figures, shown)));
        }
        Ok(Document { data: Some(table.clone()), ..document.with(table.without_blank("class")) })
    }
}
