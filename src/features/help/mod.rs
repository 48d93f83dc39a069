//! The site's Help, which is the manual in `docs`, built into the program.

mod manual;

use axum::{
    extract::Path,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::get,
};
use manual::{CONTENTS, ManualPage};
use maud::{PreEscaped, html};

use crate::ui::{Page, PageResult, PageRoutes, Visitor, no_such_page};

pub fn pages(routes: &mut PageRoutes) {
    routes.direct("/help", get(async |visitor: Visitor| show(&visitor, CONTENTS).await));
    routes.direct("/help/{*path}", get(page_or_picture));
}

async fn page_or_picture(visitor: Visitor, Path(path): Path<String>) -> PageResult<Response> {
    if let Some(picture) = manual::picture(&path) {
        return Ok(([(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "max-age=3600")], picture).into_response());
    }
    Ok(show(&visitor, &manual::file_at(&path)).await?.into_response())
}

async fn show(visitor: &Visitor, file: &str) -> PageResult<Page> {
    let Some(ManualPage { title, html }) = ManualPage::of(file) else { return Err(no_such_page().await) };
    let body = html! {
        p.actions.no-print {
            a.button.small href="/" { "Back to the leagues" }
            @if file != CONTENTS { a.button.small href="/help" { "All help topics" } }
        }
        article.card.help { (PreEscaped(html)) }
    };
    Ok(visitor.page(&title, body).style("help.css"))
}
