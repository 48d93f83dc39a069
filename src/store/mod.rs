//! The log and the view tables, on SQLite and Postgres. The only SQL in the program.
//!
//! Each query is written once. The engines differ only in `connect`, `schema`, `files`, `sql`, `deferred`,
//! `writer` and `queues`.

mod accounts;
mod accounts_credentials;
mod audit;
mod chain;
mod connect;
mod deferred;
mod entries;
mod events;
mod export;
mod fault;
mod files;
mod leagues;
mod migrations;
mod parts;
mod past;
mod queues;
mod recent;
mod replay;
mod restore;
mod schema;
mod sql;
mod views;
mod walk;
mod writer;

pub use accounts::{Account, AccountKey, Grant};
pub use accounts_credentials::{Credential, CredentialKind, Token};
pub use audit::BEYOND_A_REBUILD;
pub use chain::{Entry, Note};
pub use connect::{Address, Opening, Store};
pub use entries::{Moment, NewEntry};
pub use events::Span;
pub use fault::{Fault, Finding};
pub use files::Unfinished;
pub use leagues::{Head, LeagueKey};
pub use recent::Loaded;
pub use restore::{ExportReader, Stopped};
pub use sql::Tx;
pub use views::GamesOf;
