use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::compare_with_file::{compare_pairings, compare_stated};
use crate::features::moving_in::bls;
use crate::sheets::standings_pdf::{PrintedSheet, TableOrPdf, is_pdf, read_standings_sheet};
use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, bowler_night_of, remember_names, teams},
    },
    league::{
        BowlerNight, Code, Input, OnConflict, Refusal, Season, SeasonDraft, Week, names, refusal, refuse,
    },
    sheets::{self, At, Calendar, ImportedRows, ReadOptions, ScheduleRow, ScoresRow, Source, Systems},
};

/// Record a sheet of scores, or the games on a standings sheet from BLS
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
    /// Which team a name in the sheet is, as in "Owlz=Night Owls"
    #[arg(long, value_name = "NAME=TEAM")]
    #[serde(default)]
    pub team: Vec<String>,
    /// Keep each name that was matched as another name of that bowler, for later files
    #[arg(long)]
    pub remember: bool,
    /// The day that they were bowled, for a pre-bowl or a make-up
    #[arg(long)]
    pub date: Option<NaiveDate>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportScores {
    const ACTION: &'static str = "import-scores";
    /// The rows of scores, and the pairings of teams if the file has them.
    type Parsed = TableOrPdf<(ImportedRows<ScoresRow>, Vec<ScheduleRow>), PrintedSheet>;

    fn systems(&self, season: &Season) -> Systems {
        Systems::of(season, self.week)
    }

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal> {
        if is_pdf(source) {
            return Ok(TableOrPdf::Pdf(read_standings_sheet(source)?.into()));
        }
        let options = self.read.with_names(self.bowler.as_deref(), &self.name);
        Ok(TableOrPdf::Table((
            sheets::read_scores(source, &options, calendar)?,
            sheets::pairings_at_the_lanes(source),
        )))
    }

    async fn decide(&self, parsed: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let (sheet, pairings) = match parsed {
            TableOrPdf::Table(table) => table,
            TableOrPdf::Pdf(sheet) => return bls::record_scores(draft, sheet, self),
        };
        let mut problems = begin(sheet, draft);
        let bowler_nights = self.bowler_nights(draft, &sheet.rows);
        let mut rows = Vec::new();
        let mut in_lineup = Vec::with_capacity(sheet.rows.len());
        for (row, bowler_night) in sheet.rows.iter().zip(&bowler_nights) {
            let week = self.week_of(draft, row).map_err(|refusal| match &row.week {
                Some(week) => refusal.at(week.place.clone()),
                None => refusal,
            });
            if let Some(found) = draft.slot(bowler_night, week, self.add_bowlers, &mut problems) {
                rows.push(row);
                in_lineup.push(found);
            }
        }
        draft.record_in_lineup(&mut in_lineup, OnConflict::correct_if(self.correct), &mut problems);
        if self.bowler.is_none() && sheet.rows.iter().all(|row| row.bowler.is_none()) {
            let unnamed = problems.0.iter_mut().filter(|refusal| refusal.code == Code::UnknownBowler);
            unnamed.for_each(|refusal| refusal.fixes.push(Input::Bowler.into()));
        }
        teams::gather_unknown(
            draft.season(),
            bowler_nights.iter().filter(|it| !it.games.is_empty()).filter_map(|it| it.team.as_ref()),
            &mut problems,
        );
        problems.finish()?;
        if draft.events.is_empty() && bowler_nights.iter().all(BowlerNight::is_blank) {
            refuse!(
                UnreadableFile,
                "this sheet has no scores",
                "fill them in, and save the file before you choose it"
            );
        }
        if self.remember {
            remember_names(draft, &self.name)?;
        }
        compare_pairings(draft, pairings, &self.team);
        compare_stated(draft, &rows, &in_lineup);
        Ok(())
    }
}

impl ImportScores {
    fn bowler_nights(&self, draft: &SeasonDraft, rows: &[ScoresRow]) -> Vec<BowlerNight> {
        let mut bowler_nights = Vec::<BowlerNight>::with_capacity(rows.len());
        let mut heading = None;
        for row in rows {
            let mut bowler_night = bowler_night_of(row, self.bowler.as_deref(), &self.name);
            bowler_night.date = self.date.or(bowler_night.date);
            // A team's name may appear in the bowler column, as a heading above its bowlers.
            if row.games.is_empty()
                && row.team.is_none()
                && let Some(name) = row.bowler.as_ref()
                && draft.people().matching(&name.value).is_empty()
                && !names::is_vacancy(&name.value)
            {
                let team = teams::meant(draft.season(), &self.team, name);
                heading = draft.season().find_team(&team.value).is_ok().then_some(team);
            }
            let own = row.team.as_ref().map(|team| teams::meant(draft.season(), &self.team, team));
            bowler_night.team = own.or_else(|| heading.clone()).or_else(|| {
                if !bowler_night.is_vacancy() {
                    return None;
                }
                let above = bowler_nights.iter().rfind(|above| !above.is_vacancy())?;
                let value = short_team_of(draft, above, self.week_of(draft, row).ok()?)?;
                Some(At { value, place: row.place.clone() })
            });
            bowler_nights.push(bowler_night);
        }
        bowler_nights
    }

    fn week_of(&self, draft: &SeasonDraft, row: &ScoresRow) -> Result<Week, Refusal> {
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
                        format!(
                            "{date} is not the date of one league week",
                            date = draft.league().region.date(*date)
                        ),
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

/// Infers the team of a vacancy whose row names none. It is the team of the bowler above, provided that this is
/// the only team with a short roster.
fn short_team_of(draft: &SeasonDraft, above: &BowlerNight, week: Week) -> Option<String> {
    let season = draft.season();
    let size = usize::from(season.rules_in(week).team_size);
    let mut short =
        season.teams.values().filter(|team| season.roster(draft.people(), team.id, week).len() < size);
    let team = season.member(draft.people().find(&above.bowler.as_ref()?.value).ok()?).team(week)?;
    short.next().filter(|only| only.id == team && short.next().is_none()).map(|team| team.name.clone())
}
