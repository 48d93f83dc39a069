//! Lets a feature declare each operation once, for the command line, the API and the pages.

use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::{
    app::{Command, Import, Query, access::Right},
    forms::Section,
    ui::catalog::{Printout, ReportPage},
};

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

/// The command line, the API or the pages' catalog, while it is being built from the features' operations.
///
/// The last four methods concern only the pages. `done_on`, `page` and `printout` are chained to the operation
/// that they describe.
pub trait Interface {
    /// Adds an operation that records something. Unless it has a hand-written form or page, it gets a form that is
    /// built from its fields and help.
    fn command<C: Command + Fields>(&mut self, operation: Operation) -> &mut Self;

    /// Adds an operation that records a file.
    fn import<I: Import + Fields>(&mut self, operation: Operation) -> &mut Self;

    /// Adds an operation that only reads. Unless it is given a page, it gets one for the secretary that is built
    /// from its fields and help.
    fn report<Q: Query + Fields>(&mut self, operation: Operation) -> &mut Self;

    /// Adds a command to the API only, because its fields are nested and a command line can't give them.
    fn api_command<C: Command + DeserializeOwned + ToSchema>(&mut self, name: &'static str, right: Right);

    /// Adds a feature's hand-written forms.
    fn forms(&mut self, _section: &'static Section) {}

    /// Says that a hand-written page, at this path within the league, does the operation's job.
    fn done_on(&mut self, _title: &'static str, _path: &'static str) -> &mut Self {
        self
    }

    /// Describes the report's page.
    fn page(&mut self, _page: ReportPage) -> &mut Self {
        self
    }

    /// Offers the report on the Print page.
    fn printout(&mut self, _printout: Printout) -> &mut Self {
        self
    }
}
