//! The front page, and the pages for starting a league or setting one aside.

pub mod front;
pub mod new_league;
pub mod set_aside;
pub mod set_up;
pub mod set_up_step;

use axum::routing::get;

use crate::ui::PageRoutes;

pub fn pages(routes: &mut PageRoutes) {
    routes.direct("/", get(front::show));
    routes.office("/new", get(new_league::show).post(new_league::create));
    routes.office("/set-aside", get(set_aside::show).post(set_aside::submit));
    routes.office("/leagues/{league}/office/set-up", get(set_up::show));
}
