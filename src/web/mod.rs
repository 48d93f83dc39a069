//! The pages. `server` tells what every route is given.

use axum::Router;

use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
}
