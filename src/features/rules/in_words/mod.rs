//! A season's rules as plain sentences, for a league to check against its bylaws.

mod bowlers;
mod teams;

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{
    league::{Refusal, Rules, Week, refuse},
    projections::Figures,
    reports::{Block, Document, SeasonReport, Table, cells, row},
    sheets::class_keys,
};

/// One sentence about the rules.
pub struct RuleSentence {
    /// The keys of the settings that decide what it says. It has none if it continues the sentence before.
    pub keys: Vec<String>,
    pub text: String,
    /// Whether the league has such a rule. If not, the sentence says so, and it is not printed.
    pub is_in_use: bool,
}

impl RuleSentence {
    fn new(keys: &[&str], text: impl Into<String>) -> Self {
        Self { keys: keys.iter().map(|&key| key.into()).collect(), text: text.into(), is_in_use: true }
    }

    fn more(text: impl Into<String>) -> Self {
        Self::new(&[], text)
    }

    fn unused(keys: &[&str], text: impl Into<String>) -> Self {
        Self { is_in_use: false, ..Self::new(keys, text) }
    }

    fn optional(keys: &[&str], text: Option<String>, otherwise: &str) -> Self {
        match text {
            Some(text) => Self::new(keys, text),
            None => Self::unused(keys, otherwise),
        }
    }
}

type Topic = (&'static str, fn(&Rules) -> Vec<RuleSentence>);

const HANDICAP_TOPIC: &str = "Handicap";

const TOPICS: [Topic; 9] = [
    ("The night", teams::night),
    ("Averages", bowlers::averages),
    (HANDICAP_TOPIC, bowlers::handicap),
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
        let mut parts: Vec<_> =
            TOPICS.iter().map(|(topic, say)| (topic.to_string(), in_use(say(rules)))).collect();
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

/// Returns each topic's rules for the secretary to change. Every one has a setting, and each class on the roster
/// has one for its own handicap.
pub fn topics_to_change(figures: &Figures<'_>, week: Week) -> Vec<(&'static str, Vec<RuleSentence>)> {
    let rules = figures.season.rules_in(week);
    let mut topics = Vec::new();
    for (topic, say) in TOPICS {
        let mut sentences: Vec<RuleSentence> = Vec::new();
        for sentence in say(rules) {
            if !sentence.keys.is_empty() {
                sentences.push(sentence);
            } else if let Some(last) = sentences.iter_mut().rfind(|earlier| earlier.is_in_use) {
                last.text = format!("{} {}", last.text, sentence.text);
            }
        }
        if topic == HANDICAP_TOPIC {
            sentences.extend(classes_without_their_own_handicap(figures, rules));
        }
        topics.push((topic, sentences));
    }
    topics
}

fn classes_without_their_own_handicap(figures: &Figures<'_>, rules: &Rules) -> Vec<RuleSentence> {
    let Some(handicap) = &rules.handicap else { return Vec::new() };
    let people = figures.people().iter();
    let mut classes: BTreeSet<_> = people.filter_map(|it| figures.season.member(it).class.clone()).collect();
    classes.retain(|class| !handicap.classes.contains_key(class));
    let sentence = |class: String| RuleSentence {
        keys: class_keys(&class),
        text: format!("The class \"{class}\" has the same handicap as everyone else."),
        is_in_use: false,
    };
    classes.into_iter().map(sentence).collect()
}

/// Returns the sentences that are printed.
fn in_use(sentences: Vec<RuleSentence>) -> Vec<String> {
    sentences.into_iter().filter(|sentence| sentence.is_in_use).map(|sentence| sentence.text).collect()
}

fn sentences(rules: &Rules) -> Vec<String> {
    TOPICS.iter().flat_map(|(_, say)| in_use(say(rules))).collect()
}

/// Returns the word for one side of a match.
fn side(rules: &Rules) -> &'static str {
    if rules.team_size == 1 { "bowler" } else { "team" }
}
