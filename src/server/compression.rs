//! Reduces the bytes that are sent, for the sake of a bowling center's wifi.

use axum::http::{
    Extensions, HeaderMap, StatusCode, Version,
    header::{CONTENT_TYPE, IF_NONE_MATCH},
};
use sha2::{Digest, Sha256};
use tower_http::compression::{CompressionLayer, CompressionLevel, DefaultPredicate, Predicate};

use super::request_header::header;

/// Returns the layer that compresses text responses. PDFs, workbooks and zip files are already compressed.
pub fn compression() -> CompressionLayer<impl Predicate> {
    let is_text = |_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions| {
        let kind = header(headers, CONTENT_TYPE).unwrap_or_default();
        kind.starts_with("text/") || kind.ends_with("json") || kind.ends_with("+xml")
    };
    // Beyond this level, gzip takes twice as long to save a tenth of the size.
    CompressionLayer::new()
        .quality(CompressionLevel::Precise(3))
        .compress_when(DefaultPredicate::new().and(is_text))
}

/// Returns a short digest that identifies these exact bytes.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(&Sha256::digest(bytes)[..12])
}

/// Returns whether the browser already has the response with this `ETag`.
pub fn has_already(request: &HeaderMap, tag: &str) -> bool {
    header(request, IF_NONE_MATCH).is_some_and(|held| held.contains(tag))
}
