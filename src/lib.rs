//! An event-sourced bowling league service. The library offers its [`scoring`] core, and [`run`], which
//! is the whole `pinfall` program.

#![warn(missing_docs)]

mod api;
mod app;
mod cli;
mod features;
mod forms;
mod league;
mod projections;
mod reports;
pub mod scoring;
mod server;
mod sheets;
mod store;
mod ui;
mod web;

pub use cli::run;
