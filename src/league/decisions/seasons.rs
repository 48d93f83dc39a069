//! Starting a league and its seasons.

use super::Draft;
use crate::league::{LeagueEvent, Refusal, Rules, SeasonEvent, SeasonId, Week, names, refuse};

impl Draft {
    /// Names a league that has no events yet.
    pub fn found_league(&mut self, name: &str) -> Result<(), Refusal> {
        if self.next_position() > 1 {
            return Ok(());
        }
        self.league_event(LeagueEvent::LeagueFounded { name: names::tidy(name)? })
    }

    /// Starts a season and turns to it. Without rules it is imported history.
    pub fn start_season(&mut self, name: &str, rules: Option<Rules>) -> Result<SeasonId, Refusal> {
        let name = names::tidy(name)?;
        if self.state.league.season_named(&name).is_some() {
            let league = &self.state.league.name;
            refuse!(
                AlreadyExists,
                "{league} already has a season \"{name}\": give the new one another name, or change that one's rules with `rules set`"
            );
        }
        self.season_id = SeasonId(self.next_position());
        self.league_event(LeagueEvent::SeasonStarted { name, history: rules.is_none() })?;
        if let Some(rules) = rules {
            self.season_event(SeasonEvent::RulesAdopted { from: Week::FIRST, rules })?;
        }
        Ok(self.season_id)
    }
}
