//! Who may call a route.

use crate::app::access::Right;

/// What a route requires of the caller. It is checked before anything else about the request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RouteRequirement {
    Nothing,
    Account,
    /// The caller must be a secretary of at least one league.
    Secretary,
    Administrator,
    /// The caller must have this right in the league that the path names.
    InLeague(Right),
}

impl From<Right> for RouteRequirement {
    fn from(right: Right) -> Self {
        Self::InLeague(right)
    }
}
