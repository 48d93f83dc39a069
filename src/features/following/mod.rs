//! The pages with which a bowler follows the league on a phone.

pub mod announcement;
pub mod calendar;
pub mod home;
pub mod manifest;
pub mod more;
pub mod next_night;
pub mod places;
mod team_night;
pub mod words;

use axum::routing::get;

use crate::ui::PageRoutes;

pub fn pages(routes: &mut PageRoutes) {
    routes.cached("/leagues/{league}", get(home::show));
    routes.cached("/leagues/{league}/teams/{team}/calendar.ics", get(calendar::download));
    routes.direct("/leagues/{league}/app.webmanifest", get(manifest::show));
}
