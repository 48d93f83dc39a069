//! The secretary's office: everything that the command line can do, apart from scores and reports.
//!
//! Each feature lists its forms in its own `forms.rs`, and [`task_page`] is the one page that runs them all.

pub mod home;
pub mod task_page;

use axum::{extract::Path, response::Response, routing::get};
use task_page::TaskPage;

use crate::{
    features::FORM_SECTIONS,
    forms::Typed,
    ui::{Managing, Page, PageResult, PageRoutes},
};

pub fn pages(routes: &mut PageRoutes) {
    routes.office("/leagues/{league}/office", get(home::show));
    routes.office("/leagues/{league}/office/{slug}", get(show).post(submit));
    routes.office("/leagues/{league}/correct", get(correct));
}

async fn show(
    Managing(visit): Managing,
    Path((_, slug)): Path<(String, String)>,
    link: Typed,
) -> PageResult<Page> {
    match FORM_SECTIONS.into_iter().find(|section| section.slug == slug) {
        Some(section) if section.slug == "moving-in" => super::moving_in::page::show(&visit, section).await,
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
