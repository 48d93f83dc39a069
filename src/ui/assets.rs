//! The style sheets, scripts and pictures, which are built into the program.
//!
//! They use only features that browsers had in 2021. A television from that year runs Chromium 76, so the
//! scoreboard's assets use only what that version supports.

use std::{borrow::Cow, sync::LazyLock};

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
use rust_embed::Embed;

use crate::server::{Server, digest, has_already};

/// Every file in `ui/assets`.
#[derive(Embed)]
#[folder = "src/ui/assets"]
struct Assets;

/// The folder name that pages use in asset URLs. It is a digest of all the assets, so it changes whenever any
/// of them does.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let files = Assets::iter().filter_map(|name| Assets::get(&name));
    digest(files.flat_map(|file| file.metadata.sha256_hash()).collect::<Vec<_>>())
});

pub fn routes() -> Router<Server> {
    let in_edition = async |Path((edition, name)): Path<(String, String)>, request: HeaderMap| {
        serve(&name, edition == *EDITION, &request)
    };
    Router::new().route("/assets/{edition}/{name}", get(in_edition))
}

pub fn address_of(name: &str) -> String {
    format!("/assets/{}/{name}", *EDITION)
}

pub fn bytes_of(name: &str) -> Option<Cow<'static, [u8]>> {
    Assets::get(name).map(|file| file.data)
}

/// Serves an asset. A browser may cache it forever if the URL names the current edition. For any other URL, the
/// browser must check each time that its copy is current.
fn serve(name: &str, is_this_edition: bool, request: &HeaderMap) -> Response {
    let Some(file) = Assets::get(name) else { return StatusCode::NOT_FOUND.into_response() };
    // The ETag is weak, because the asset is sent both compressed and uncompressed.
    let tag = format!("W/\"{}\"", digest(file.metadata.sha256_hash()));
    let keeping = if is_this_edition { "max-age=31536000, immutable" } else { "no-cache" };
    let validation = [(ETAG, tag.as_str()), (CACHE_CONTROL, keeping)];
    if has_already(request, &tag) {
        return (StatusCode::NOT_MODIFIED, validation).into_response();
    }
    let content_type = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    (validation, [(CONTENT_TYPE, content_type)], file.data).into_response()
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
        for name in Assets::iter().filter(|name| name.ends_with(".js")) {
            let text = String::from_utf8(bytes_of(&name).unwrap().into_owned()).unwrap();
            let mut too_new: Vec<_> = after_2021.split_whitespace().collect();
            if ["site.js", "tables.js", "send.js", "scoreboard.js"].contains(&&*name) {
                too_new.extend(after_chromium_76.split(' '));
            }
            too_new.retain(|feature| text.contains(feature));
            assert_eq!(too_new, [""; 0], "{name}");
        }
    }
}
