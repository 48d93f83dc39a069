//! Making a schedule, and pairing its weeks.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::standard_tables;
use crate::reports::{Table, row};
use crate::{
    app::{Command, CommandContext, Result},
    features::{
        arguments::{about, team_id, week_or_next},
        seasons::winners::pending_note,
    },
    league::{
        Action, Fix, GameRange, Input, Match, Pairing, Refusal, ScheduleSoFar, Season, SeasonDraft, TeamId,
        Warning, Week, first_lane_of, match_games, names, refuse, scheduled_night, warning,
    },
    projections::{
        Figures,
        standings::{by_division, segment_through, standings},
    },
};

const MOST_TEAMS: usize = 48;

/// Make a round-robin schedule, with byes and lanes shared out evenly
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateSchedule {
    /// How many weeks to make, position rounds included. With a later first week, they count from that one
    #[arg(long)]
    pub weeks: u16,
    /// The first night, as 2026-09-08 [default: the dates stay as they are]
    #[arg(long, value_name = "DATE")]
    pub first_date: Option<NaiveDate>,
    /// The days from one night to the next [default: 7]
    #[arg(long, value_name = "DAYS")]
    pub every: Option<u8>,
    /// Dates with no bowling, with commas between
    #[arg(long, value_name = "DATE", value_delimiter = ',')]
    #[serde(default)]
    pub skip: Vec<NaiveDate>,
    /// Weeks to keep free for position rounds, with commas between
    #[arg(long, value_name = "WEEK", value_delimiter = ',')]
    #[serde(default)]
    pub position_rounds: Vec<Week>,
    /// The league's lowest lane [default: the one that it has, or 1]
    #[arg(long, value_name = "LANE")]
    pub first_lane: Option<u8>,
    /// The first week's number [default: 1]
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
    /// How many opponents a team meets in a night, over an even share of its games [default: 1]
    #[arg(long, value_name = "COUNT")]
    #[serde(default)]
    pub opponents: Option<u8>,
    /// Use the standard table for 12, 16, 18, 20, 28 or 32 teams, as far as it goes
    #[arg(long)]
    #[serde(default)]
    pub standard: bool,
    /// Replace the dates and matches that these weeks already have
    #[arg(long)]
    #[serde(default)]
    pub replace: bool,
}

#[async_trait]
impl Command for GenerateSchedule {
    const ACTION: &'static str = "schedule-generate";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(self.record(context.season().await?)?)
    }
}

impl GenerateSchedule {
    pub fn record(&self, draft: &mut SeasonDraft) -> Result<(), Refusal> {
        let weeks = self.weeks()?;
        let before = draft.season().clone();
        let teams = entrants(draft.season(), self.from_week.unwrap_or(Week::FIRST))?;
        let opponents = self.opponents(draft.season(), &weeks)?;
        let mut rounds = self.rounds(draft.season(), &teams, &weeks, opponents)?.into_iter();
        let dates = self.dates(draft)?;
        let first_lane = self.first_lane.or(before.lowest_lane());
        question_even_lane(draft, self.first_lane);
        for (index, &week) in weeks.iter().enumerate() {
            let recorded = draft.season().date(week);
            let is_position_round = self.position_rounds.contains(&week);
            let date = dates.get(index).copied().or(recorded);
            if recorded != date
                && !self.replace
                && let Some(recorded) = recorded
            {
                refuse!(
                    AlreadyExists,
                    format!(
                        "week {week} is already on {recorded}",
                        recorded = draft.league().region.date(recorded)
                    ),
                    Input::Replace.purpose("to change that")
                );
            }
            draft.date_week(week, date)?;
            let mut matches = Vec::new();
            if !is_position_round {
                for games in GameRange::shares(draft.season().games_in(week), opponents) {
                    let games = match_games(draft, week, Some(games))?;
                    let pairings = rounds.next().unwrap_or_default();
                    matches.extend(on_lanes(pairings, lane_pairs(first_lane)?, games));
                }
            }
            check_free(draft, week, &matches, self.replace)?;
            draft.pair_week(week, matches, is_position_round)?;
        }
        draft.warn_of_what_is_replaced(&before);
        if let Some(&first) = weeks.first() {
            warn_of_extra_series_points(draft, first, opponents);
        }
        if let Some(later) = draft.season().nights.keys().find(|&week| Some(week) > weeks.last()) {
            let warning = warning!(
                Unchanged,
                "the weeks from {later} on stay as they were",
                Action::WeekDrop.purpose("to take one off")
            );
            draft.warn(warning);
        }
        Ok(())
    }

