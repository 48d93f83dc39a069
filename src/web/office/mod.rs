//! The secretary's office: everything that the command line can do, apart from scores and reports.
//!
//! [`tasks`] lists the commands with their questions, and [`recording`] is the one page that runs them all.

mod accounts;
mod backups;
mod check;
mod go_back;
mod history;
mod home;
mod money;
mod moving_in;
mod new_league;
mod officials;
mod own_account;
mod panels;
mod phones;
mod publish;
mod qr;
mod recording;
mod restore;
mod safekeeping;
mod send;
mod set_aside;
mod set_up;
mod sheet;
mod tasks;

use super::{
    form,
    ui::{Managing, Page, PageResult, Tab, Urls, Visit, Visitor},
};
use crate::{
    app::{ReadContext, Result, Snapshot},
    features::FORM_SECTIONS,
    forms::{Section, Typed},
    server::Server,
};
use axum::{Router, extract::Path, response::Response, routing::get};
use maud::{Markup, html};
use recording::TaskPage;

pub fn routes() -> Router<Server> {
    let of_a_league = Router::new()
        .route("/check", get(check::show))
        .route("/correct", get(correct))
        .route("/history", get(history::show))
        .route("/history/{entry}", get(history::entry))
        .merge(money::routes())
        .route("/publish", get(publish::download))
        .route("/office", get(home::show))
        .route("/office/officials", get(officials::show).post(officials::submit))
        .route("/office/phones", get(phones::show).post(phones::submit))
        .route("/office/publish", get(publish::show).post(publish::submit))
        .route("/office/safekeeping", get(safekeeping::show).post(safekeeping::submit))
        .route("/office/send", get(send::show))
        .route("/office/send/message", get(send::message))
        .route("/office/sheet", get(sheet::show).post(sheet::submit))
        .route("/office/set-up", get(set_up::show))
        .route("/office/{slug}", get(show).post(submit));
    Router::new()
        .route("/new", get(new_league::show).post(new_league::create))
        .route("/restore", get(restore::show).post(restore::submit).layer(restore::room()))
        .route("/backups", get(backups::show).post(backups::submit))
        .route("/backups/go-back", get(go_back::show).post(go_back::submit))
        .route("/set-aside", get(set_aside::show).post(set_aside::submit))
        .route("/account", get(own_account::show).post(own_account::submit))
        .route("/accounts", get(accounts::show).post(accounts::submit))
        .nest("/leagues/{league}", of_a_league)
}

async fn show(
    Managing(visit): Managing,
    Path((_, slug)): Path<(String, String)>,
    link: Typed,
) -> PageResult<Page> {
    match FORM_SECTIONS.into_iter().find(|section| section.slug == slug) {
        Some(section) if section.slug == "moving-in" => moving_in::show(&visit, section).await,
        Some(section) => home::section(&visit, section).await,
        None => Ok(TaskPage::begin(visit, &slug, link).await?.form_page()),
    }
}

async fn submit(
    Managing(visit): Managing,
    Path((_, slug)): Path<(String, String)>,
    typed: Typed,
) -> PageResult<Response> {
    TaskPage::begin(visit, &slug, typed).await?.submit().await
}

async fn correct(Managing(visit): Managing, link: Typed) -> PageResult<Page> {
    Ok(TaskPage::begin(visit, "correct-game", link).await?.form_page())
}

/// Returns a context for reading the season's current state. The office ignores any earlier "as of" moment that
/// the visitor was reading.
fn read_context(visit: &Visit) -> ReadContext {
    visit.access.read_context(visit.season.clone(), None)
}

async fn present(visit: &Visit) -> Result<Snapshot> {
    visit.app.snapshot(&read_context(visit)).await
}

/// Returns URLs that keep the chosen season, but not the week or the "as of" moment.
fn plain_urls(visit: &Visit) -> Urls {
    visit.urls.now().at_week(None)
}

fn page(visit: &Visit, title: &str, body: Markup) -> Page {
    styled(visit.page(title, body).tab(Tab::Office))
}

/// Builds a page that belongs to no league.
fn plain_page(visitor: &Visitor, title: &str, about: &str, body: Markup) -> Page {
    styled(visitor.page(title, html! { div.page-head { div { h1 { (title) } p { (about) } } } (body) }))
}

fn styled(page: Page) -> Page {
    page.style("office.css").script("office.js")
}

fn heading(urls: &Urls, section: Option<&Section>, title: &str, about: &str) -> Markup {
    html! {
        div.page-head { div {
            nav.crumbs aria-label="Where this page is" {
                @if section.is_none_or(|section| !section.is_money()) { a href=(urls.page("/office")) { "Office" } }
                @if let Some(section) = section {
                    a href=(urls.page(&section.address())) { @if section.is_money() { "Money" } @else { (section.title) } }
                }
            }
            h1 { (title) }
            @if !about.is_empty() { p { (about) } }
        } }
    }
}
