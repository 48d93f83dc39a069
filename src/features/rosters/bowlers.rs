//! The commands that set who is on each team, and each bowler's entering average, class, carried totals and
//! overrides.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::teams::CarriedHighs;
use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::{about, bowler_id, given_or_removed, team_id, week_or_next},
    league::{
        Action, BowlerId, CarriedTotals, Details, Entering, Input, Membership, Refusal, SeasonDraft, Tally,
        Week, has_bowled_in, refuse,
    },
};

/// Put a bowler on a team, or on the list of substitutes
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JoinRoster {
    pub bowler: String,
    /// Left out, they are a substitute
    #[arg(long)]
    pub team: Option<String>,
    /// [default: the next week to be bowled]
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
    /// Their entering average
    #[arg(long)]
    pub average: Option<i32>,
    /// Their class, for handicap and awards
    #[arg(long)]
    pub class: Option<String>,
    /// Add a bowler whom the league doesn't know yet
    #[arg(long)]
    #[serde(default)]
    pub add_bowlers: bool,
    /// They are someone new, and not the person who already has this name
    #[arg(long)]
    #[serde(default)]
    pub namesake: bool,
    /// Their number with the association
    #[arg(long)]
    #[serde(default)]
    pub member_id: Option<String>,
}

#[async_trait]
impl Command for JoinRoster {
    const ACTION: &'static str = "roster-join";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let from = week_or_next(draft, self.from_week);
        let team = self.team.as_deref().map(|name| team_id(draft, name)).transpose()?;
        let is_unknown = draft.people().matching(&self.bowler).is_empty();
        let bowler = if self.namesake || (self.add_bowlers && is_unknown && team.is_some()) {
            draft.register(Details { member_id: self.member_id.clone(), ..Details::named(&self.bowler) })?
        } else {
            if self.add_bowlers {
                draft.warn_if_known(&self.bowler, Input::Namesake);
            }
            draft.find_or_add(&self.bowler, None, team.map(|team| (team, from)), self.add_bowlers)?
        };
        if self.member_id.is_some() {
            draft.describe(bowler, |details| details.member_id.clone_from(&self.member_id))?;
        }
        let season = draft.season();
        let person = draft.person(bowler)?;
        if let Some(own) = season.member(person).team(from).filter(|&own| Some(own) != team) {
            let name = person.name();
            let own = season.team_name(own);
            refuse!(
                AlreadyExists,
                "{name} is on {own} in week {from}",
                Action::RosterMove,
                Action::RosterLeave,
                Input::Namesake.purpose("if this is someone else")
            );
        }
        draft.assign(bowler, team.map_or(Membership::Substitute, Membership::Team), from)?;
        if let Some(average) = self.average {
            draft.set_entering_average(bowler, Some(Entering { average, source: None }))?;
        }
        if let Some(class) = &self.class {
            draft.set_class(bowler, Some(class))?;
        }
        Ok(())
    }
}

/// Move a bowler to another team. Their past scores stay with the old one, and their average goes with them
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveBowler {
    pub bowler: String,
    /// The new team
    #[arg(long, value_name = "TEAM")]
    pub to: String,
    /// [default: the next week to be bowled]
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
}

#[async_trait]
impl Command for MoveBowler {
    const ACTION: &'static str = "roster-move";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let bowler = bowler_id(draft, &self.bowler)?;
        let to = Membership::Team(team_id(draft, &self.to).map_err(about(Input::To))?);
        Ok(draft.assign(bowler, to, week_or_next(draft, self.from_week))?)
    }
}

/// Take a bowler off the roster. Their scores and their average stay
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LeaveRoster {
    pub bowler: String,
    /// The first week that they miss [default: the next week to be bowled]
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
    /// They stay on as a substitute
    #[arg(long)]
    #[serde(default)]
    pub substitute: bool,
}

#[async_trait]
impl Command for LeaveRoster {
    const ACTION: &'static str = "roster-leave";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let to = if self.substitute { Membership::Substitute } else { Membership::Left };
        Ok(draft.assign(bowler_id(draft, &self.bowler)?, to, week_or_next(draft, self.from_week))?)
    }
}

/// Set the order in which a team usually bowls. Nights already recorded keep theirs
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetLineup {
    pub team: String,
    /// In order, from the lead-off. Anyone left out follows them
    #[arg(required = true, value_name = "BOWLER")]
    pub bowlers: Vec<String>,
}

