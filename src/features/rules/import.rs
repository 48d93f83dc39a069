use std::cmp::Reverse;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{CommandContext, Result, imports::Import},
    features::{money::change_terms, seasons::carry_what_the_rules_reach},
    league::{Refusal, Week, names, warning},
    sheets::{self, Calendar, RulesFile, Source},
};

/// Change the season's rules to those in a rules file
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportRules {
    /// From this week on, and not from the start. Segments, awards, achievements, the tie-break and certification span the season
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
}

#[async_trait]
impl Import for ImportRules {
    const ACTION: &'static str = "import-rules";
    type Parsed = Result<RulesFile, Vec<Refusal>>;

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        Ok(sheets::read_rules(source))
    }

    async fn decide(&self, parsed: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let file = parsed.clone()?;
        let from = self.from_week.unwrap_or(Week::FIRST);
        let draft = context.season().await?;
        let league = draft.league();
        let season = league.season(draft.season_id()).map_or("", |season| &season.name);
        if [&file.league, &file.season].map(|name| names::key(name)) != [&league.name, season].map(names::key)
        {
            let warning = warning!(
                Unusual,
                format!(
                    "the file is for {}, {}, but its rules go to {}, {season}",
                    file.league, file.season, league.name
                )
            );
            draft.warn(warning);
        }
        let source = match self.from_week {
            Some(week) => week,
            None => closest_period(draft.season().rules.keys(), |week| {
                sheets::changes_between(draft.season().rules_in(week), &file.rules).len()
            }),
        };
        let changes = sheets::changes_between(draft.season().rules_in(source), &file.rules);
        draft.change_rules(from, |week, rules| {
            if week == source {
                Ok((file.rules.clone(), file.warnings.clone()))
            } else {
                sheets::change_rules(rules, &changes)
            }
        })?;
        if let Some(terms) = &file.terms {
            let books = context.books().await?.books();
            let changes_in = |week| sheets::changes_of_terms(&books.terms_in(week), terms);
            let source = self
                .from_week
                .unwrap_or_else(|| closest_period(books.dues.keys(), |week| changes_in(week).len()));
            let changes = changes_in(source);
            change_terms(context, self.from_week, &changes).await?;
        }
        let season = context.target_season()?;
        carry_what_the_rules_reach(context, season).await
    }
}

/// Returns the first week of the period that a file was most likely saved from, which is the period that it
/// differs least from.
///
/// A file holds the rules of one period. Only what was edited in the file counts as a change, so loading it
/// again does not apply that period's rules to the rest of the season.
fn closest_period<'a>(starts: impl Iterator<Item = &'a Week>, differences: impl Fn(Week) -> usize) -> Week {
    let starts = starts.copied().chain([Week::FIRST]);
    starts.min_by_key(|&week| (differences(week), Reverse(week))).unwrap_or(Week::FIRST)
}
