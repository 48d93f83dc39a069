//! Lets a feature declare its operations without depending on the command line or the API.

use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::{Command, Import, Query, access::Right};

/// The facts about an operation that its type doesn't give. The type's fields are the operation's arguments,
/// and the type's doc comments are its help.
#[derive(Clone, Copy)]
pub struct Operation {
    /// The operation's words on the command line, such as `match forfeit`, which are also its path in the API.
    pub name: &'static str,
    /// The right that a caller of the API needs in the league.
    pub right: Right,
    /// An example command line, without the program's name.
    pub example: &'static str,
}

/// A first word that several operations share, such as `match`.
pub struct CommandGroup {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// A request that can be read from the command line's arguments and from JSON.
pub trait Fields: clap::Args + DeserializeOwned + ToSchema + 'static {}

impl<T: clap::Args + DeserializeOwned + ToSchema + 'static> Fields for T {}

/// The command line or the API, while it is being built from the features' operations.
pub trait Interface {
    /// Adds an operation that records something.
    fn command<C: Command + Fields>(&mut self, operation: Operation);

    /// Adds an operation that records a file.
    fn import<I: Import + Fields>(&mut self, operation: Operation);

    /// Adds an operation that only reads.
    fn report<Q: Query + Fields>(&mut self, operation: Operation);

    /// Adds a command to the API only, because its fields are nested and a command line can't give them.
    fn api_command<C: Command + DeserializeOwned + ToSchema>(&mut self, name: &'static str, right: Right);
}
