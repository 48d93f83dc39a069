//! What changes no figure: how the sheet is printed, who is sent it, and which achievements were handed over.

use super::Draft;
use crate::league::{
    Action, BowlerId, Event, Input, LeagueEvent, Printing, Refusal, SeasonEvent, Stream, TeamId, Token, Week,
    refusal, refuse,
};

impl Printing {
    pub fn check(&self) -> Result<(), Refusal> {
        let (weeks, most) = (self.lane_weeks, Self::MOST_LANE_WEEKS);
        if !(1..=most).contains(&weeks) {
            let refusal =
                refusal!(InvalidValue, "the sheet can't have {weeks} weeks of lanes", "give 1 to {most}");
            return Err(refusal.about(Input::LaneWeeks));
        }
        Ok(())
    }
}

impl Draft {
    pub fn choose_printing(&mut self, printing: Printing) -> Result<(), Refusal> {
        printing.check()?;
        if self.state.league.printing == printing {
            return Ok(());
        }
        self.league_event(LeagueEvent::PrintingChosen { printing })
    }

    /// Of those on its roster in that week. `None` leaves the team without one.
    pub fn name_captain(
        &mut self,
        team: TeamId,
        bowler: Option<BowlerId>,
        week: Week,
    ) -> Result<(), Refusal> {
        let (season, person) = (self.season(), bowler.map(|bowler| self.person(bowler)).transpose()?);
        if let Some(person) = person.filter(|person| season.member(person).team(week) != Some(team)) {
            let problem = format!("{} is not on the roster of {}", person.name(), season.team_name(team));
            refuse!(
                InvalidValue,
                problem,
                "name one of its bowlers",
                Action::RosterJoin.purpose("to add them")
            );
        }
        if season.captain(self.people(), team, week) == person {
            return Ok(());
        }
        self.season_event(SeasonEvent::CaptainNamed { team, bowler })
    }

    /// A closed season is no bar, since the banquet comes after it.
    pub fn hand_over(&mut self, token: Token, handed_over: bool) -> Result<(), Refusal> {
        if self.season().handed_over.contains(&token) == handed_over {
            return Ok(());
        }
        let event = SeasonEvent::AchievementHandedOver { token, handed_over };
        self.add(Stream::Season(self.season_id), Event::Season(Box::new(event)))
    }
}
