//! The three ways that a call can fail. `cli/output.rs` and `server/problem.rs` turn them into output and
//! responses.

use std::fmt;

use serde::Serialize;

use crate::{league::Refusal, reports::GameCard, store::SystemError};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Everything that is wrong with the request. The list is never empty.
    #[error("{}", .0.iter().map(Refusal::to_string).collect::<Vec<_>>().join("\n"))]
    Refused(Vec<Refusal>),
    #[error("{0}")]
    Conflict(Box<Conflict>),
    #[error(transparent)]
    System(#[from] SystemError),
}

/// Someone else wrote since the caller last looked.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct Conflict {
    /// What has changed: a game, or the league as a whole.
    pub subject: String,
    pub expected: i64,
    pub actual: i64,
    /// The game as it is now.
    pub card: Option<GameCard>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, expected, actual, .. } = self;
        write!(
            f,
            "{subject} is at version {actual}, not {expected}, so someone else has changed it: look at it again first"
        )
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(vec![refusal])
    }
}

impl From<Vec<Refusal>> for Error {
    fn from(refusals: Vec<Refusal>) -> Self {
        Self::Refused(refusals)
    }
}

impl From<Conflict> for Error {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(Box::new(conflict))
    }
}
