//! The pages. `server` tells what every route is given, and [`frame`] how to write a page.

mod frame;
mod lanes;
mod night;
mod office;
mod upload;

use axum::{Router, middleware};

use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
        .merge(frame::assets::routes())
        .merge(night::routes())
        .merge(upload::routes())
        .merge(lanes::routes())
        .merge(office::routes())
        .fallback(frame::no_such_page)
        .layer(middleware::from_fn(frame::sign_in_and_return))
}
