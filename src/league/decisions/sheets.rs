//! Decisions that change no figure: how the sheet is printed, who receives it, and which achievement awards
//! were handed over.

use super::{LeagueDraft, SeasonDraft};
use crate::league::{
    AchievementOccasion, Action, BowlerId, Event, Input, LeagueEvent, Printing, Refusal, SeasonEvent, Stream,
    TeamId, Week, refusal, refuse,
};

impl Printing {
    pub fn check(&self) -> Result<(), Refusal> {
        let weeks = self.lane_weeks;
        let most = Self::MOST_LANE_WEEKS;
        if !(1..=most).contains(&weeks) {
            let refusal =
                refusal!(InvalidValue, "the sheet can't have {weeks} weeks of lanes", "give 1 to {most}");
            return Err(refusal.about(Input::LaneWeeks));
        }
        Ok(())
    }
}

impl LeagueDraft {
    pub fn choose_printing(&mut self, printing: Printing) -> Result<(), Refusal> {
        printing.check()?;
        if self.state.league.printing == printing {
            return Ok(());
        }
        self.league_event(LeagueEvent::PrintingChosen { printing })
    }
}

impl SeasonDraft {
    /// Names a team's captain, who must be on its roster in `week`. `None` leaves the team without a captain.
    pub fn name_captain(
        &mut self,
        team: TeamId,
        bowler: Option<BowlerId>,
        week: Week,
    ) -> Result<(), Refusal> {
        let season = self.season();
        let person = bowler.map(|bowler| self.person(bowler)).transpose()?;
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

    /// Records whether an achievement's award was handed over. This is allowed in a closed season, because the
    /// banquet comes after the close.
    pub fn hand_over(&mut self, token: AchievementOccasion, handed_over: bool) -> Result<(), Refusal> {
        if self.season().handed_over.contains(&token) == handed_over {
            return Ok(());
        }
        let event = SeasonEvent::AchievementHandedOver { token, handed_over };
        let stream = Stream::Season(self.season_id);
        self.add(stream, Event::Season(Box::new(event)))
    }
}
