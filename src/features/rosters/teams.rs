//! The commands that add, rename and withdraw teams, and carry their totals over from another program.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::{given_or_removed, team_id},
    league::{
        Action, CarriedStanding, Highs, Input, OnConflict, Points, Refusal, SeasonDraft, Week,
        scheduled_night, warning,
    },
};

/// Add a team. Once there is a schedule, it can take the place of the bye
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AddTeam {
    pub name: String,
    /// Its number, if not the first free one
    #[arg(long)]
    pub number: Option<u16>,
    #[arg(long)]
    pub division: Option<String>,
    /// From this week on it takes the bye's place on the schedule, or that of a team that withdrew
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
}

#[async_trait]
impl Command for AddTeam {
    const ACTION: &'static str = "team-add";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let team = draft.form_team(&self.name, self.number)?;
        draft.set_division(team, self.division.as_deref())?;
        if let Some(from) = self.from_week {
            scheduled_night(draft, from)?;
            draft.fill_byes(team, from)?;
        } else if draft.season().nights.values().any(|night| !night.matches.is_empty()) {
            let afresh =
                Input::FromWeek.purpose("to have it take the bye's place, undo this and add it again");
            draft.warn(warning!(NoMatch, "the team has no matches", Action::SchedulePair, afresh));
        }
        Ok(())
    }
}

/// Give a team another name. Its scores and points stay with it
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RenameTeam {
    /// Its name now, or its number
    pub team: String,
    /// The new name
    pub name: String,
}

#[async_trait]
impl Command for RenameTeam {
    const ACTION: &'static str = "team-rename";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        Ok(draft.rename_team(team_id(draft, &self.team)?, &self.name)?)
    }
}

/// Put a team in a division
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetDivision {
    pub team: String,
    #[arg(required_unless_present = "remove")]
    pub division: Option<String>,
    /// Take it out of its division
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for SetDivision {
    const ACTION: &'static str = "team-division";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let division = given_or_removed(self.division.as_deref(), self.remove, "a division")?;
        Ok(draft.set_division(team_id(draft, &self.team)?, division)?)
    }
}

/// Take a team out of the league. Its results stand, and its later opponents have a bye
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WithdrawTeam {
    pub team: String,
    /// The first week that it misses
    #[arg(long, value_name = "WEEK")]
    pub from_week: Week,
}

#[async_trait]
impl Command for WithdrawTeam {
    const ACTION: &'static str = "team-withdraw";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        Ok(draft.withdraw_team(team_id(draft, &self.team)?, self.from_week)?)
    }
}

/// Carry a team's points and pins over from the program that the league is leaving
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CarryStanding {
    pub team: String,
    /// The last week that the figures cover. In a split season, they run from the start of its segment
    #[arg(long)]
    pub week: Week,
    #[arg(long, value_name = "POINTS")]
    pub won: Points,
    #[arg(long, value_name = "POINTS")]
    pub lost: Points,
    #[arg(long, value_name = "POINTS")]
    pub unearned: Option<Points>,
    #[arg(long, value_name = "PINS")]
    pub scratch_pins: Option<i32>,
    /// With handicap [default: the scratch pins]
    #[arg(long, value_name = "PINS")]
    pub total_pins: Option<i32>,
    #[command(flatten)]
    #[serde(flatten)]
    pub highs: CarriedHighs,
}

// The best scores so far. A high that is left out stays as recorded, and 0 removes it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CarriedHighs {
    #[arg(long, value_name = "PINS")]
    pub high_game: Option<i32>,
    #[arg(long, value_name = "PINS")]
    pub high_series: Option<i32>,
    #[arg(long, value_name = "PINS")]
    pub high_handicap_game: Option<i32>,
    #[arg(long, value_name = "PINS")]
    pub high_handicap_series: Option<i32>,
}

impl CarriedHighs {
    pub fn over(self, recorded: Highs) -> Highs {
        let high = |given: Option<i32>, recorded: Option<i32>| match given {
            Some(0) if recorded != Some(0) => None,
            _ => given.or(recorded),
        };
        Highs {
            game: high(self.high_game, recorded.game),
            series: high(self.high_series, recorded.series),
            handicap_game: high(self.high_handicap_game, recorded.handicap_game),
            handicap_series: high(self.high_handicap_series, recorded.handicap_series),
        }
    }
}

#[async_trait]
impl Command for CarryStanding {
    const ACTION: &'static str = "team-carry";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(self.record(context.season().await?, OnConflict::Correct)?)
    }
}

impl CarryStanding {
    pub fn record(&self, draft: &mut SeasonDraft, on_conflict: OnConflict) -> Result<(), Refusal> {
        let team = draft.season().find_team(&self.team)?;
        let recorded = team.carried.get(&self.week).copied();
        let scratch_pins = self.scratch_pins.or(recorded.map(|it| it.scratch_pins));
        let recorded_total = recorded.map(|it| it.total_pins);
        let total_pins = match self.total_pins {
            Some(0) if recorded_total != Some(0) => scratch_pins,
            given => given.or(recorded_total).or(scratch_pins),
        };
        let standing = CarriedStanding {
            won: self.won,
            lost: self.lost,
            unearned: self.unearned.or(recorded.map(|it| it.unearned)).unwrap_or_default(),
            scratch_pins: scratch_pins.unwrap_or_default(),
            total_pins: total_pins.unwrap_or_default(),
            highs: self.highs.over(recorded.unwrap_or_default().highs),
        };
        draft.carry_standing(team.id, self.week, standing, on_conflict)
    }
}
