//! What the pages for bowlers are made from.
//!
//! Each is a pure function from a [`PageContext`] to a [`Content`], so that the same page can answer a request or
//! be written to a file.

use maud::{Markup, html};

use super::{Page, Spot, Tab, Urls, content};
use crate::{
    league::{BowlerId, Person, Refusal, Team, TeamId, Week, refusal},
    projections::{Figures, ranking::last_week_played},
    reports::{Cell, Document, capitalized},
};

pub const STYLE: &str = "public.css";
pub const SCRIPT: &str = "finding.js";

/// The season that a page shows, and the URLs that carry the week in which it is viewed.
#[derive(Clone, Copy)]
pub struct PageContext<'a> {
    pub figures: &'a Figures<'a>,
    pub urls: &'a Urls,
}

pub struct Content {
    pub title: String,
    /// The text that goes under the title, before the season's name.
    pub about: Option<String>,
    /// The week that is shown, if the page lets the reader pick another.
    pub week: Option<Week>,
    /// Whether the page covers more than the season that is being viewed.
    pub spans_seasons: bool,
    /// The answers that the page's own form was sent with. They are carried over when the reader picks another
    /// moment or season.
    pub asked: Vec<(String, String)>,
    pub body: Markup,
}

impl Content {
    pub fn new(title: impl Into<String>, body: Markup) -> Self {
        Self { title: title.into(), about: None, week: None, spans_seasons: false, asked: Vec::new(), body }
    }

    /// Builds content with a report's title. If the title ends in its week, as in `Standings through week 5`,
    /// that part moves under the title.
    pub fn titled(document: &Document, body: Markup) -> Self {
        let when = [" through ", " before "].iter().find_map(|word| document.title.rfind(word));
        match when.map(|start| document.title.split_at(start)) {
            Some((title, when)) => Self::new(title, body).about(capitalized(when.trim())),
            None => Self::new(&document.title, body),
        }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    pub fn in_week(self, week: Week) -> Self {
        Self { week: Some(week), ..self }
    }
}

impl<'a> PageContext<'a> {
    /// Returns the week that was asked for, or else the latest week that has begun.
    pub fn week(self) -> Result<Week, Refusal> {
        self.figures.week_or_current(self.asked_week()?)
    }

    /// Returns the week that was asked for. A future week is ignored, because it has no results to show.
    pub fn asked_week(self) -> Result<Option<Week>, Refusal> {
        let asked = self.urls.week.map(|week| self.figures.week_or_current(Some(week))).transpose()?;
        Ok(asked.filter(|&week| week <= last_week_played(self.figures)))
    }

    /// Returns the coming week: the week after the one that was asked for, or else `due`.
    pub fn coming_week(self, due: Week) -> Result<Week, Refusal> {
        Ok(self.asked_week()?.map_or(due, |asked| self.figures.week_after(asked)))
    }

    pub fn person(self, bowler: BowlerId) -> Result<&'a Person, Refusal> {
        self.figures.people().get(bowler).ok_or_else(no_such_bowler)
    }

    pub fn team(self, team: TeamId) -> Result<&'a Team, Refusal> {
        self.figures
            .season
            .teams
            .get(&team)
            .ok_or_else(|| refusal!(UnknownTeam, "this season has no such team"))
    }

    pub fn has_achievements(self) -> bool {
        !self.figures.season.latest_rules().achievements.table().is_empty()
    }

    /// Draws a button that leads to the report's page at `path`, if this reader has that page. A saved page takes no
    /// parameters, so a saved site omits any button that needs them.
    pub fn ask(self, label: &str, path: &'static str, with: &[(&str, &dyn ToString)]) -> Markup {
        let urls = self.urls.at_week(None);
        let address = match with {
            [] => urls.to(Spot::Report(path)),
            _ => urls.saved.is_none().then(|| urls.page_with(path, with)),
        };
        html! { @if let Some(address) = address { a.button.small href=(address) { (label) } } }
    }

    /// Returns the week's date in words, such as `Tuesday, October 6`.
    pub fn day(self, week: Week) -> Option<String> {
        Some(self.figures.league.region.long_weekday(self.figures.season.date(week)?))
    }

    /// Draws the placeholder for a page that has no content yet. A secretary also gets a button that leads to
    /// where the content is entered.
    pub fn empty(self, heading: &str, words: &str, (tab, action): (Tab, &str)) -> Markup {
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

    /// Draws a row of headline figures, leaving out any that are blank.
    pub fn tiles<const N: usize>(self, tiles: [(&str, Cell); N]) -> Markup {
        html! {
            dl.tiles.card {
                @for (label, cell) in tiles.iter().filter(|(_, cell)| cell.value != Default::default()) {
                    div { dt { (label) } dd { (content(cell, self.urls)) } }
                }
            }
        }
    }
}

pub fn no_such_bowler() -> Refusal {
    refusal!(UnknownBowler, "the league has no such bowler")
}

/// Returns the tab to mark as current.
pub fn tab_of(spot: Spot) -> Option<Tab> {
    match spot {
        Spot::Tab(tab) => Some(tab),
        Spot::Report(_) => Some(Tab::LookUp),
        Spot::Link(_) => None,
    }
}

pub fn dressed(page: Page) -> Page {
    page.style(STYLE).script(SCRIPT)
}

/// Returns the tag that identifies a bowler to the reports by id, even if someone else has the same name.
pub fn tag(bowler: BowlerId) -> String {
    format!("#{bowler}")
}
