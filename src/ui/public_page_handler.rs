//! Answers a request with one of the pages for bowlers.

use axum::{
    http::StatusCode,
    routing::{MethodRouter, get},
};

use super::{
    Page, PageError, PageResult, Spot, Tab, Viewing, Visit,
    heading::Heading,
    public_page::{Content, PageContext, dressed, tab_of},
};
use crate::{
    app::Snapshot,
    league::Refusal,
    server::{HttpErrorCode, Problem, Server},
};

/// Returns the handler for a page that needs nothing from its address but the league.
pub fn tab_page(tab: Tab, page: fn(PageContext<'_>) -> Result<Content, Refusal>) -> MethodRouter<Server> {
    get(async move |Viewing(visit): Viewing| show(&visit, tab.into(), page).await)
}

pub async fn show(
    visit: &Visit,
    spot: Spot,
    page: impl FnOnce(PageContext<'_>) -> Result<Content, Refusal>,
) -> PageResult<Page> {
    let snapshot = visit.snapshot().await?;
    let page_context = PageContext { figures: snapshot.figures(), urls: &visit.urls };
    Ok(framed(
        visit,
        &snapshot,
        page_context,
        spot,
        &page(page_context).or_else(|refusal| not_yet(visit, refusal))?,
    ))
}

/// Handles a page whose subject was not found. At an earlier "as of" moment, the subject may have been added
/// since, so a placeholder is shown that keeps the link back to today.
pub fn not_yet(visit: &Visit, refusal: Refusal) -> PageResult<Content> {
    if visit.as_of.is_none() {
        return Err(missing(refusal));
    }
    let words = "The bowler, team or night that this page is about had not been recorded by then.";
    Ok(Content::new("Not there yet", maud::html! { p.empty { (words) } }))
}

pub fn framed(
    visit: &Visit,
    snapshot: &Snapshot,
    page_context: PageContext<'_>,
    spot: Spot,
    content: &Content,
) -> Page {
    let heading = Heading { page_context, spot, shown: &snapshot.head, newest: visit.access.league.entry };
    tab_of(spot).into_iter().fold(dressed(visit.page(&content.title, heading.over(content))), Page::tab)
}

pub fn number(text: &str) -> Result<i64, Problem> {
    text.parse().map_err(|_| HttpErrorCode::UnknownRoute.because("the address may be mistyped"))
}

/// Turns a refusal into a 404, because an address that names an unknown bowler, team or week is a page that
/// doesn't exist.
pub fn missing(error: impl Into<PageError>) -> PageError {
    let PageError(mut problem) = error.into();
    if problem.status == StatusCode::UNPROCESSABLE_ENTITY {
        problem.status = StatusCode::NOT_FOUND;
    }
    PageError(problem)
}
