//! The trait that every write implements.

use async_trait::async_trait;
use serde::Serialize;

use super::{CommandContext, Result};

/// A use case that writes. Its fields are the request as a person gives it, with names and not ids.
///
/// A digest of the command's JSON distinguishes a retry from a different request with the same id. An upgrade
/// may change that JSON. A retry across such an upgrade is then refused, so it is still never recorded twice.
#[async_trait]
pub trait Command: Serialize + Send + Sync + 'static {
    /// The command's name in the log, which must never change.
    const ACTION: &'static str;
    /// Whether the text that the command blanks must also be removed from the database's files after the
    /// commit.
    const ERASES: bool = false;

    /// Returns the name of a league to write to instead of the request's league. That league is created if it
    /// is new.
    fn founds(&self) -> Option<&str> {
        None
    }

    /// Loads the state that the command needs, and makes its decisions.
    async fn decide(&self, context: &mut CommandContext) -> Result<()>;
}
