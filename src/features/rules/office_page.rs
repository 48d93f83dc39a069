//! The secretary's rules page: each rule as a sentence, with an example and a link that changes it.

use maud::{Markup, html};

use super::{
    examples::example,
    forms::RULE,
    in_words::{RuleSentence, rules_asked_for, topics_to_change},
};
use crate::{
    forms::Typed,
    league::Week,
    projections::Figures,
    ui::{
        Managing, Page, PageResult, Tab, Urls,
        office::{page, plain_urls, present},
    },
};

const TITLE: &str = "Rules";

pub async fn show(Managing(visit): Managing, link: Typed) -> PageResult<Page> {
    let snapshot = present(&visit).await?;
    let figures = snapshot.figures();
    let urls = plain_urls(&visit);
    let (week, _) = rules_asked_for(figures, link.parse("from_week"))?;
    let starts: Vec<Week> = figures.season.rules.keys().copied().collect();
    let start = starts.iter().copied().rfind(|&start| start <= week).unwrap_or(Week::FIRST);
    let rule_list = RuleList { figures, urls: &urls, week, start };
    let body = html! {
        div.page-head { div { h1 { (TITLE) } p { "Read them against your bylaws, and change any that differ." } } }
        @if starts.len() > 1 {
            nav.chips aria-label="The rules changed during the season" {
                @for &other in &starts {
                    a href=(urls.page_with("/office/rules", &[("from_week", &other)])) aria-current=[(other == start).then_some("true")] {
                        "From week " (other)
                    }
                }
            }
        }
        @for (topic, sentences) in topics_to_change(figures, week) {
            (rule_list.topic(topic, &sentences))
        }
        p.actions.no-print {
            a.button href=(urls.page_with("/print/rules", &[("format", &"pdf")])) { "Print the rules" }
            a.button href={ "/api/v1" (urls.page("/rules/save")) } { "Save the rules as a file" }
            a.button href=(urls.page("/office/rules-load")) { "Load a rules file" }
            a.button href=(urls.page("/money")) { "Dues and prize money" }
        }
    };
    Ok(page(&visit, TITLE, body).tab(Tab::Rules).style("rules.css"))
}

struct RuleList<'a> {
    figures: &'a Figures<'a>,
    urls: &'a Urls,
    /// The week whose rules are shown.
    week: Week,
    /// The first week of those rules, from which a change applies unless the secretary picks another.
    start: Week,
}

impl RuleList<'_> {
    /// Draws a topic. The rules that the league doesn't use are folded away under the others.
    fn topic(&self, topic: &str, sentences: &[RuleSentence]) -> Markup {
        let (used, unused): (Vec<_>, Vec<_>) = sentences.iter().partition(|sentence| sentence.is_in_use);
        html! {
            section.card.rule-topic {
                h2 { (topic) }
                @if used.is_empty() {
                    (self.rules(&unused))
                } @else {
                    (self.rules(&used))
                    @if !unused.is_empty() {
                        details { summary { "More choices" } (self.rules(&unused)) }
                    }
                }
            }
        }
    }

    fn rules(&self, sentences: &[&RuleSentence]) -> Markup {
        html! {
            ul.rule-list {
                @for sentence in sentences {
                    li {
                        div {
                            p { (sentence.text) }
                            @if let Some(example) = example(self.figures, self.week, sentence) {
                                p.hint { (example) }
                            }
                        }
                        a.button.small.no-print href=(self.form_address(sentence)) aria-label={ "Change: " (sentence.text) } { "Change" }
                    }
                }
            }
        }
    }

    fn form_address(&self, sentence: &RuleSentence) -> String {
        let from_week = if self.start > Week::FIRST { self.start.to_string() } else { String::new() };
        self.urls.page_with("/office/rules-set", &[(RULE, &sentence.keys[0]), ("from_week", &from_week)])
    }
}
