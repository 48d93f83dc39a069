//! A season's rules as plain sentences, for a league to check against its bylaws.

mod bowlers;
mod teams;

use serde::Deserialize;

use crate::{
    league::{Refusal, Rules, Week, refuse},
    projections::Figures,
    reports::{Block, Document, SeasonReport, Table, cells, row},
};

type Topic = (&'static str, fn(&Rules) -> Vec<String>);

const TOPICS: [Topic; 9] = [
    ("The night", teams::night),
    ("Averages", bowlers::averages),
    ("Handicap", bowlers::handicap),
    ("Absentees and vacancies", bowlers::absence),
    ("Points", teams::points),
    ("Forfeits and byes", teams::forfeits),
    ("Standings", teams::standings),
    ("Awards", bowlers::awards),
    ("Achievements", bowlers::achievements),
];

/// The rules in plain sentences, to check against the league's bylaws
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct RulesInWords {
    /// As they are in this week, and not in the next one to be bowled
    #[arg(long)]
    pub week: Option<Week>,
}

impl SeasonReport for RulesInWords {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let (week, rules) = rules_asked_for(figures, self.week)?;
        let title =
            if figures.season.rules.len() > 1 { format!("Rules in week {week}") } else { "Rules".into() };
        let mut parts: Vec<_> = TOPICS.iter().map(|(topic, say)| (topic.to_string(), say(rules))).collect();
        parts.extend(
            figures.season.playoff.as_ref().map(|playoff| ("Playoff".into(), vec![playoff.in_words()])),
        );
        for (from, new) in figures.season.rules.range(Week::FIRST.next()..) {
            let old = sentences(figures.season.rules_in(Week(from.0 - 1)));
            let new = sentences(new);
            let only_in = |own: &[String], other: &[String]| {
                own.iter().filter(|it| !other.contains(it)).cloned().collect()
            };
            parts.push((format!("Only before week {from}"), only_in(&old, &new)));
            parts.push((format!("From week {from}"), only_in(&new, &old)));
        }
        let mut document = cells::document(figures, title);
        let mut data = Table::new(["topic", "rule"]);
        for (topic, sentences) in parts.into_iter().filter(|(_, sentences)| !sentences.is_empty()) {
            sentences.iter().for_each(|sentence| data.push(row![&topic, sentence]));
            document.blocks.extend([Block::Heading(topic), Block::Text(sentences.join(" "))]);
        }
        Ok(Document { data: Some(data), ..document })
    }
}

/// Returns the given week, or else the next one to be bowled, with its rules. Refuses imported history,
/// which has no rules.
pub fn rules_asked_for<'a>(figures: &Figures<'a>, week: Option<Week>) -> Result<(Week, &'a Rules), Refusal> {
    if figures.season.is_history() {
        refuse!(InvalidRules, format!("{} is imported history, which has no rules", figures.season_name()));
    }
    week.map(Week::check).transpose()?;
    let week = week.unwrap_or(figures.next_week());
    Ok((week, figures.season.rules_in(week)))
}

fn sentences(rules: &Rules) -> Vec<String> {
    TOPICS.iter().flat_map(|(_, say)| say(rules)).collect()
}

fn either(is_so: bool, if_so: &str, if_not: &str) -> Option<String> {
    Some(if is_so { if_so } else { if_not }.into())
}

/// Returns the sentences that are not `None`.
fn said<const N: usize>(sentences: [Option<String>; N]) -> Vec<String> {
    sentences.into_iter().flatten().collect()
}
