use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Import, begin, compare::compare_stated, outing_of};
use crate::{
    app::{Result, Work},
    league::{Code, Draft, Input, Refusal, Upon, Week, refusal, refuse},
    sheets::{self, At, Calendar, ReadOptions, ScoresRow, Sheet, Source},
};

/// Record a sheet of scores
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportScores {
    /// The week, for a sheet that has no column for it
    #[arg(long)]
    pub week: Option<Week>,
    /// The bowler, for a sheet that has no column for them
    #[arg(long)]
    pub bowler: Option<String>,
    /// Change scores that are already recorded. It needs a reason
    #[arg(long)]
    pub correct: bool,
    /// Add bowlers whom the league doesn't know yet
    #[arg(long)]
    pub add_bowlers: bool,
    /// Who a name in the sheet is, as in "Bob=Robert Ito"
    #[arg(long, value_name = "NAME=BOWLER")]
    pub name: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportScores {
    const ACTION: &'static str = "import-scores";
    type Parsed = Sheet<ScoresRow>;

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_scores(source, &self.read, calendar)
    }

    async fn decide(&self, sheet: &Self::Parsed, work: &mut Work) -> Result<()> {
        let draft = work.season().await?;
        let mut problems = begin(sheet, draft);
        let outings: Vec<_> =
            sheet.rows.iter().map(|row| outing_of(row, self.bowler.as_deref(), &self.name)).collect();
        let (mut rows, mut seated) = (Vec::new(), Vec::new());
        for (row, outing) in sheet.rows.iter().zip(&outings) {
            let week = self.week_of(draft, row).map_err(|refusal| match &row.week {
                Some(week) => refusal.at(week.place.clone()),
                None => refusal,
            });
            if let Some(found) = draft.seat(outing, week, self.add_bowlers, &mut problems) {
                rows.push(row);
                seated.push(found);
            }
        }
        draft.record_seated(&mut seated, Upon::correct_if(self.correct), &mut problems);
        if self.bowler.is_none() && sheet.rows.iter().all(|row| row.bowler.is_none()) {
            let unnamed = problems.0.iter_mut().filter(|refusal| refusal.code == Code::UnknownBowler);
            unnamed.for_each(|refusal| refusal.mends.push(Input::Bowler.into()));
        }
        problems.finish()?;
        compare_stated(draft, &rows, &seated);
        Ok(())
    }
}

impl ImportScores {
    fn week_of(&self, draft: &Draft, row: &ScoresRow) -> Result<Week, Refusal> {
        let season = draft.season();
        let week = match (row.week.as_ref().map(|at| at.value), self.week, &row.date) {
            (Some(own), Some(given), _) if own != given => {
                refuse!(
                    InvalidValue,
                    "this row is for week {own}, not {given}",
                    Input::Week.omit(),
                    "leave out the row"
                )
            }
            (Some(week), ..) | (_, Some(week), _) => week,
            (None, None, Some(At { value: date, place })) => {
                let mut weeks = season.nights.iter().filter(|(_, night)| night.date == Some(*date));
                let (Some((&week, _)), None) = (weeks.next(), weeks.next()) else {
                    let refusal = refusal!(
                        UnknownWeek,
                        "{date} is not the date of one league week",
                        Input::Week,
                        "add a week column"
                    );
                    return Err(refusal.at(place.clone()));
                };
                week
            }
            (None, None, None) => refuse!(UnknownWeek, "this row has no week or date", Input::Week),
        };
        season.check_week(week).map(|()| week)
    }
}
