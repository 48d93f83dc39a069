//! The address that people reach the server at.

use std::{fmt, net::SocketAddr, str::FromStr};

use axum::http::Uri;

use crate::app::access::Secret;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    pub(super) is_https: bool,
    /// The host's name, with its port if it has one.
    pub(super) host: String,
}

impl Site {
    pub fn link(&self, link: &Secret) -> String {
        format!("{self}/sign-in/link/{}", link.reveal())
    }
}

impl From<SocketAddr> for Site {
    fn from(address: SocketAddr) -> Self {
        let is_everywhere = address.ip().is_unspecified();
        let host = if is_everywhere { format!("localhost:{}", address.port()) } else { address.to_string() };
        Self { is_https: false, host }
    }
}

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "give a scheme and a host alone, as in https://leagues.example.org";
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let is_https = match uri.scheme_str() {
            Some("https") => true,
            Some("http") => false,
            _ => return Err(EXPECTED),
        };
        let host = uri.authority().ok_or(EXPECTED)?.as_str().to_ascii_lowercase();
        let has_a_name = uri.host().is_some_and(|name| !name.is_empty());
        if !has_a_name || uri.path() != "/" || uri.query().is_some() || host.contains('@') {
            return Err(EXPECTED);
        }
        Ok(Self { is_https, host })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.is_https { "https" } else { "http" }, self.host)
    }
}
