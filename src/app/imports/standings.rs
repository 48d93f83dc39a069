use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Import, begin};
use crate::{
    app::{
        Result, Work,
        commands::{CarriedHighs, CarryStanding},
    },
    league::{Refusal, Upon, Week, refusal, warning},
    sheets::{self, Calendar, ReadOptions, Sheet, Source, StandingRow},
};

/// Carry the teams' points and pins over from the last standings of the program that the league is leaving
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ImportStandings {
    /// The last week that they cover. In a split season, they run from the start of its segment
    #[arg(long)]
    pub week: Week,
    /// Change what is already recorded. It needs a reason
    #[arg(long)]
    #[serde(default)]
    pub correct: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportStandings {
    const ACTION: &'static str = "import-standings";
    type Parsed = Sheet<StandingRow>;

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_standings(source, &self.read)
    }

    async fn decide(&self, sheet: &Self::Parsed, work: &mut Work) -> Result<()> {
        self.week.check()?;
        let draft = work.season().await?;
        let (mut problems, mut listed) = (begin(sheet, draft), Vec::new());
        for row in &sheet.rows {
            let recorded = match draft.season().find_team(&row.team.value) {
                Ok(team) if listed.contains(&team.id) => {
                    Err(refusal!(AlreadyExists, format!("{} is listed twice", team.name), "keep one row"))
                }
                found => {
                    listed.extend(found.map(|team| team.id));
                    self.command(row).record(draft, Upon::correct_if(self.correct))
                }
            };
            problems.note(&row.team.place, recorded);
        }
        let teams = draft.season().teams_by_number().into_iter();
        let missing = teams.filter(|team| team.plays_in(self.week) && !team.carried.contains_key(&self.week));
        let warnings: Vec<_> = missing
            .map(|team| warning!(LikelySlip, format!("{} is not in these standings", team.name)))
            .collect();
        draft.warnings.extend(warnings);
        Ok(problems.finish()?)
    }
}

impl ImportStandings {
    fn command(&self, row: &StandingRow) -> CarryStanding {
        let StandingRow { won, lost, unearned, scratch_pins, total_pins, high_game, high_series, .. } = *row;
        let (team, week, unearned) = (row.team.value.clone(), self.week, Some(unearned));
        let highs = CarriedHighs { high_game, high_series, ..CarriedHighs::default() };
        CarryStanding { team, week, won, lost, unearned, scratch_pins, total_pins, highs }
    }
}
