//! A short confirmation, carried by a cookie over one redirect.

use axum::{
    http::{
        HeaderMap, HeaderName,
        header::{COOKIE, SET_COOKIE},
    },
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};

const NAME: &str = "pinfall_said";
/// In characters. Encoded, the widest still fit in a cookie.
pub const LONGEST: usize = 300;

/// Redirects to `url`, whose page then shows `message` once.
pub fn confirm(url: &str, message: &str) -> Response {
    let message: String = super::sentence(message).chars().take(LONGEST).collect();
    let pair = serde_urlencoded::to_string([(NAME, message)]).unwrap_or_default();
    (cookie(&pair, 60), Redirect::to(url)).into_response()
}

pub(super) fn read(request: &HeaderMap) -> Option<String> {
    let cookies = request.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    cookies
        .filter_map(|cookie| serde_urlencoded::from_bytes::<Vec<(String, String)>>(cookie.trim_ascii()).ok())
        .flatten()
        .find_map(|(name, message)| (name == NAME && !message.is_empty()).then_some(message))
}

pub(super) fn forget() -> AppendHeaders<[(HeaderName, String); 1]> {
    cookie(&format!("{NAME}="), 0)
}

fn cookie(pair: &str, seconds: u8) -> AppendHeaders<[(HeaderName, String); 1]> {
    AppendHeaders([(SET_COOKIE, format!("{pair}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax"))])
}
