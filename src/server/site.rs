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
        let site = |uri: Uri| {
            let is_https = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))? == "https";
            let host = uri.authority()?.as_str().to_ascii_lowercase();
            (uri.path() == "/" && uri.query().is_none() && !host.contains('@'))
                .then_some(Self { is_https, host })
        };
        text.parse()
            .ok()
            .and_then(site)
            .ok_or("give a scheme and a host alone, as in https://leagues.example.org")
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.is_https { "https" } else { "http" }, self.host)
    }
}
