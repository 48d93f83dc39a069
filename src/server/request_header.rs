//! Reads one header of a request as text.

use axum::http::{HeaderMap, header::AsHeaderName};

/// Returns a header's value. A value that isn't text is returned as empty, and not as missing.
pub(super) fn header(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
