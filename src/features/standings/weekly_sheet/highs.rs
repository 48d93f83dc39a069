//! The week's achievements, and the leaders of the week and of the season.

use super::WeeklyPrintout;
use crate::{
    features::standings::awards::{USUAL_PLACES, winner_cell},
    league::SheetPart,
    projections::{
        Award, AwardCompetitors, AwardList, Earned, achievements,
        awards::{awards, highs_of_week},
    },
    reports::{Block, Fit, Table, row},
};

impl WeeklyPrintout<'_, '_> {
    pub(super) fn achievements(&self) -> Option<Block> {
        let mut earned = achievements::achievements(self.figures);
        earned.retain(|it| it.token.week == self.week && self.shows(SheetPart::Achievements));
        let of_one = |earned: &[Earned]| {
            let kinds: Vec<_> =
                earned.iter().map(|it| format!("{} ({})", it.token.achievement, it.pins)).collect();
            format!("{}: {}.", self.figures.name(earned[0].token.bowler), kinds.join(", "))
        };
        let bowlers: Vec<_> = earned.chunk_by(|a, b| a.token.bowler == b.token.bowler).map(of_one).collect();
        (!bowlers.is_empty()).then(|| Block::Text(format!("Achievements. {}", bowlers.join(" "))))
    }

    pub(super) fn highs(&self) -> Option<Block> {
        let mut of_week = highs_of_week(self.figures, self.week, USUAL_PLACES);
        of_week.retain(|_| self.shows(SheetPart::WeekHighs));
        let mut of_season = awards(self.figures, self.week, USUAL_PLACES);
        of_season.retain(|list| match list.award {
            Award::Average => self.shows(SheetPart::HighAverage) && list.field != AwardCompetitors::Teams,
            Award::MostImproved => self.shows(SheetPart::MostImproved),
            _ => self.shows(SheetPart::SeasonHighs),
        });
        let mut tables =
            vec![self.leaders("Last week's highs", of_week), self.leaders("Season highs", of_season)];
        tables.retain(|table| !table.rows.is_empty());
        (!tables.is_empty()).then(|| self.with_numbers(Block::Abreast(1, tables)))
    }

    /// Returns a table with a row for each award list, and extra rows where ties make a list longer.
    fn leaders(&self, caption: &str, lists: Vec<AwardList>) -> Table {
        let places = (1..=USUAL_PLACES).flat_map(|place| [format!("score{place}:"), format!("name{place}:")]);
        let columns = ["field:".into(), "award:".into()].into_iter().chain(places);
        let mut table = Table { fit: Fit::Dense, ..Table::new(columns).caption(caption) };
        for lists in lists.chunk_by(|a, b| a.field == b.field) {
            let mut field = Some(lists[0].field.title());
            let (highs, averages): (Vec<_>, Vec<_>) = lists.iter().partition(|list| list.award.is_a_high());
            for list in highs.into_iter().chain(averages) {
                let mut award = Some(list.award.title());
                for placings in list.placings.chunks(USUAL_PLACES.into()) {
                    let cells = placings
                        .iter()
                        .flat_map(|it| row![it.award_score.value(), winner_cell(self.figures, it.winner)]);
                    table.push(row![field.take(), award.take()].into_iter().chain(cells).collect());
                }
            }
        }
        table
    }
}