    fn rounds(
        &self,
        season: &Season,
        teams: &[TeamId],
        weeks: &[Week],
        opponents: u8,
    ) -> Result<Vec<Vec<Pairing<TeamId>>>, Refusal> {
        let mut so_far = self.so_far(season, weeks, opponents);
        if !self.standard {
            return Ok(so_far.rest(teams));
        }
        if opponents > 1 {
            refuse!(InvalidValue, "a standard table has one opponent in a night", Input::Standard.omit());
        }
        let mut rounds = standard_tables::rounds_from(season, self.from_week.unwrap_or(Week::FIRST))?;
        rounds.truncate(so_far.kept.len());
        so_far.kept.drain(..rounds.len());
        so_far.earlier.extend(rounds.iter().cloned());
        rounds.extend(so_far.rest(teams));
        Ok(rounds)
    }

    fn weeks(&self) -> Result<Vec<Week>, Refusal> {
        let first = self.from_week.unwrap_or(Week::FIRST);
        first.check()?;
        let weeks: Vec<_> = (first.0..=Week::LAST.0).take(self.weeks.into()).map(Week).collect();
        let last = if weeks.len() == usize::from(self.weeks) { weeks.last() } else { None };
        let Some(last) = last else {
            refuse!(
                InvalidValue,
                format!("give 1 to {} weeks, not {}", Week::LAST.0 - first.0 + 1, self.weeks)
            );
        };
        if let Some(stray) = self.position_rounds.iter().find(|week| !weeks.contains(week)) {
            refuse!(UnknownWeek, "week {stray} can't be a position round", "give one of {first} to {last}");
        }
        Ok(weeks)
    }

    /// A match with a forfeit, a postponement or a ruling is kept, since those are about its two teams.
    fn so_far(&self, season: &Season, weeks: &[Week], opponents: u8) -> ScheduleSoFar<TeamId> {
        let first = self.from_week.unwrap_or(Week::FIRST);
        let mut so_far = ScheduleSoFar { earlier: Vec::new(), replaced: Vec::new(), kept: Vec::new() };
        for (&week, night) in season.nights.iter().filter(|(_, night)| !night.position_round) {
            let mut matches = night.matches.clone();
            matches.sort_by_key(|pairing| pairing.games);
            let rounds = matches.chunk_by(|a, b| a.games == b.games).map(pairings_of);
            if week < first {
                so_far.earlier.extend(rounds);
            } else {
                so_far.replaced.extend(rounds);
            }
        }
        for &week in weeks.iter().filter(|week| !self.position_rounds.contains(week)) {
            for games in GameRange::shares(season.games_in(week), opponents) {
                let games = (opponents > 1).then_some(games);
                let is_kept = |pairing: &Match| {
                    pairing.games == games
                        && pairing.teams().any(|team| season.nights[&week].has_special_result(team))
                };
                so_far.kept.push(pairings_of(&season.matches(week).filter(is_kept).collect::<Vec<_>>()));
            }
        }
        so_far
    }

    fn opponents(&self, season: &Season, weeks: &[Week]) -> Result<u8, Refusal> {
        let opponents = self.opponents.unwrap_or(1);
        let games = weeks.iter().map(|&week| season.games_in(week)).min();
        let most =
            games.unwrap_or(1).min(u8::try_from(usize::from(Week::LAST.0) / weeks.len()).unwrap_or(u8::MAX));
        if !(1..=most).contains(&opponents) {
            refuse!(
                InvalidValue,
                "these nights can't have {opponents} opponents",
                Input::Opponents.give(format!("1 to {most}"))
            );
        }
        Ok(opponents)
    }

    /// Returns the date of each new week, or no dates if they are to stay as they are.
    fn dates(&self, draft: &mut SeasonDraft) -> Result<Vec<NaiveDate>, Refusal> {
        let days = match (self.first_date, self.every.unwrap_or(7)) {
            (_, 0) => {
                refuse!(
                    InvalidValue,
                    "nights can't be 0 days apart",
                    Input::Every.give("7 for a weekly league")
                )
            }
            (Some(first), every) => first.iter_days().step_by(every.into()),
            (None, _) if self.skip.is_empty() && self.every.is_none() => return Ok(Vec::new()),
            (None, _) => {
                refuse!(
                    InvalidValue,
                    "skipping or spacing nights needs a date to start from",
                    Input::FirstDate
                )
            }
        };
        let dates: Vec<_> =
            days.clone().filter(|date| !self.skip.contains(date)).take(self.weeks.into()).collect();
        let is_a_night = |skipped: &NaiveDate| {
            days.clone().take_while(|date| Some(date) < dates.last()).any(|date| date == *skipped)
        };
        for stray in self.skip.iter().filter(|skipped| !is_a_night(skipped)) {
            draft.warn(warning!(
                LeftOut,
                "{stray} is not one of the league's nights, so skipping it changes nothing"
            ));
        }
        Ok(dates)
    }
}

