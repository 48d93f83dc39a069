use async_trait::async_trait;
use serde::Serialize;

use crate::{
    app::{Command, CommandContext, Result},
    features::{money::adopt_terms, seasons::carry_what_the_rules_reach},
    league::{Rules, Warning, Week, money::Terms},
    sheets::{self, RulesFile, Source},
};

/// Starts a season, and its league if that is new.
#[derive(Debug, Clone, Serialize)]
pub struct CreateLeague {
    pub league: String,
    pub season: String,
    pub rules: Rules,
    pub terms: Option<Terms>,
    pub region: Option<String>,
    pub time_zone: Option<String>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl CreateLeague {
    pub fn from_file(source: &Source) -> Result<Self> {
        let RulesFile { league, season, rules, terms, warnings } = sheets::read_rules(source)?;
        Ok(Self { league, season, rules, terms, region: None, time_zone: None, warnings })
    }
}

#[async_trait]
impl Command for CreateLeague {
    const ACTION: &'static str = "league-create";

    fn founds(&self) -> Option<&str> {
        Some(&self.league)
    }

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        context.league().warnings.clone_from(&self.warnings);
        if let Some(region) = &self.region {
            context.league().choose_region(region)?;
        }
        if let Some(time_zone) = &self.time_zone {
            context.league().choose_time_zone(time_zone)?;
        }
        if let Some(existing) = context.league().league().season_named(&self.season).map(|season| season.id)
            && context.turn_to(existing).await?.season().rules.values().next() == Some(&self.rules)
        {
            return Ok(());
        }
        let season = context.league().start_season(&self.season, Some(self.rules.clone()))?;
        if let Some(terms) = &self.terms {
            adopt_terms(context, season, Week::FIRST, |_| Ok(terms.clone())).await?;
        }
        carry_what_the_rules_reach(context, season).await
    }
}
