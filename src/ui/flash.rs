//! A short confirmation, carried by a cookie over one redirect.

use axum::{
    http::{HeaderMap, HeaderName, header::SET_COOKIE},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};

use crate::server;

const NAME: &str = "pinfall_said";
/// The longest message, in characters. Even a message of the widest characters fits in a cookie once it is
/// encoded.
pub const LONGEST: usize = 300;

/// Redirects to `url`, whose page then shows `message` once.
pub fn confirm(url: &str, message: &str) -> Response {
    let message: String = super::sentence(message).chars().take(LONGEST).collect();
    (set(&message, 60), Redirect::to(url)).into_response()
}

pub fn read(request: &HeaderMap) -> Option<String> {
    server::cookie(request, NAME).filter(|message| !message.is_empty())
}

pub fn forget() -> AppendHeaders<[(HeaderName, String); 1]> {
    set("", 0)
}

fn set(message: &str, seconds: i64) -> AppendHeaders<[(HeaderName, String); 1]> {
    AppendHeaders([(SET_COOKIE, server::new_cookie(NAME, message, seconds).encoded().to_string())])
}
