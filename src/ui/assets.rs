//! The style sheets, scripts and pictures, which are built into the program.
//!
//! They use only features that browsers had in 2021. A television from that year runs Chromium 76, so the
//! scoreboard's assets use only what that version supports.

use std::sync::LazyLock;

use axum::{
    Router,
    extract::Path,
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG},
    },
    response::{IntoResponse, Response},
    routing::get,
};

use crate::server::{Server, digest, has_already};

macro_rules! asset {
    ($name:literal) => {
        ($name, include_str!(concat!("assets/", $name)))
    };
}

/// The name and contents of each asset. Each is a file in `ui/assets`.
const ASSETS: &[(&str, &str)] = &[
    asset!("finding.js"),
    asset!("public.css"),
    // Every page loads these.
    asset!("icon.svg"),
    asset!("site.css"),
    asset!("site.js"),
    asset!("tables.js"),
    // These are for entering scores.
    asset!("lanes.css"),
    asset!("lanes.js"),
    asset!("night.css"),
    asset!("night.js"),
    asset!("night-dates.js"),
    asset!("night-drafts.js"),
    asset!("night-edits.js"),
    asset!("night-file.js"),
    asset!("night-grid.js"),
    asset!("night-match.js"),
    asset!("night-morph.js"),
    asset!("night-names.js"),
    asset!("night-problems.js"),
    asset!("night-question.js"),
    asset!("night-route.js"),
    asset!("night-sheet.js"),
    asset!("night-totals.js"),
    asset!("scoreboard.js"),
    asset!("send.js"),
    asset!("upload.css"),
    asset!("upload.js"),
    // These are for the office.
    asset!("envelopes.js"),
    asset!("office.css"),
    asset!("office.js"),
];

/// The folder name that pages use in asset URLs. It is a digest of all the assets, so it changes whenever any
/// of them does.
static EDITION: LazyLock<String> =
    LazyLock::new(|| digest(ASSETS.iter().map(|(_, text)| *text).collect::<String>()));

pub fn routes() -> Router<Server> {
    let in_edition = async |Path((edition, name)): Path<(String, String)>, request: HeaderMap| {
        serve(&name, edition == *EDITION, &request)
    };
    Router::new().route("/assets/{edition}/{name}", get(in_edition))
}

pub fn address_of(name: &str) -> String {
    format!("/assets/{}/{name}", *EDITION)
}

pub fn text_of(name: &str) -> Option<&'static str> {
    ASSETS.iter().find(|(own, _)| *own == name).map(|(_, text)| *text)
}

/// Serves an asset. A browser may cache it forever if the URL names the current edition. For any other URL, the
/// browser must check each time that its copy is current.
fn serve(name: &str, is_this_edition: bool, request: &HeaderMap) -> Response {
    let Some(text) = text_of(name) else { return StatusCode::NOT_FOUND.into_response() };
    // The ETag is weak, because the asset is sent both compressed and uncompressed.
    let tag = format!("W/\"{}\"", digest(text));
    let keeping = if is_this_edition { "max-age=31536000, immutable" } else { "no-cache" };
    let validation = [(ETAG, tag.as_str()), (CACHE_CONTROL, keeping)];
    if has_already(request, &tag) {
        return (StatusCode::NOT_MODIFIED, validation).into_response();
    }
    (validation, [(CONTENT_TYPE, content_type(name))], text).into_response()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A script that meets one of these in an older browser stops, and shows nothing of why.
    #[test]
    fn no_script_uses_what_an_older_browser_lacks() {
        let after_2021 = "AbortSignal. .at( .findLast .toSorted .toReversed .with( Object.hasOwn groupBy structuredClone \
                          randomUUID( withResolvers .ariaBusy .ariaLabel .ariaInvalid .ariaExpanded .ariaSelected";
        let after_chromium_76 = "?. ?? ||= &&= this.# replaceAll replaceChildren";
        for (name, text) in ASSETS.iter().filter(|(name, _)| name.ends_with(".js")) {
            let is_for_a_tv = ["site.js", "tables.js", "send.js", "scoreboard.js"].contains(name);
            let too_new =
                after_2021.split_whitespace().chain(after_chromium_76.split(' ').filter(|_| is_for_a_tv));
            assert_eq!(
                too_new.filter(|feature| text.contains(feature)).collect::<Vec<_>>(),
                [""; 0],
                "{name}"
            );
        }
    }
}
