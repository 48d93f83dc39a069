//! The JSON API, under `/api/v1`.

use axum::Router;

use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
}
