//! The secretary's pages: This week, which is her home, and More, which finds everything else.
//!
//! Each feature lists its forms in its own `forms.rs`, and [`task_page`] is the one page that runs them all.

pub mod more;
pub mod report_page;
mod search;
pub mod task_page;
pub mod this_week;

use axum::{
    extract::{Path, Query as QueryString},
    response::{Redirect, Response},
    routing::get,
};
use task_page::TaskPage;

use crate::{
    features::catalog,
    forms::Typed,
    ui::{Download, Managing, Page, PageResult, PageRoutes, no_such_page},
};

pub fn pages(routes: &mut PageRoutes) {
    routes.office("/leagues/{league}/office", get(this_week::show));
    routes.office("/leagues/{league}/office/more", get(more::show));
    routes.office("/leagues/{league}/office/reports/{name}", get(show_report));
    routes.office("/leagues/{league}/office/{slug}", get(show).post(submit));
    routes.office("/leagues/{league}/correct", get(correct));
    routes.office("/leagues/{league}/check", get(check));
}

async fn show(
    Managing(visit): Managing,
    Path((_, slug)): Path<(String, String)>,
    link: Typed,
) -> PageResult<Page> {
    Ok(TaskPage::begin(visit, &slug, link).await?.form_page())
}

async fn submit(
    Managing(visit): Managing,
    Path((_, slug)): Path<(String, String)>,
    typed: Typed,
) -> PageResult<Response> {
    TaskPage::begin(visit, &slug, typed).await?.submit().await
}

async fn show_report(
    Managing(visit): Managing,
    Path((_, name)): Path<(String, String)>,
    QueryString(download): QueryString<Download>,
    typed: Typed,
) -> PageResult<Response> {
    let Some(report) = catalog().report_at(&format!("/office/reports/{name}")) else {
        return Err(no_such_page().await);
    };
    report_page::show(&visit, &visit.snapshot().await?, report, download, &typed).await
}

async fn correct(Managing(visit): Managing, link: Typed) -> PageResult<Page> {
    Ok(TaskPage::begin(visit, "correct-game", link).await?.form_page())
}

async fn check(Managing(visit): Managing) -> Redirect {
    Redirect::to(&visit.urls.now().page("/office#things-to-fix"))
}
