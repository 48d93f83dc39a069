//! How a feature declares what it offers, without knowing the command line or the API.

use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::{Command, Import, Query, access::Right};

/// What is said about an operation besides its type. The type's fields are its arguments, and the type's doc
/// comments are its help.
#[derive(Clone, Copy)]
pub struct Operation {
    /// Its words on the command line, which are also its path in the API: `match forfeit`.
    pub name: &'static str,
    /// What a caller of the API needs in the league.
    pub right: Right,
    /// A command line that uses it, without the program's name.
    pub example: &'static str,
}

/// A first word that several operations share, such as `match`.
pub struct Group {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// A request that can be read from the command line's arguments and from JSON.
pub trait Fields: clap::Args + DeserializeOwned + ToSchema + 'static {}

impl<T: clap::Args + DeserializeOwned + ToSchema + 'static> Fields for T {}

/// The command line or the API, while it is being built from the features' operations.
pub trait Interface {
    /// An operation that records something.
    fn command<C: Command + Fields>(&mut self, operation: Operation);

    /// An operation that records a file.
    fn import<I: Import + Fields>(&mut self, operation: Operation);

    /// An operation that only reads.
    fn report<Q: Query + Fields>(&mut self, operation: Operation);

    /// A command whose fields are nested, so that a command line can't give them.
    fn api_command<C: Command + DeserializeOwned + ToSchema>(&mut self, name: &'static str, right: Right);
}
