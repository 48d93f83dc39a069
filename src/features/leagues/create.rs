use async_trait::async_trait;
use serde::Serialize;

use crate::{features::{seasons::carry_what_the_rules_reach, money::adopt_terms}, app::{Command, Result, Work}, league::{Rules, Warning, Week, money::Terms}, sheets::{self, RulesFile, Source}};

/// Starts a season, and its league if that is new.
#[derive(Debug, Clone, Serialize)]
pub struct CreateLeague {
    pub league: String,
    pub season: String,
    pub rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl CreateLeague {
    pub fn from_file(source: &Source) -> Result<Self> {
        let RulesFile { league, season, rules, terms, warnings } = sheets::read_rules(source)?;
        Ok(Self { league, season, rules, terms, time_zone: None, warnings })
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
        if let Some(time_zone) = &self.time_zone {
            work.league().choose_time_zone(time_zone)?;
        }
        if let Some(existing) = work.league().state.league.season_named(&self.season).map(|season| season.id)
            && work.turn_to(existing).await?.season().rules.values().next() == Some(&self.rules)
        {
            return Ok(());
        }
        work.league().start_season(&self.season, Some(self.rules.clone()))?;
        if let Some(terms) = &self.terms {
            adopt_terms(work, Week::FIRST, |_| Ok(terms.clone())).await?;
        }
        carry_what_the_rules_reach(work).await
    }
}
