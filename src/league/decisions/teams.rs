//! Decisions about teams: forming, naming and withdrawing them, and the standings that they bring with them.

use std::ops::RangeInclusive;

use super::{OnConflict, SeasonDraft, check_highs, schedule::has_scores};
use crate::league::{
    Action, CarriedStanding, Input, Points, Refusal, SeasonEvent, Team, TeamId, Week, names, refuse, warning,
};

const MOST_TEAMS: u16 = 999;
const MOST_CARRIED_PINS: i32 = 1_000_000;

impl SeasonDraft {
    /// Adds a team. If no number is given, the team takes the number in a name such as `Team 7`, or else the
    /// first free one.
    pub fn form_team(&mut self, name: &str, number: Option<u16>) -> Result<TeamId, Refusal> {
        let name = free_team_name(self, name, None)?;
        let holder = |number: u16| self.season().teams.values().find(|team| team.number == number);
        if let Some(team) = number.and_then(holder) {
            refuse!(AlreadyExists, format!("team number {} is {}'s", team.number, team.name), "give another");
        }
        let in_name = names::team_number(&name);
        let Some(number) =
            number.into_iter().chain(in_name).chain(1..=MOST_TEAMS).find(|&number| holder(number).is_none())
        else {
            refuse!(TooLarge, "a season has at most {MOST_TEAMS} teams");
        };
        let id = TeamId(self.next_position());
        self.season_event(SeasonEvent::TeamFormed { number, name: Some(name) })?;
        Ok(id)
    }

    pub fn rename_team(&mut self, team: TeamId, name: &str) -> Result<(), Refusal> {
        let name = free_team_name(self, name, Some(team))?;
        if self.season().team_name(team) == name {
            return Ok(());
        }
        self.season_event(SeasonEvent::TeamRenamed { team, name: Some(name) })
    }

    /// Sets a team's division. If other teams are already in that division, their spelling of it is used.
    pub fn set_division(&mut self, team: TeamId, division: Option<&str>) -> Result<(), Refusal> {
        let spelling = |typed| self.season().find_division(typed).unwrap_or(typed);
        let division = division.map(spelling).map(names::tidy).transpose()?;
        if team_with_id(self, team).is_some_and(|team| team.division == division) {
            return Ok(());
        }
        // Places are counted within a division, so moving a team that has bowled is a correction.
        let has_bowled = self.games().any(|game| game.placement.team == Some(team));
        self.is_correction |= has_bowled;
        self.season_event(SeasonEvent::DivisionSet { team, division })
    }

    /// Withdraws a team starting with week `from`. Its opponents then have a bye.
    pub fn withdraw_team(&mut self, team: TeamId, from: Week) -> Result<(), Refusal> {
        from.check()?;
        let earlier = team_with_id(self, team).and_then(|team| team.withdrawn_from);
        if earlier == Some(from) {
            return Ok(());
        }
        let reaches = earlier.map_or(from, |earlier| earlier.min(from));
        self.is_correction |= has_scores(self, reaches..);
        if let Some(playoff) =
            self.season().playoff.as_ref().filter(|it| it.teams.contains(&team) && from <= *it.weeks().end())
        {
            let forfeit =
                Action::MatchForfeit.with(Input::Week, from.max(playoff.week)).purpose("to put it out");
            let name = self.season().team_name(team);
            let warning = warning!(
                Unchanged,
                "{name} stays in the playoff",
                forfeit,
                Action::PlayoffArrange.purpose("to replace it")
            );
            self.warn(warning);
        }
        self.season_event(SeasonEvent::TeamWithdrew { team, from })
    }

