//! The commands for the playoff that decides a season's final places.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    features::{
        arguments::{about, team_id},
        seasons::winners::pending_note,
    },
    league::{DecidedBy, Input, Playoff, PlayoffFormat, Refusal, TeamId, Week, refuse, warning},
    projections::{
        Figures, PlayoffMatchResult,
        standings::standings,
        titles::{playoff_contenders, playoff_week},
    },
};

/// Arrange a playoff after the last week. It is bowled like any night, and settles the final places
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ArrangePlayoff {
    /// From the top seed down [default: the winners of the segments or divisions, or the teams that are tied]
    #[arg(value_name = "TEAM")]
    pub teams: Vec<String>,
    /// In place of their names: this many from the top of the whole season's standings
    #[arg(long, value_name = "TEAMS", conflicts_with = "teams")]
    pub top: Option<u8>,
    /// Who meets whom
    #[arg(id = "as", long = "as", value_name = "FORMAT", default_value = "single")]
    #[serde(rename = "as")]
    pub format: PlayoffFormat,
    /// What wins a match [default: points between two teams, and total pins among more]
    #[arg(long)]
    pub by: Option<DecidedBy>,
    /// In each match [default: a night's, or 1 in a stepladder]
    #[arg(long)]
    pub games: Option<u8>,
    /// How many rounds are bowled in one night [default: 1, or all of a stepladder's]
    #[arg(long, value_name = "ROUNDS")]
    pub rounds_a_night: Option<u8>,
    /// Its first week [default: the one after the last]
    #[arg(long)]
    pub week: Option<Week>,
    /// Its first night [default: seven days after the last]
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// [default: the league's lowest]
    #[arg(long, value_name = "LANE")]
    pub first_lane: Option<u8>,
    /// Replace the playoff that is already arranged
    #[arg(long)]
    pub replace: bool,
}

#[async_trait]
impl Command for ArrangePlayoff {
    const ACTION: &'static str = "playoff-arrange";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let figures = Figures::of_draft(draft);
        let season = figures.season;
        let week = self.week.unwrap_or_else(|| playoff_week(&figures));
        let games = self.games.unwrap_or(self.format.usual_games(season.rules_in(week)));
        let teams = self.teams(&figures, week)?;
        let playoff = Playoff {
            week,
            format: self.format,
            by: self.by.unwrap_or(self.format.usual_decider(teams.len())),
            teams,
            games,
            rounds_a_night: self.rounds_a_night.unwrap_or(self.format.usual_rounds_a_night(games)),
            first_lane: self.first_lane.or(season.lowest_lane()),
            ties: Vec::new(),
        };
        if !self.replace && season.playoff.as_ref().is_some_and(|old| !old.is_arranged_as(&playoff)) {
            refuse!(
                AlreadyExists,
                "the season already has another playoff",
                Input::Replace.purpose("to change it")
            );
        }
        let pending = pending_note(&figures, Week::FIRST..=Week::LAST).map(|note| {
            warning!(
                Undecided,
                "{note}, so the seeds may yet change",
                Input::Replace.purpose("to arrange it again then")
            )
        });
        draft.warnings.extend(pending);
        Ok(draft.arrange_playoff(playoff, self.date)?)
    }
}

impl ArrangePlayoff {
    fn teams(&self, figures: &Figures<'_>, week: Week) -> Result<Vec<TeamId>, Refusal> {
        let named = |name: &String| Ok(figures.season.find_team(name).map_err(about(Input::Teams))?.id);
        let teams: Vec<_> = match (self.top, &self.teams[..]) {
            (None, []) => playoff_contenders(figures),
            (None, names) => return names.iter().map(named).collect(),
            (Some(top), []) => return seeds(figures, week, top.into()),
            (Some(_), _) => refuse!(InvalidValue, "the teams are both named and counted", Input::Top.omit()),
        };
        if teams.len() < 2 {
            refuse!(InvalidValue, "no title is waiting for a playoff", "name its teams", Input::Top);
        }
        Ok(teams)
    }
}

fn seeds(figures: &Figures<'_>, week: Week, top: usize) -> Result<Vec<TeamId>, Refusal> {
    let mut table = standings(figures, Week::FIRST..=Week(week.0.saturating_sub(1)), None);
    table.retain(|standing| standing.team.plays_in(week));
    match &table.get(top.saturating_sub(1)..) {
        None | Some([]) => refuse!(
            InvalidValue,
            format!("the season has only {} teams", table.len()),
            Input::Top.give("fewer")
        ),
        Some([last_in, first_out, ..]) if last_in.place == first_out.place => refuse!(
            InvalidValue,
            format!(
                "{} and {} are level for the last place in the playoff",
                last_in.team.name, first_out.team.name
            ),
            "name its teams"
        ),
        Some(_) => Ok(table.iter().take(top).map(|standing| standing.team.id).collect()),
    }
}

/// Record who won the extra frames, after a playoff's match ended level
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BreakPlayoffTie {
    /// The winner
    pub team: String,
}

#[async_trait]
impl Command for BreakPlayoffTie {
    const ACTION: &'static str = "playoff-tie-break";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let team = team_id(draft, &self.team)?;
        let is_level = |result: &PlayoffMatchResult| result.level().contains(&team);
        let Some(playoff_match) = Figures::of_draft(draft).bracket.playoff_matches.iter().rposition(is_level)
        else {
            let name = draft.season().team_name(team);
            refuse!(InvalidValue, "{name} has no playoff match that ended level", "record its scores first");
        };
        Ok(draft.break_playoff_tie(playoff_match, team)?)
    }
}

/// Call off the playoff, and take its weeks off the schedule
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CancelPlayoff {}

#[async_trait]
impl Command for CancelPlayoff {
    const ACTION: &'static str = "playoff-cancel";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.season().await?.cancel_playoff()?)
    }
}
