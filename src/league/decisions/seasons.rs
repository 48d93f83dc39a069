//! Decisions about a league and its seasons, from their start to their close.

use chrono::NaiveTime;

use super::{LeagueDraft, SeasonDraft};
use crate::league::{
    Action, Event, FinalPlace, LeagueEvent, Refusal, Rules, SeasonEvent, SeasonId, Stream, Title, TitleBy,
    Week, names, refuse,
};

impl LeagueDraft {
    /// Names a league that has no events yet.
    pub fn found_league(&mut self, name: &str) -> Result<(), Refusal> {
        if self.next_position() > 1 {
            return Ok(());
        }
        self.league_event(LeagueEvent::LeagueFounded { name: names::tidy(name)? })
    }

    /// Renames the league. The caller must make sure that no other league has the name.
    pub fn rename_league(&mut self, name: &str) -> Result<(), Refusal> {
        let name = names::tidy(name)?;
        if self.state.league.name == name {
            return Ok(());
        }
        self.league_event(LeagueEvent::LeagueRenamed { name })
    }

    /// Starts a season and makes it the draft's season. A season without rules is imported history.
    pub fn start_season(&mut self, name: &str, rules: Option<Rules>) -> Result<SeasonId, Refusal> {
        let name = names::tidy(name)?;
        if self.state.league.season_named(&name).is_some() {
            let league = &self.state.league.name;
            refuse!(
                AlreadyExists,
                "{league} already has a season \"{name}\"",
                "give the new one another name",
                Action::RulesSet.purpose("to change that one's rules")
            );
        }
        self.season_id = SeasonId(self.next_position());
        self.league_event(LeagueEvent::SeasonStarted { name, history: rules.is_none() })?;
        if let Some(rules) = rules {
            let event = SeasonEvent::RulesAdopted { from: Week::FIRST, rules: rules.into() };
            self.add(Stream::Season(self.season_id), Event::Season(Box::new(event)))?;
        }
        Ok(self.season_id)
    }

    /// Returns the imported season with this name, and starts one if there is none.
    pub fn past_season(&mut self, name: &str) -> Result<SeasonId, Refusal> {
        match self.state.league.season_named(name) {
            Some(season) if season.history => Ok(season.id),
            Some(season) => {
                refuse!(AlreadyExists, format!("{} is a season with rules and teams", season.name))
            }
            None => self.start_season(name, None),
        }
    }

    pub fn rename_season(&mut self, season: SeasonId, name: &str) -> Result<(), Refusal> {
        let name = names::tidy(name)?;
        let league = &self.state.league;
        match league.season_named(&name) {
            Some(other) if other.id != season => {
                refuse!(
                    AlreadyExists,
                    format!("{} already has a season \"{name}\"", league.name),
                    "give another name"
                )
            }
            Some(own) if own.name == name => Ok(()),
            _ => self.league_event(LeagueEvent::SeasonRenamed { season, name }),
        }
    }
}

impl SeasonDraft {
    /// Records the earlier season from which a new season takes its averages.
    pub fn follow_season(&mut self, season: SeasonId, minimum_games: u16) -> Result<(), Refusal> {
        self.season_event(SeasonEvent::SeasonFollows { season, minimum_games })
    }

    pub fn name_past_champion(&mut self, name: &str) -> Result<(), Refusal> {
        let team = match self.season().team_named(name) {
            Some(team) => team.id,
            None => self.form_team(name, None)?,
        };
        self.decide_title(Title { segment: None, division: None, team, by: TitleBy::Carried })
    }

    /// Updates the season's center, certification and officers. `None` leaves a value unchanged, and empty text
    /// removes it. The start time is always replaced.
    pub fn describe_season(
        &mut self,
        centre: Option<&str>,
        certification: Option<&str>,
        officers: Option<&str>,
        start_time: Option<NaiveTime>,
    ) -> Result<(), Refusal> {
        let season = self.season();
        let changed = |old: &Option<String>, new: Option<&str>, tidy: fn(&str) -> _| match new {
            None => Ok(old.clone()),
            Some(text) if text.trim().is_empty() => Ok(None),
            Some(text) => Result::<_, Refusal>::map(tidy(text), Some),
        };
        let centre = changed(&season.centre, centre, names::tidy)?;
        let certification = changed(&season.certification, certification, names::tidy)?;
        let officers = changed(&season.officers, officers, names::tidy_text)?;
        if [&centre, &certification, &officers] == [&season.centre, &season.certification, &season.officers]
            && start_time == season.start_time
        {
            return Ok(());
        }
        self.season_event(SeasonEvent::SeasonDescribed { centre, certification, officers, start_time })
    }

    /// Records who won a title. Naming a different winner of the same title is a correction.
    pub fn decide_title(&mut self, title: Title) -> Result<(), Refusal> {
        let recorded = self.season().title(title.segment, title.division.as_deref());
        if recorded == Some(&title) {
            return Ok(());
        }
        self.is_correction |= recorded.is_some();
        self.season_event(SeasonEvent::TitleDecided { title })
    }

    pub fn close_season(&mut self, standings: Vec<FinalPlace>) -> Result<(), Refusal> {
        self.season_event(SeasonEvent::SeasonClosed { standings })
    }

    pub fn reopen_season(&mut self) -> Result<(), Refusal> {
        if !self.season().is_closed() {
            return Ok(());
        }
        self.is_correction = true;
        self.season_event(SeasonEvent::SeasonReopened {})
    }
}
