//! Night entry: a grid for each match, typed from its paper recap.
//!
//! The server draws every grid and calculates every figure. The scripts move the focus, keep a draft, and send
//! the cells that were changed.

mod actions;
mod match_grid;
mod page;

use axum::routing::{get, post};

use crate::ui::PageRoutes;
pub use page::{
    Known, drafts_key, known_names, known_people, matches_to_score, nothing_to_score, week_picker,
};

pub fn pages(routes: &mut PageRoutes) {
    routes.scoring("/leagues/{league}/night", get(page::show));
    routes.scoring("/leagues/{league}/night/preview", post(actions::preview));
    routes.scoring("/leagues/{league}/night/save", post(actions::save));
}
