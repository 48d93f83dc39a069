//! A page's title, and the pickers for its week, its season and its "as of" moment.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::{
    Spot, Tab, Urls,
    public_page::{Content, PageContext},
};
use crate::{
    league::{EntryNumber, Week},
    projections::ranking::last_week_played,
    reports::Link,
    store::Head,
};

/// A page's heading, which knows which page is shown and which log entry it is shown as of.
pub struct Heading<'a> {
    pub page_context: PageContext<'a>,
    pub spot: Spot,
    pub shown: &'a Head,
    pub newest: EntryNumber,
}

impl Heading<'_> {
    pub fn over(&self, content: &Content) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        let is_served = urls.saved.is_none();
        // In a saved site, a team or a bowler has only one page, for the newest week, so that page has no week
        // picker.
        let is_a_tab = !matches!(self.spot, Spot::Link(_));
        let week = if is_served || is_a_tab { content.week } else { None };
        html! {
            @if urls.as_of.is_some() { (self.banner(content)) }
            @if let Some(shown) = content.week.filter(|&shown| shown < figures.current_week() && self.spot != Tab::Recap.into()) {
                p.notice.warn.no-print role="status" {
                    strong { "This is how it stood after week " (shown) ". " }
                    a href=[urls.at_week(None).to(self.spot)] { "See the latest" }
                }
            }
            div.page-title {
                h1 { (content.title) }
                @if is_a_tab { @if let Some(week) = week { (self.weeks(week)) } }
                div.subtitle {
                    @if !content.spans_seasons {
                        @if let Some(about) = &content.about { span { (about) } }
                        (self.seasons())
                    }
                    @if urls.is_secretary { (self.moments(content)) }
                }
            }
            (content.body)
            @if let Some(week) = week.filter(|&week| !is_a_tab && week >= Week::FIRST) {
                div.looking-back.no-print { span.hint { "This page after another week" } (self.weeks(week)) }
            }
            @if !is_served { p.hint { "Updated " (self.time()) "." } }
        }
    }

    fn time(&self) -> String {
        crate::reports::local_time(self.page_context.figures.league, self.shown.recorded_at)
    }

    /// Returns this page's address, including the answers that its form was sent with.
    fn here(&self, urls: &Urls, content: &Content) -> Option<String> {
        let asked: Vec<_> =
            content.asked.iter().map(|(name, value)| (name.as_str(), value as &dyn ToString)).collect();
        match self.spot {
            Spot::Report(path) if !asked.is_empty() => Some(urls.page_with(path, &asked)),
            spot => urls.to(spot),
        }
    }

    fn banner(&self, content: &Content) -> Markup {
        let mut urls = self.page_context.urls.clone();
        let entry = self.shown.entry.0;
        // Links from a team's or a night's page name its season, because a newer season may have begun since.
        if matches!(self.spot, Spot::Link(_)) || urls.week.is_some() {
            urls.season = Some(self.page_context.figures.season_name().into());
        }
        let at = |entry: i64| self.here(&Urls { as_of: Some(entry.to_string()), ..urls.clone() }, content);
        html! {
            div.notice.warn.as-published role="status" {
                span {
                    strong { "As published at " (self.time()) } ". "
                    "Later scores and corrections are left out."
                }
                span.actions {
                    @if urls.is_secretary && entry > 1 { a.button.small href=[at(entry - 1)] { "Earlier" } }
                    @if urls.is_secretary && entry < self.newest.0 { a.button.small href=[at(entry + 1)] { "Later" } }
                    a.button.small.primary href=[self.here(&urls.now(), content)] { "Back to today" }
                }
            }
        }
    }

    fn weeks(&self, shown: Week) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        // Only the recap page has anything to show for a future week.
        let looks_ahead = matches!(self.spot, Spot::Tab(Tab::Recap));
        let last = if looks_ahead { Week::LAST } else { last_week_played(figures) };
        let weeks: Vec<_> = figures.nights.keys().copied().filter(|&week| week <= last).collect();
        let to = |week: Week| urls.at_week(week).to(self.spot);
        let step = |week: Option<&Week>, label: &str, arrow: &str| {
            html! {
                @match week {
                    Some(&week) => a.button href=[to(week)] aria-label=(label) { (arrow) },
                    None => span.button aria-disabled="true" aria-hidden="true" { (arrow) },
                }
            }
        };
        html! {
            @if !weeks.is_empty() {
                nav.stepper.no-print aria-label="Week" {
                    (step(weeks.iter().rfind(|&&week| week < shown), "The week before", "‹"))
                    details.menu {
                        summary.button { @if shown < Week::FIRST { "Week" } @else { "Week " (shown) } }
                        div.weeks {
                            @for &week in &weeks {
                                a href=[to(week)] title=[self.page_context.day(week)]
                                    aria-current=[(week == shown).then_some("true")] { (week) }
                            }
                        }
                    }
                    (step(weeks.iter().find(|&&week| week > shown), "The week after", "›"))
                }
            }
        }
    }

    fn seasons(&self) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        // A team or a night belongs to one season, so its page leads to the other season's standings. A bowler
        // has a page in any season.
        let goes_on = matches!(self.spot, Spot::Tab(_) | Spot::Report(_) | Spot::Link(Link::Bowler(_)));
        let spot = if goes_on { self.spot } else { Tab::Standings.into() };
        let address = |name: &String, id| match &urls.saved {
            Some(saved) => saved.seasons.get(&id).cloned(),
            None => urls.in_season(Some(name.clone())).to(spot),
        };
        // Imported seasons were added last, but were bowled first.
        let mut seasons: Vec<_> = figures.league.seasons.iter().rev().collect();
        seasons.sort_by_key(|season| (season.history, Reverse(season.history.then_some(&season.name))));
        html! {
            @if urls.saved.as_ref().map_or(seasons.len(), |saved| saved.seasons.len()) > 1 {
                details.menu {
                    summary { span.unseen { "Season " } (figures.season_name()) }
                    div {
                        @for season in seasons {
                            a href=[address(&season.name, season.id)]
                                aria-current=[(season.id == figures.season_id).then_some("true")] { (season.name) }
                        }
                    }
                }
            } @else {
                span { (figures.season_name()) }
            }
        }
    }

    /// Draws the "As of" menu. Its forms have no `action`, so they submit to the current page.
    fn moments(&self, content: &Content) -> Markup {
        let mut kept = self.page_context.urls.now().carried();
        kept.extend(content.asked.iter().map(|(name, value)| (name.as_str(), value.clone())));
        if let Spot::Link(Link::Game { bowler, .. }) = self.spot {
            kept.push(("bowler", bowler.to_string()));
        }
        let form = |field: Markup| {
            html! {
                form {
                    @for (name, value) in &kept { input type="hidden" name=(name) value=(value); }
                    label.field { (field) }
                    button { "Show" }
                }
            }
        };
        html! {
            details.menu.no-print {
                summary { "As of" }
                div.moments {
                    p.hint { "See this page as it was published then, before any later correction." }
                    (form(html! { "At a time" input type="datetime-local" name="as_of" required; }))
                }
            }
        }
    }
}
