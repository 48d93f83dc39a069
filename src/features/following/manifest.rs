//! The web app manifest, with which a phone puts the league on its home screen.

use axum::{http::header::CONTENT_TYPE, response::IntoResponse};
use serde_json::json;

use crate::ui::{MASTHEAD_COLOR, Urls, Viewing};

/// The icons, by their size in pixels. Each is `icon.svg` on a square of its own background color.
const ICONS: [(u16, &str); 2] = [(192, "icon-192.png"), (512, "icon-512.png")];

pub async fn show(Viewing(visit): Viewing) -> impl IntoResponse {
    let urls = Urls::of(visit.access.league.id);
    ([(CONTENT_TYPE, "application/manifest+json")], manifest(&visit.access.league.name, &urls))
}

pub fn manifest(league: &str, urls: &Urls) -> String {
    let icons = ICONS.map(|(size, name)| {
        json!({ "src": urls.asset(name), "sizes": format!("{size}x{size}"), "type": "image/png", "purpose": "any maskable" })
    });
    let manifest = json!({
        "name": league,
        "start_url": urls.home(),
        // A served site's scope includes the page for signing in.
        "scope": if urls.saved.is_some() { "./" } else { "/" },
        "display": "standalone",
        "theme_color": MASTHEAD_COLOR,
        "background_color": MASTHEAD_COLOR,
        "icons": icons,
    });
    manifest.to_string()
}
