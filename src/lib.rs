//! An event-sourced bowling league service. The library offers its [`scoring`] core, and [`run`], which
//! is the whole `pinfall` program.

#![warn(missing_docs)]

mod app;
mod cli;
mod league;
mod projections;
mod reports;
pub mod scoring;
mod sheets;
mod store;

pub use cli::run;