/// Pair a week from the standings: first against second, third against fourth, within each division
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PairPositionRound {
    /// [default: the next week to be bowled]
    #[arg(long)]
    pub week: Option<Week>,
    /// By all of a split season's segments together
    #[arg(long)]
    #[serde(default)]
    pub whole_season: bool,
    /// Across the divisions
    #[arg(long)]
    #[serde(default)]
    pub whole_league: bool,
    /// The leaders' lane [default: the league's lowest]
    #[arg(long, value_name = "LANE")]
    pub first_lane: Option<u8>,
    /// Replace the matches that the week already has
    #[arg(long)]
    #[serde(default)]
    pub replace: bool,
}

#[async_trait]
impl Command for PairPositionRound {
    const ACTION: &'static str = "schedule-position-round";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let week = week_or_next(draft, self.week);
        scheduled_night(draft, week)?;
        let (pairings, warnings) = self.pairings(&Figures::of_draft(draft), week);
        let lanes = self.lanes(draft.season(), week, &pairings)?;
        let matches = on_lanes(pairings, lanes.into_iter(), None);
        check_free(draft, week, &matches, self.replace)?;
        draft.warnings.extend(warnings);
        question_even_lane(draft, self.first_lane);
        Ok(draft.pair_week(week, matches, true)?)
    }
}

impl PairPositionRound {
    /// Returns the matches that this would make, for the secretary to look over before they are recorded.
    pub fn preview(&self, figures: &Figures<'_>) -> Option<Table> {
        let week = self.week?;
        let (pairings, _) = self.pairings(figures, week);
        let lanes = self.lanes(figures.season, week, &pairings).ok()?;
        let mut table = Table::new(["lanes", "team:Higher place", "opponent:Against"]);
        for pairing in on_lanes(pairings, lanes.into_iter(), None) {
            let opponent = pairing.opponent.map_or("Bye", |team| figures.season.team_name(team));
            table.push(row![pairing.lanes, figures.season.team_name(pairing.team), opponent]);
        }
        Some(table)
    }

    /// Returns the lanes for a position round. They are the nearest regular week's, starting with the leaders'
    /// pair and wrapping around to the lowest. If there are too few, or the leaders' lane is not among them,
    /// the pairs count upward.
    fn lanes(
        &self,
        season: &Season,
        week: Week,
        pairings: &[Pairing<TeamId>],
    ) -> Result<Vec<String>, Refusal> {
        let mut own = season.usual_lanes(week);
        let leaders = match self.first_lane {
            Some(lane) => own.iter().position(|lanes| first_lane_of(lanes) == Some(lane)),
            None => Some(0),
        };
        let needed = pairings.iter().filter(|(_, opponent)| opponent.is_some()).count();
        match leaders {
            Some(leaders) if own.len() >= needed.max(1) => {
                own.rotate_left(leaders);
                Ok(own)
            }
            _ => Ok(lane_pairs(self.first_lane.or(season.lowest_lane()))?.take(pairings.len()).collect()),
        }
    }

    fn pairings(&self, figures: &Figures<'_>, week: Week) -> (Vec<(TeamId, Option<TeamId>)>, Vec<Warning>) {
        let before = figures.nights.range(..week).next_back().map(|(&week, _)| week).unwrap_or_default();
        let weeks = if self.whole_season { Week::FIRST..=before } else { segment_through(figures, before) };
        let mut table = standings(figures, weeks.clone(), None);
        table.retain(|standing| standing.team.plays_in(week));
        let tables =
            if self.whole_league { vec![(None, table)] } else { by_division(figures, table, &weeks) };

        let mut warnings = Vec::from_iter(pending_note(figures, weeks).map(|note| {
            warning!(
                Undecided,
                "{note}, so the standings may yet change",
                Input::Replace.purpose("to pair the week again then")
            )
        }));
        let mut pairings = Vec::new();
        let mut left_over = Vec::new();
        for (_, table) in tables {
            let pairs = table.chunks_exact(2);
            left_over.extend(pairs.remainder().iter().map(|standing| standing.team.id));
            pairings.extend(pairs.map(|pair| (pair[0].team.id, Some(pair[1].team.id))));
            let neighbors_apart = table.get(1..).unwrap_or_default().chunks_exact(2);
            warnings.extend(neighbors_apart.filter(|pair| pair[0].place == pair[1].place).map(|pair| {
                let upper = &pair[0].team.name;
                let lower = &pair[1].team.name;
                warning!(
                    Assumed,
                    "{upper} and {lower} are level on points and pins, so they are in order of number"
                )
            }));
        }
        // The last teams of odd divisions meet each other, since the league has no lanes for several byes.
        pairings.extend(left_over.chunks(2).map(|pair| (pair[0], pair.get(1).copied())));
        (pairings, warnings)
    }
}

