//! The pages for signing in, for accounts, and for who may see or work in a league.

pub mod all_accounts;
pub mod officials;
pub mod own_account;
pub mod phones;
pub mod profile_list;
pub mod sign_in;

use axum::routing::get;

use crate::ui::PageRoutes;

pub fn pages(routes: &mut PageRoutes) {
    sign_in::pages(routes);
    routes.office("/account", get(own_account::show).post(own_account::submit));
    routes.office("/accounts", get(all_accounts::show).post(all_accounts::submit));
    routes.office("/leagues/{league}/office/officials", get(officials::show).post(officials::submit));
    routes.office("/leagues/{league}/office/phones", get(phones::show).post(phones::submit));
}
