//! The pages for the standings, the averages, the leaders and the weekly sheet.

pub mod averages;
pub mod race;
pub mod standings;
pub mod things_to_fix;
pub mod weekly_sheet;

use axum::routing::get;

use crate::ui::PageRoutes;
use crate::ui::{Tab, public_page_handler::tab_page};

pub fn pages(routes: &mut PageRoutes) {
    routes.cached("/leagues/{league}/standings", tab_page(Tab::Standings, standings::page));
    routes.cached("/leagues/{league}/averages", tab_page(Tab::Averages, averages::averages));
    routes.cached("/leagues/{league}/leaders", tab_page(Tab::Leaders, averages::leaders));

    routes.office("/leagues/{league}/office/sheet", get(weekly_sheet::show).post(weekly_sheet::submit));
}
