use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::bls;
use crate::league::{Input, refuse};
use crate::sheets::standings_pdf::{PrintedSheet, TableOrPdf, is_pdf, read_standings_sheet};
use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, teams},
    },
    features::rosters::{CarriedHighs, CarryStanding},
    league::{OnConflict, Refusal, Week, refusal, warning},
    sheets::{self, Calendar, ImportedRows, ReadOptions, Source, StandingRow},
};

/// Carry the teams' points and pins over from the last standings of the program that the league is leaving
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ImportStandings {
    /// The last week that they cover. In a split season, they run from the start of its segment. A PDF from BLS gives its own
    #[arg(long)]
    pub week: Option<Week>,
    /// Change what is already recorded. It needs a reason
    #[arg(long)]
    #[serde(default)]
    pub correct: bool,
    /// Which team a name in the sheet is, as in "Owlz=Night Owls"
    #[arg(long, value_name = "NAME=TEAM")]
    #[serde(default)]
    pub team: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportStandings {
    const ACTION: &'static str = "import-standings";
    type Parsed = TableOrPdf<ImportedRows<StandingRow>, PrintedSheet>;

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        if is_pdf(source) {
            return Ok(TableOrPdf::Pdf(read_standings_sheet(source)?.into()));
        }
        Ok(TableOrPdf::Table(sheets::read_standings(source, &self.read)?))
    }

    async fn decide(&self, sheet: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let sheet = match sheet {
            TableOrPdf::Table(sheet) => sheet,
            TableOrPdf::Pdf(sheet) => {
                return Ok(bls::carry_finished_segment(draft, sheet, OnConflict::correct_if(self.correct))?);
            }
        };
        let Some(week) = self.week else {
            refuse!(InvalidValue, "the file doesn't say which week these standings run through", Input::Week);
        };
        week.check()?;
        let mut problems = begin(sheet, draft);
        let mut listed = Vec::new();
        let names: Vec<_> =
            sheet.rows.iter().map(|row| teams::meant(draft.season(), &self.team, &row.team)).collect();
        for (row, name) in sheet.rows.iter().zip(&names) {
            let recorded = match draft.season().find_team(&name.value) {
                Ok(team) if listed.contains(&team.id) => {
                    Err(refusal!(AlreadyExists, format!("{} is listed twice", team.name), "keep one row"))
                }
                found => {
                    listed.extend(found.map(|team| team.id));
                    Self::command(row, &name.value, week).record(draft, OnConflict::correct_if(self.correct))
                }
            };
            problems.note(&row.team.place, recorded);
        }
        teams::gather_unknown(draft.season(), names.iter(), &mut problems);
        let teams = draft.season().teams_by_number().into_iter();
        let missing = teams.filter(|team| team.plays_in(week) && !team.carried.contains_key(&week));
        let warnings: Vec<_> = missing
            .map(|team| warning!(ProbableMistake, format!("{} is not in these standings", team.name)))
            .collect();
        draft.warnings.extend(warnings);
        Ok(problems.finish()?)
    }
}

impl ImportStandings {
    fn command(row: &StandingRow, team: &str, week: Week) -> CarryStanding {
        let StandingRow { won, lost, unearned, scratch_pins, total_pins, highs, .. } = *row;
        let team = team.to_owned();
        let unearned = Some(unearned);
        let highs = CarriedHighs {
            high_game: highs.game,
            high_series: highs.series,
            high_handicap_game: highs.handicap_game,
            high_handicap_series: highs.handicap_series,
        };
        CarryStanding { team, week, won, lost, unearned, scratch_pins, total_pins, highs }
    }
}
