//! The week's achievements, and the leaders of the week and of the season.

use super::WeeklyPrintout;
use crate::{
    features::standings::awards::{USUAL_PLACES, winner_cell},
    league::SheetPart,
    projections::{
        Award, AwardCompetitors, AwardList, Earned,
        achievements::achievements,
        awards::{awards, highs_of_week},
    },
    reports::{Block, Cell, Fit, Table, words::isolated},
};

/// The high scores, in the order of their columns.
const HIGHS: [Award; 4] = [Award::Game, Award::Series, Award::HandicapGame, Award::HandicapSeries];

impl WeeklyPrintout<'_, '_> {
    pub(super) fn achievements(&self) -> Option<Block> {
        let mut earned = achievements(self.figures);
        earned.retain(|it| it.token.week == self.week);
        if earned.is_empty() || !self.shows(SheetPart::Achievements) {
            return None;
        }
        let of_one = |earned: &[Earned]| {
            let kinds: Vec<_> =
                earned.iter().map(|it| format!("{} ({})", it.token.achievement, it.pins)).collect();
            format!("{}: {}.", isolated(self.figures.name(earned[0].token.bowler)), kinds.join(", "))
        };
        let bowlers: Vec<_> = earned.chunk_by(|a, b| a.token.bowler == b.token.bowler).map(of_one).collect();
        Some(Block::Text(format!("Achievements. {}", bowlers.join(" "))))
    }

    pub(super) fn highs(&self) -> Vec<Block> {
        let is_wanted = |list: &AwardList| {
            let repeats_the_bowlers = list.field == AwardCompetitors::Teams && self.is_singles();
            !list.placings.is_empty() && !repeats_the_bowlers
        };
        let mut blocks = vec![];

        let mut of_week = highs_of_week(self.figures, self.week, USUAL_PLACES);
        of_week.retain(is_wanted);
        if !of_week.is_empty() && self.shows(SheetPart::WeekHighs) {
            blocks.push(Block::Heading("Last week's highs".into()));
            blocks.push(self.high_scores("Week", &of_week).into());
        }

        let mut of_season = awards(self.figures, self.week, USUAL_PLACES);
        of_season.retain(is_wanted);
        of_season.retain(|list| match list.award {
            Award::Average => self.shows(SheetPart::HighAverage) && list.field != AwardCompetitors::Teams,
            Award::MostImproved => self.shows(SheetPart::MostImproved),
            _ => self.shows(SheetPart::SeasonHighs),
        });
        if !of_season.is_empty() {
            blocks.push(Block::Heading("Season highs".into()));
        }
        let (highs, averages): (Vec<_>, Vec<_>) = of_season.into_iter().partition(|it| it.award.is_a_high());
        if !highs.is_empty() {
            blocks.push(self.high_scores("Season", &highs).into());
        }
        blocks.extend(averages.chunks(HIGHS.len()).map(|lists| self.averages(lists).into()));
        blocks
    }

    /// Returns a table with a column for each kind of high score, and a group of rows for the teams and for each
    /// class of bowlers. `period` is in its header, which is repeated if the table runs on to another page.
    fn high_scores(&self, period: &str, lists: &[AwardList]) -> Table {
        let awards: Vec<_> =
            HIGHS.into_iter().filter(|&award| lists.iter().any(|it| it.award == award)).collect();
        let mut columns = vec![format!("field:{period}")];
        columns.extend(score_and_name_columns(awards.iter().map(|award| award.title())));
        let mut table = Table { fit: Fit::Dense, ..Table::new(columns) };
        for lists in lists.chunk_by(|a, b| a.field == b.field) {
            let in_order: Vec<_> =
                awards.iter().map(|&award| lists.iter().find(|it| it.award == award)).collect();
            table.group_starts.push(table.rows.len());
            for (index, cells) in self.side_by_side(&in_order).into_iter().enumerate() {
                let field =
                    if index == 0 { Cell::from(lists[0].field.title()).strong() } else { Cell::default() };
                table.push([vec![field], cells].concat());
            }
        }
        table
    }

    /// Returns a table with a column for each list of high averages or most improved bowlers.
    fn averages(&self, lists: &[AwardList]) -> Table {
        let label = |list: &AwardList| match list.field {
            AwardCompetitors::Bowlers => list.award.title(),
            _ => format!("{}: {}", list.field.title(), list.award.title().to_lowercase()),
        };
        let rows = self.side_by_side(&lists.iter().map(Some).collect::<Vec<_>>());
        let columns = score_and_name_columns(lists.iter().map(label));
        Table { rows, fit: Fit::Dense, group_starts: vec![0], ..Table::new(columns) }
    }

    /// Returns rows with a score and a name from each list, from first place down.
    fn side_by_side(&self, lists: &[Option<&AwardList>]) -> Vec<Vec<Cell>> {
        let longest = lists.iter().flatten().map(|list| list.placings.len()).max().unwrap_or(0);
        let cells = |list: Option<&AwardList>, index: usize| match list.and_then(|it| it.placings.get(index))
        {
            Some(it) => [Cell::from(it.award_score.value()).strong(), winner_cell(self.figures, it.winner)],
            None => Default::default(),
        };
        (0..longest).map(|index| lists.iter().flat_map(|&list| cells(list, index)).collect()).collect()
    }
}

fn score_and_name_columns(labels: impl Iterator<Item = String>) -> Vec<String> {
    labels
        .zip(1..)
        .flat_map(|(label, number)| [format!("score{number}:"), format!("name{number}:{label}")])
        .collect()
}
