//! QR codes, which let a phone's camera open an address.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

/// Draws the address as a QR code. The drawing is empty if the address is too long to encode.
pub fn qr(address: &str, label: &str) -> Markup {
    let drawing =
        QrCode::new(address).map(|code| code.render::<svg::Color<'_>>().build()).unwrap_or_default();
    // The SVG is safe to insert unescaped, because it contains only squares and none of the address's text.
    let svg = drawing.find("<svg").map_or("", |start| &drawing[start..]);
    html! { div.qr role="img" aria-label=(label) { (PreEscaped(svg)) } }
}
