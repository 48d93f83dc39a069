//! An address as a code for a phone's camera.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

/// Nothing, where the address is too long for one.
pub fn qr(address: &str, label: &str) -> Markup {
    let drawing =
        QrCode::new(address).map(|code| code.render::<svg::Color<'_>>().build()).unwrap_or_default();
    // It has only squares, and none of the address's text.
    let svg = drawing.find("<svg").map_or("", |start| &drawing[start..]);
    html! { div.qr role="img" aria-label=(label) { (PreEscaped(svg)) } }
}