    /// Records a team's line from the standings of the program that the league used before.
    pub fn carry_standing(
        &mut self,
        team: TeamId,
        through: Week,
        standing: CarriedStanding,
        on_conflict: OnConflict,
    ) -> Result<(), Refusal> {
        through.check()?;
        for pins in [standing.scratch_pins, standing.total_pins] {
            if !(0..=MOST_CARRIED_PINS).contains(&pins) {
                refuse!(InvalidValue, "{pins} can't be a team's pins", "give 0 to {MOST_CARRIED_PINS}");
            }
        }
        let rules = self.season().rules_in(through);
        check_highs(standing.highs, rules.team_size, rules.games, self.season().scoring())?;
        self.remove_misdated_standings(team, through, standing, on_conflict)?;
        let name = self.season().team_name(team);
        match team_with_id(self, team).and_then(|team| team.carried.get(&through)) {
            Some(recorded) if *recorded == standing => return Ok(()),
            Some(CarriedStanding { won, lost, scratch_pins, .. }) => {
                let difference =
                    format!("{name} is recorded with {won} won, {lost} lost and {scratch_pins} scratch pins");
                self.differs(on_conflict, difference)?;
            }
            None if !self.season().is_carried(through) && has_scores(self, ..=through) => self.differs(
                on_conflict,
                format!("these standings would replace the points of scores up to week {through}"),
            )?,
            None => {}
        }
        if let Some(&last) = self.season().nights.keys().next_back().filter(|&&last| through > last) {
            self.warn(warning!(
                ProbableMistake,
                "the schedule ends with week {last}, so standings through week {through} replace all of its points",
                "check the week"
            ));
        }
        let in_week =
            |week| self.season().match_points(team, week) + self.season().rules_in(week).bonus_points();
        let first = *segment_with(self, through).start();
        let on_offer: Points = (first.0..=through.0).map(Week).map(in_week).sum();
        let decided = standing.won + standing.lost + standing.unearned;
        if decided > on_offer && self.season().rules_in(through).points.per_pins.is_none() {
            let name = self.season().team_name(team);
            let warning = warning!(
                ProbableMistake,
                "{name}'s points add up to {decided}, and the rules offer {on_offer} from week {first} through week {through}",
                "check the points and the week"
            );
            self.warn(warning);
        }
        self.season_event(SeasonEvent::StandingCarried { team, through, standing })
    }

    /// Removes standings that were recorded under too late a week, because they would hide the new standing and
    /// the points of the nights in between. It removes any later standing in the same segment, and any
    /// identical one in a later segment.
    fn remove_misdated_standings(
        &mut self,
        team: TeamId,
        through: Week,
        standing: CarriedStanding,
        on_conflict: OnConflict,
    ) -> Result<(), Refusal> {
        let segment = segment_with(self, through);
        let recorded = team_with_id(self, team).map(|team| team.carried.clone()).unwrap_or_default();
        for (later, figures) in recorded {
            let is_the_same = figures == standing && standing.scratch_pins > 0;
            if later > through && (segment.contains(&later) || is_the_same) {
                let name = self.season().team_name(team);
                let difference = format!("{name}'s standing is recorded through week {later}, not {through}");
                self.differs(on_conflict, difference)?;
                self.season_event(SeasonEvent::CarriedStandingRemoved { team, through: later })?;
            }
        }
        Ok(())
    }
}

pub(super) fn free_team_name(
    draft: &SeasonDraft,
    name: &str,
    own: Option<TeamId>,
) -> Result<String, Refusal> {
    let name = names::tidy(name)?;
    if names::is_bye(&name) {
        refuse!(InvalidValue, "BYE marks a bye on the schedule, so no team can have that name");
    }
    if draft.season().team_named(&name).is_some_and(|team| Some(team.id) != own) {
        refuse!(AlreadyExists, "the season already has a team named \"{name}\"");
    }
    Ok(name)
}

fn segment_with(draft: &SeasonDraft, week: Week) -> RangeInclusive<Week> {
    let mut segments = draft.season().segments().into_iter();
    segments.find(|weeks| weeks.contains(&week)).unwrap_or(Week::FIRST..=Week::LAST)
}

fn team_with_id(draft: &SeasonDraft, team: TeamId) -> Option<&Team> {
    draft.season().teams.get(&team)
}