#[async_trait]
impl Command for SetLineup {
    const ACTION: &'static str = "roster-lineup";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let team = team_id(draft, &self.team)?;
        let week = week_or_next(draft, None);
        let roster = draft.season().roster(draft.people(), team, week);
        let mut order = Vec::new();
        for name in &self.bowlers {
            let person = draft.people().find_preferring(name, |person| roster.contains(&person))?;
            if !roster.contains(&person) {
                let name = person.name();
                let team = draft.season().team_name(team);
                refuse!(UnknownBowler, "{name} is not on {team} in week {week}", Action::RosterJoin);
            }
            if order.contains(&person.id) {
                refuse!(
                    BowlerTwice,
                    format!("{} is in the lineup twice", person.name()),
                    "name each bowler once"
                );
            }
            order.push(person.id);
        }
        Ok(draft.set_lineup(team, order, week)?)
    }
}

/// Set or correct a bowler's entering average
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetEnteringAverage {
    pub bowler: String,
    #[arg(required_unless_present = "remove")]
    pub average: Option<i32>,
    /// They have none, and so are a newcomer
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for SetEnteringAverage {
    const ACTION: &'static str = "roster-average";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let average = given_or_removed(self.average, self.remove, "an average")?;
        let entering = average.map(|average| Entering { average, source: None });
        Ok(draft.set_entering_average(bowler_id(draft, &self.bowler)?, entering)?)
    }
}

/// Set a bowler's class, for handicap and awards
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetClass {
    pub bowler: String,
    #[arg(required_unless_present = "remove")]
    pub class: Option<String>,
    /// They are in no class
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for SetClass {
    const ACTION: &'static str = "roster-class";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let class = given_or_removed(self.class.as_deref(), self.remove, "a class")?;
        Ok(draft.set_class(bowler_id(draft, &self.bowler)?, class)?)
    }
}

/// Carry a bowler's pins, games and highs over from the program that the league is leaving
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CarryTotals {
    pub bowler: String,
    /// Scratch pins so far this season
    #[arg(long)]
    pub pins: Option<i32>,
    /// The games that those came from
    #[arg(long)]
    pub games: Option<i32>,
    #[command(flatten)]
    #[serde(flatten)]
    pub highs: CarriedHighs,
}

#[async_trait]
impl Command for CarryTotals {
    const ACTION: &'static str = "roster-carry";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let bowler = bowler_id(draft, &self.bowler)?;
        let CarriedTotals { tally, highs, match_points } =
            draft.season().member(draft.person(bowler)?).carried;
        let tally = Tally { pins: self.pins.unwrap_or(tally.pins), games: self.games.unwrap_or(tally.games) };
        Ok(draft
            .carry_totals(bowler, CarriedTotals { tally, highs: self.highs.over(highs), match_points })?)
    }
}

/// Use an average of your own in place of a bowler's, for one night or from a week on
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OverrideAverage {
    pub bowler: String,
    #[arg(required_unless_present = "remove")]
    pub average: Option<i32>,
    /// For this night only
    #[arg(long, required_unless_present = "from_week", conflicts_with = "from_week")]
    pub week: Option<Week>,
    /// From this week on
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
    /// Take the override away
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for OverrideAverage {
    const ACTION: &'static str = "override-average";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let bowler = bowler_id(draft, &self.bowler)?;
        let average = given_or_removed(self.average, self.remove, "an average")?;
        Ok(match (self.week, self.from_week) {
            (Some(week), None) => for_one_night(draft, bowler, week, |draft, record| {
                draft.override_average(record.into(), week, average)
            }),
            (None, Some(from)) => draft.fix_average(bowler, from, average),
            _ => refuse!(
                InvalidValue,
                "an override is for one night or from a week on, and not both",
                Input::Week,
                Input::FromWeek
            ),
        }?)
    }
}

/// Use a handicap of your own in place of a bowler's, for one night
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OverrideHandicap {
    pub bowler: String,
    /// Pins per game. It may be negative
    #[arg(required_unless_present = "remove", allow_negative_numbers = true)]
    pub handicap: Option<i32>,
    #[arg(long)]
    pub week: Week,
    /// Take the override away
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for OverrideHandicap {
    const ACTION: &'static str = "override-handicap";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let handicap = given_or_removed(self.handicap, self.remove, "a handicap")?;
        Ok(for_one_night(draft, bowler_id(draft, &self.bowler)?, self.week, |draft, record| {
            draft.override_handicap(record.into(), self.week, handicap)
        })?)
    }
}

/// Calls `set` on each of a merged person's records, because an override may be stored on any of them. The
/// change counts as a correction if the person has already bowled in that week.
fn for_one_night(
    draft: &mut SeasonDraft,
    bowler: BowlerId,
    week: Week,
    set: impl Fn(&mut SeasonDraft, BowlerId) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    draft.is_correction |= has_bowled_in(draft, bowler, week..=week)?;
    let records: Vec<_> = draft.person(bowler)?.ids().collect();
    records.into_iter().try_for_each(|record| set(draft, record))
}
