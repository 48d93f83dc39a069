//! The log and the view tables, on SQLite and Postgres. The only SQL in the program.
//!
//! Each query is written once. The engines differ only in `connect` and `sql`.

mod accounts;
mod accounts_credentials;
mod chain;
mod connect;
mod entries;
mod events;
mod fault;
mod leagues;
mod replay;
mod sql;
mod views;

pub use accounts::{Account, AccountKey, Grant};
pub use accounts_credentials::{Credential, CredentialKind, Token};
pub use chain::{Entry, Note};
pub use connect::{Address, Opening, Store};
pub use entries::{Moment, NewEntry};
pub use events::Span;
pub use fault::Fault;
pub use leagues::{Head, LeagueKey};
pub use sql::Tx;
pub use views::GamesOf;
