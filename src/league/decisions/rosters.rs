//! Teams, who is on them, and the figures that bowlers bring along.

use super::{Draft, check_average};
use crate::league::{
    BowlerId, Carried, Entering, Holder, Membership, PERFECT_GAME, Refusal, SeasonEvent, Tally, TeamId, Week,
    names, refuse,
};

const MOST_CARRIED_GAMES: i32 = 10_000;

impl Draft {
    /// Without a number, it takes the one in a name such as `Team 7`, or else the first free one.
    pub fn form_team(&mut self, name: &str, number: Option<u16>) -> Result<TeamId, Refusal> {
        let name = self.free_team_name(name, None)?;
        let holder = |number: u16| self.season().teams.values().find(|team| team.number == number);
        if let Some(team) = number.and_then(holder) {
            refuse!(AlreadyExists, "team number {} is {}'s: give another", team.number, team.name);
        }
        let in_name =
            names::key(&name).trim_start_matches("team").trim_start_matches([' ', '#']).parse().ok();
        let Some(number) =
            number.into_iter().chain(in_name).chain(1..=999).find(|&number| holder(number).is_none())
        else {
            refuse!(TooLarge, "a season has at most 999 teams");
        };
        let id = TeamId(self.next_position());
        self.season_event(SeasonEvent::TeamFormed { number, name: Some(name) })?;
        Ok(id)
    }

    pub(super) fn free_team_name(&self, name: &str, own: Option<TeamId>) -> Result<String, Refusal> {
        let name = names::tidy(name)?;
        if name.eq_ignore_ascii_case("bye") {
            refuse!(InvalidValue, "BYE marks a bye on the schedule, so no team can have that name");
        }
        if self.season().team_named(&name).is_some_and(|team| Some(team.id) != own) {
            refuse!(AlreadyExists, "the season already has a team named \"{name}\"");
        }
        Ok(name)
    }

    /// From that week on. Scores stay with the team that they were bowled for.
    pub fn assign(&mut self, bowler: BowlerId, to: Membership, from: Week) -> Result<(), Refusal> {
        if self.season().member(self.person(bowler)?).membership(from) == Some(to) {
            return Ok(());
        }
        self.season_event(SeasonEvent::BowlerAssigned { bowler, from, to })
    }

    /// The team's usual order, as it stands in `week`. Bowlers who are left out follow these.
    pub fn set_lineup(&mut self, team: TeamId, bowlers: Vec<BowlerId>, week: Week) -> Result<(), Refusal> {
        let roster: Vec<_> =
            self.season().roster(self.people(), team, week).iter().map(|person| person.id).collect();
        let on_roster: Vec<_> = bowlers.iter().copied().filter(|bowler| roster.contains(bowler)).collect();
        if roster.starts_with(&on_roster) {
            return Ok(());
        }
        self.season_event(SeasonEvent::LineupSet { team, bowlers })
    }

    pub fn set_class(&mut self, bowler: BowlerId, class: Option<&str>) -> Result<(), Refusal> {
        let class = class.map(names::tidy).transpose()?.map(|class| names::key(&class));
        if self.season().member(self.person(bowler)?).class == class {
            return Ok(());
        }
        self.is_correction |= self.has_bowled(bowler)?;
        self.season_event(SeasonEvent::ClassSet { bowler, class })
    }

    pub fn set_entering_average(
        &mut self,
        bowler: BowlerId,
        entering: Option<Entering>,
    ) -> Result<(), Refusal> {
        let average = entering.as_ref().map(|entering| entering.average);
        check_average(average)?;
        if self.season().member(self.person(bowler)?).entering.as_ref().map(|old| old.average) == average {
            return Ok(());
        }
        self.is_correction |= self.has_bowled(bowler)?;
        self.season_event(SeasonEvent::EnteringAverageSet { bowler, entering })
    }

    pub fn carry_totals(&mut self, bowler: BowlerId, carried: Carried) -> Result<(), Refusal> {
        let Tally { pins, games } = carried.tally;
        if !(0..=MOST_CARRIED_GAMES).contains(&games) || !(0..=games * PERFECT_GAME).contains(&pins) {
            refuse!(
                InvalidValue,
                "{pins} pins can't come from {games} games: give both the carried pins and their games"
            );
        }
        if let Some(game) = carried.highs.game.filter(|game| !(0..=PERFECT_GAME).contains(game)) {
            refuse!(InvalidValue, "{game} is not a possible high game: give 0 to {PERFECT_GAME}");
        }
        if self.season().member(self.person(bowler)?).carried == carried {
            return Ok(());
        }
        self.is_correction |= self.has_bowled(bowler)?;
        self.season_event(SeasonEvent::TotalsCarried { bowler, carried })
    }

    /// For one night. `None` takes the override away.
    pub fn override_average(
        &mut self,
        holder: Holder,
        week: Week,
        average: Option<i32>,
    ) -> Result<(), Refusal> {
        check_average(average)?;
        if self.season().average_override(self.people(), holder, week) == average {
            return Ok(());
        }
        self.season().check_week(week)?;
        self.season_event(SeasonEvent::AverageOverridden { week, holder, average })
    }

    /// For one night. `None` takes the override away.
    pub fn override_handicap(
        &mut self,
        holder: Holder,
        week: Week,
        handicap: Option<i32>,
    ) -> Result<(), Refusal> {
        if let Some(handicap) = handicap.filter(|handicap| !(-PERFECT_GAME..=PERFECT_GAME).contains(handicap))
        {
            refuse!(
                InvalidValue,
                "{handicap} is not a possible handicap: give -{PERFECT_GAME} to {PERFECT_GAME}"
            );
        }
        if self.season().handicap_override(self.people(), holder, week) == handicap {
            return Ok(());
        }
        self.season().check_week(week)?;
        self.season_event(SeasonEvent::HandicapOverridden { week, holder, handicap })
    }

    /// Whether a change to the bowler's figures would move a night that is already recorded.
    pub fn has_bowled(&self, bowler: BowlerId) -> Result<bool, Refusal> {
        let person = self.person(bowler)?;
        Ok(self.games().any(|game| person.is(game.placement.bowler)))
    }
}
