//! The layout around every page: the header, the league's tabs and the footer.

mod help_link;

use std::collections::BTreeSet;

use axum::response::{Html, IntoResponse, Response};
use help_link::help_link;
use maud::{DOCTYPE, Markup, Render, html};

use super::{Icon, Tab, Urls, Visitor, assets, flash, tab_bar::TabBar, urls::sign_in_url};
use crate::app::access::Right;

/// The header's color in `site.css`, which a phone also gives to its own bar above the page.
pub const MASTHEAD_COLOR: &str = "#0d2f30";

/// A whole page, built by `Visit::page` or `Visitor::page`. The body must supply its own `h1`.
pub struct Page {
    title: String,
    body: Markup,
    account: Option<Markup>,
    /// The path and query of a served page.
    address: Option<String>,
    confirmation: Option<String>,
    alerts: Vec<Markup>,
    league: Option<LeagueBar>,
    tab: Option<Tab>,
    styles: Vec<&'static str>,
    scripts: Vec<&'static str>,
    modules: Vec<&'static str>,
    is_bare: bool,
    allows_indexing: bool,
}

struct LeagueBar {
    name: String,
    tab_bar: TabBar,
    is_for_a_bowler: bool,
    urls: Urls,
}

impl Page {
    pub fn plain(title: &str, body: Markup) -> Self {
        Self {
            title: title.into(),
            body,
            account: None,
            address: None,
            confirmation: None,
            alerts: Vec::new(),
            league: None,
            tab: None,
            styles: vec!["site.css"],
            scripts: vec!["site.js", "tables.js"],
            modules: Vec::new(),
            is_bare: false,
            allows_indexing: false,
        }
    }

    pub fn seen_by(self, visitor: &Visitor) -> Self {
        Self {
            account: Some(account_links(visitor)),
            address: Some(visitor.address.clone()),
            confirmation: visitor.confirmation.clone(),
            ..self
        }
    }

    pub fn alerting(mut self, alert: Option<Markup>) -> Self {
        self.alerts.extend(alert);
        self
    }

    pub fn within(mut self, league: &str, rights: BTreeSet<Right>, urls: &Urls) -> Self {
        self.scripts.push("me.js");
        if rights.contains(&Right::Score) {
            self.modules.push("waiting.js");
        }
        let tab_bar = TabBar::new(&rights, urls);
        let is_for_a_bowler = rights.iter().all(|&right| right == Right::View);
        let bar = LeagueBar { name: league.into(), tab_bar, is_for_a_bowler, urls: urls.clone() };
        Self { league: Some(bar), ..self }
    }

    /// Builds a page that will be saved as a file, and so has no visitor.
    pub fn saved(title: &str, body: Markup, league: &str, urls: &Urls) -> Self {
        Self::plain(title, body).within(league, [Right::View].into(), urls)
    }

    /// Marks a tab as the current one.
    pub fn tab(self, tab: Tab) -> Self {
        Self { tab: Some(tab), ..self }
    }

    /// Adds a style sheet, by its name in [`assets`](super::assets).
    pub fn style(mut self, name: &'static str) -> Self {
        self.styles.push(name);
        self
    }

    /// Adds a script, by its name in [`assets`](super::assets). The script runs once the page has been parsed.
    pub fn script(mut self, name: &'static str) -> Self {
        self.scripts.push(name);
        self
    }

    /// Adds a script that imports other scripts. Unlike a plain script, it runs only on a served page, not on a
    /// saved file.
    pub fn module(mut self, name: &'static str) -> Self {
        self.modules.push(name);
        self
    }

    /// Shows only the body, filling the whole window, as for a television.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Sets whether search engines may list the page. By default they are asked not to.
    pub fn allowing_indexing(self, allows_indexing: bool) -> Self {
        Self { allows_indexing, ..self }
    }

    fn is_saved(&self) -> bool {
        self.league.as_ref().is_some_and(|league| league.urls.saved.is_some())
    }

    fn asset(&self, name: &str) -> String {
        self.league.as_ref().map_or_else(|| assets::address_of(name), |league| league.urls.asset(name))
    }

    fn head(&self) -> Markup {
        html! {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
            meta name="theme-color" content=(MASTHEAD_COLOR);
            @if !self.allows_indexing { meta name="robots" content="noindex"; }
            title { (self.title) " · " (self.league.as_ref().map_or("pinfall", |league| &league.name)) }
            link rel="icon" href=(self.asset("icon.svg"));
            link rel="apple-touch-icon" href=(self.asset("icon-192.png"));
            @if let Some(league) = &self.league {
                // A private league's manifest needs the visitor's cookie.
                link rel="manifest" href=(league.urls.manifest()) crossorigin=[(!league.urls.is_public).then_some("use-credentials")];
                meta name="apple-mobile-web-app-title" content=(league.name);
            }
            @for name in &self.styles { link rel="stylesheet" href=(self.asset(name)); }
            @for name in &self.scripts { script defer src=(self.asset(name)) {} }
            @for name in &self.modules { script type="module" src=(self.asset(name)) {} }
        }
    }

    fn header(&self) -> Markup {
        let (home, label) = if self.is_saved() { ("index.html", "Home") } else { ("/", "All leagues") };
        html! {
            header.masthead {
                a.skip href="#main" { "Skip to the page" }
                div.masthead-row {
                    a.brand href=(home) {
                        img src=(self.asset("icon.svg")) alt=(label) width="32" height="32";
                        @if self.league.is_none() { "pinfall" }
                    }
                    @if let Some(league) = &self.league {
                        a.league-name href=[league.urls.at_week(None).to(Tab::Home)] { (league.name) }
                        (league.tab_bar.tabs(self.tab))
                    }
                    @if let (Some(address), Some(account)) = (&self.address, &self.account) {
                        div.account {
                            (help_link(address, self.league.as_ref().is_some_and(|it| it.is_for_a_bowler)))
                            (account)
                        }
                    }
                }
            }
        }
    }
}

fn account_links(visitor: &Visitor) -> Markup {
    html! {
        @if let Some(account) = visitor.caller.account() {
            details.menu {
                summary { (Icon::PERSON) span { (account.name) } }
                div {
                    @if !visitor.request_origin.is_wifi() { a href="/account" { "Your account" } }
                    form method="post" action="/sign-out" { button { "Sign out" } }
                }
            }
        } @else if !visitor.address.starts_with("/sign-in") {
            a href=(sign_in_url(&visitor.address)) { "Sign in" }
        }
    }
}

impl Render for Page {
    fn render(&self) -> Markup {
        let urls = self.league.as_ref().map(|league| &league.urls);
        html! {
            (DOCTYPE)
            html lang="en" {
                head { (self.head()) }
                body.bare[self.is_bare] data-home=[urls.map(Urls::home)] data-league=[urls.map(|urls| urls.league)] {
                    @if !self.is_bare { (self.header()) }
                    main #main {
                        @if !self.is_bare { @for alert in &self.alerts { (alert) } }
                        @if let Some(message) = &self.confirmation { p.notice.good role="status" { (message) } }
                        @if let Some(league) = &self.league { (league.tab_bar.sections(self.tab)) }
                        (self.body)
                    }
                    @if !self.is_bare { footer.colophon { "Scores kept with pinfall" } }
                }
            }
        }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        // Every other response gets `noindex` from the server's guards.
        let robots = self.allows_indexing.then_some([("x-robots-tag", "all")]);
        let forget_confirmation = self.confirmation.is_some().then(flash::forget);
        (forget_confirmation, robots, Html(self.render().into_string())).into_response()
    }
}
