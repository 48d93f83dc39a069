//! Night entry: a grid for each match, typed from its paper recap.
//!
//! The server draws every grid and calculates every figure. The scripts move the focus, keep a draft, and send
//! the cells that were changed.

mod actions;
mod grid;
mod page;

use axum::{
    Router,
    routing::{get, post},
};
pub(super) use page::{Known, known_names, known_people, matches_to_score, nothing_to_score, week_picker};

use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/leagues/{league}/night", get(page::show))
        .route("/leagues/{league}/night/preview", post(actions::preview))
        .route("/leagues/{league}/night/save", post(actions::save))
}
