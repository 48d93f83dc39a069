//! Weeks, their dates and their pairings.

use std::collections::HashSet;

use chrono::NaiveDate;

use super::Draft;
use crate::league::{Match, Refusal, Season, SeasonEvent, Week, refuse};

impl Draft {
    /// Puts the week on the schedule, or moves it.
    pub fn date_week(&mut self, week: Week, date: Option<NaiveDate>) -> Result<(), Refusal> {
        Season::default().check_week(week)?;
        match self.season().nights.get(&week) {
            None => self.season_event(SeasonEvent::WeekScheduled { week, date }),
            Some(night) if night.date == date => Ok(()),
            Some(_) => self.season_event(SeasonEvent::WeekMoved { week, date }),
        }
    }

    /// Replaces the week's matches. Changing the opponent of a team that has bowled is a correction.
    pub fn pair_week(
        &mut self,
        week: Week,
        matches: Vec<Match>,
        position_round: bool,
    ) -> Result<(), Refusal> {
        let season = self.season();
        let Some(night) = season.nights.get(&week) else {
            refuse!(UnknownWeek, "week {week} is not on the schedule: add it first");
        };
        let mut seen = HashSet::new();
        if let Some(twice) = matches.iter().flat_map(Match::teams).find(|&team| !seen.insert(team)) {
            refuse!(
                InvalidValue,
                "{} is in week {week} twice: a team has one match a week",
                season.team_name(twice)
            );
        }
        if (&night.matches, night.position_round) == (&matches, position_round) {
            return Ok(());
        }
        let has_bowled = |team| {
            self.state.games.of_week(self.season_id, week).any(|game| game.placement.team == Some(team))
        };
        let is_kept = |old: &Match| matches.iter().any(|new| new.has_the_teams_of(old));
        self.is_correction |= night.matches.iter().any(|old| !is_kept(old) && old.teams().any(has_bowled));
        self.season_event(SeasonEvent::WeekPaired { week, matches, position_round })
    }
}
