use async_trait::async_trait;
use serde::Serialize;

use crate::{
    app::{Command, Result, Work},
    league::Rules,
    sheets::{self, RulesFile, Source},
};

/// Starts a season, and its league if that is new.
#[derive(Debug, Clone, Serialize)]
pub struct CreateLeague {
    pub league: String,
    pub season: String,
    pub rules: Rules,
    pub warnings: Vec<String>,
}

impl CreateLeague {
    pub fn from_file(source: &Source) -> Result<Self> {
        let RulesFile { league, season, rules, warnings } = sheets::read_rules(source)?;
        Ok(Self { league, season, rules, warnings })
    }
}

#[async_trait]
impl Command for CreateLeague {
    const ACTION: &'static str = "league-create";

    fn founds(&self) -> Option<&str> {
        Some(&self.league)
    }

    async fn decide(&self, work: &mut Work) -> Result<()> {
        work.league().warnings.clone_from(&self.warnings);
        if let Some(existing) = work.league().state.league.season_named(&self.season).map(|season| season.id)
            && work.turn_to(existing).await?.season().rules.values().next() == Some(&self.rules)
        {
            return Ok(());
        }
        work.league().start_season(&self.season, Some(self.rules.clone()))?;
        Ok(())
    }
}
