//! The pages that a league shows its bowlers.
//!
//! Each is a pure function from a [`PageContext`] to a [`Content`], so that `served` can answer a request with it
//! and `saved` can write it to a file.

mod bowler;
mod chart;
mod games;
mod heading;
mod nights;
mod print;
mod questions;
mod race;
mod saved;
mod served;
mod standings;
mod tables;
mod team;

use maud::{Markup, html};
pub use print::Download;
pub use questions::{answer, asking};
pub use saved::{SavedSite, Seasons};
pub use served::{routes, routes_across_leagues};

use super::ui::{Page, Spot, Tab, Urls, content};
use crate::{
    league::{BowlerId, Person, Refusal, Team, TeamId, Week, refusal},
    projections::Figures,
    reports::{Cell, Document, capitalised},
};

const STYLE: &str = "public.css";
const SCRIPT: &str = "finding.js";

/// A season, and the week that it is looked at in.
#[derive(Clone, Copy)]
struct PageContext<'a> {
    figures: &'a Figures<'a>,
    urls: &'a Urls,
}

struct Content {
    title: String,
    /// Before the season's name, under the title.
    about: Option<String>,
    /// The week shown, where another can be picked.
    week: Option<Week>,
    /// Whether it is about more than the season that is being looked at.
    spans_seasons: bool,
    /// What its own form was sent with, which another moment or season keeps.
    asked: Vec<(String, String)>,
    body: Markup,
}

impl Content {
    fn new(title: impl Into<String>, body: Markup) -> Self {
        Self { title: title.into(), about: None, week: None, spans_seasons: false, asked: Vec::new(), body }
    }

    /// A report's title ends in its week, as in `Standings through week 5`, and that part goes underneath.
    fn titled(document: &Document, body: Markup) -> Self {
        let when = [" through ", " before "].iter().find_map(|word| document.title.rfind(word));
        match when.map(|start| document.title.split_at(start)) {
            Some((title, when)) => Self::new(title, body).about(capitalised(when.trim())),
            None => Self::new(&document.title, body),
        }
    }

    fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    fn in_week(self, week: Week) -> Self {
        Self { week: Some(week), ..self }
    }
}

impl<'a> PageContext<'a> {
    fn tab(self, tab: Tab) -> Result<Content, Refusal> {
        match tab {
            Tab::Recap => nights::recap(self),
            Tab::Schedule => nights::schedule(self),
            Tab::Averages => tables::averages(self),
            Tab::Leaders => tables::leaders(self),
            Tab::Rules => tables::rules(self),
            Tab::LookUp => Ok(questions::choices(self)),
            Tab::Print => print::choices(self),
            _ => standings::page(self),
        }
    }

    /// The one that was asked for, or else the last one under way.
    fn week(self) -> Result<Week, Refusal> {
        self.figures.week_or_current(self.asked_week()?)
    }

    /// A week to come has no results to show.
    fn asked_week(self) -> Result<Option<Week>, Refusal> {
        let asked = self.urls.week.map(|week| self.figures.week_or_current(Some(week))).transpose()?;
        Ok(asked.filter(|&week| week <= self.figures.last_week_played()))
    }

    /// The night to come: the one after the week that was asked for, or else the one that is `due`.
    fn coming_week(self, due: Week) -> Result<Week, Refusal> {
        Ok(self.asked_week()?.map_or(due, |asked| self.figures.week_after(asked)))
    }

    fn person(self, bowler: BowlerId) -> Result<&'a Person, Refusal> {
        self.figures.people().get(bowler).ok_or_else(no_such_bowler)
    }

    fn team(self, team: TeamId) -> Result<&'a Team, Refusal> {
        self.figures
            .season
            .teams
            .get(&team)
            .ok_or_else(|| refusal!(UnknownTeam, "this season has no such team"))
    }

    fn has_achievements(self) -> bool {
        !self.figures.season.latest_rules().achievements.table().is_empty()
    }

    /// A button that leads to a question, where this reader has its page. A saved one can't be asked anything.
    fn ask(self, label: &str, tab: Tab, with: &[(&str, &dyn ToString)]) -> Markup {
        let urls = self.urls.at_week(None);
        let address = match with {
            [] => urls.to(tab),
            _ => urls.saved.is_none().then(|| urls.page_with(tab.path(), with)),
        };
        html! { @if let Some(address) = address { a.button.small href=(address) { (label) } } }
    }

    /// `Tuesday 6 October`
    fn day(self, week: Week) -> Option<String> {
        Some(self.figures.season.date(week)?.format("%A %-d %B").to_string())
    }

    /// What stands in for a page with nothing on it yet. The secretary is also shown the way to fill it.
    fn empty(self, heading: &str, words: &str, (tab, action): (Tab, &str)) -> Markup {
        html! {
            section.empty {
                h2 { (heading) }
                p { (words) }
                @if self.urls.is_secretary {
                    p.actions { a.button.primary href=[self.urls.now().to(tab)] { (action) } }
                }
            }
        }
    }

    /// A row of headline figures. Those that are blank are left out.
    fn tiles<const N: usize>(self, tiles: [(&str, Cell); N]) -> Markup {
        html! {
            dl.tiles {
                @for (label, cell) in tiles.iter().filter(|(_, cell)| cell.value != Default::default()) {
                    div { dt { (label) } dd { (content(cell, self.urls)) } }
                }
            }
        }
    }
}

fn no_such_bowler() -> Refusal {
    refusal!(UnknownBowler, "the league has no such bowler")
}

/// The tab to mark as current.
fn tab_of(spot: Spot) -> Option<Tab> {
    let Spot::Tab(tab) = spot else { return None };
    Some(if questions::QUESTIONS.iter().any(|question| question.tab == tab) { Tab::LookUp } else { tab })
}

pub fn dressed(page: Page) -> Page {
    page.style(STYLE).script(SCRIPT)
}

/// How the reports are told which bowler, whoever shares their name.
fn tag(bowler: BowlerId) -> String {
    format!("#{bowler}")
}