/// Pair two teams by hand. The opponents that they had meet each other
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PairMatch {
    pub team: String,
    /// A team, or BYE
    pub opponent: String,
    #[arg(long)]
    pub week: Week,
    /// As in 7-8 [default: the first team's]
    #[arg(long)]
    pub lanes: Option<String>,
    /// For only some of the night's games, as in 3 or 1-2
    #[arg(long)]
    #[serde(default)]
    #[schema(value_type = Option<String>, example = "1-2")]
    pub games: Option<GameRange>,
}

#[async_trait]
impl Command for PairMatch {
    const ACTION: &'static str = "schedule-pair";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let opponent = Some(&self.opponent).filter(|name| !names::is_bye(name));
        let new = Match {
            team: team_id(draft, &self.team)?,
            opponent: opponent
                .map(|name| team_id(draft, name).map_err(about(Input::Opponent)))
                .transpose()?,
            lanes: self.lanes.as_deref().map(names::tidy).transpose()?,
            games: match_games(draft, self.week, self.games).map_err(about(Input::Games))?,
        };
        Ok(draft.pair_match(self.week, new)?)
    }
}

fn pairings_of(matches: &[Match]) -> Vec<Pairing<TeamId>> {
    matches.iter().map(|pairing| (pairing.team, pairing.opponent)).collect()
}

fn entrants(season: &Season, week: Week) -> Result<Vec<TeamId>, Refusal> {
    let playing = season.teams_by_number().into_iter().filter(|team| team.plays_in(week));
    let teams: Vec<_> = playing.map(|team| team.id).collect();
    match teams.len() {
        2..=MOST_TEAMS => Ok(teams),
        count @ ..2 => {
            refuse!(InvalidValue, "a schedule needs 2 teams, and the season has {count}", Action::TeamAdd)
        }
        count => refuse!(TooLarge, "{count} teams are more than {MOST_TEAMS}", Action::ImportSchedule),
    }
}

/// Each opponent is a match with a series of its own, so a four-point league with three opponents pays six.
fn warn_of_extra_series_points(draft: &mut SeasonDraft, week: Week, opponents: u8) {
    let rules = draft.season().rules_in(week);
    let usual = rules.match_points(rules.games);
    let for_one_series = rules.match_points(0);
    let offered = usual + for_one_series * opponents.saturating_sub(1);
    if offered > usual {
        draft.warn(warning!(
            Assumed,
            "each of a night's {opponents} matches has its own series, so a night is worth {offered} points and not {usual}",
            Fix::change_setting("points.series").purpose("for fewer")
        ));
    }
}

fn check_free(draft: &SeasonDraft, week: Week, matches: &[Match], replace: bool) -> Result<(), Refusal> {
    let recorded = &scheduled_night(draft, week)?.matches;
    if !replace && !recorded.is_empty() && recorded != matches {
        refuse!(
            AlreadyExists,
            "week {week} already has other matches",
            Input::Replace.purpose("to change them")
        );
    }
    Ok(())
}

/// A pair of lanes shares a ball return, and begins on an odd lane. A league that already begins on an even one
/// is not asked again.
fn question_even_lane(draft: &mut SeasonDraft, first_lane: Option<u8>) {
    let Some(lane) = first_lane else { return };
    let is_even = |lane: u8| lane > 0 && lane.is_multiple_of(2);
    if is_even(lane) && !draft.season().lowest_lane().is_some_and(is_even) {
        let problem = format!(
            "lanes {lane} and {} are not a pair, because a pair begins on an odd lane",
            u16::from(lane) + 1
        );
        draft.warn(warning!(ProbableMistake, problem, Input::FirstLane.give(lane - 1)));
    }
}

/// `1-2`, `3-4` and so on.
fn lane_pairs(first_lane: Option<u8>) -> Result<impl Iterator<Item = String>, Refusal> {
    match first_lane.map_or(1, u32::from) {
        0 => refuse!(InvalidValue, "lanes count from 1"),
        first => Ok((first..).step_by(2).map(|left| format!("{left}-{}", left + 1))),
    }
}

fn on_lanes(
    pairings: Vec<(TeamId, Option<TeamId>)>,
    mut lanes: impl Iterator<Item = String>,
    games: Option<GameRange>,
) -> Vec<Match> {
    pairings
        .into_iter()
        .map(|(team, opponent)| Match { team, opponent, lanes: lanes.next(), games })
        .collect()
}
