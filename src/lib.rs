//! An event-sourced bowling league service. The library offers its [`scoring`] core.

#![warn(missing_docs)]

mod league;
mod projections;
mod reports;
pub mod scoring;
mod sheets;
mod store;
