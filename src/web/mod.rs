//! The web pages. The `server` module describes what every route receives, and `ui` describes how to write a
//! page.

mod advice;
mod form;
mod front;
mod lanes;
mod night;
mod office;
mod public;
mod sign_in;
mod ui;
mod upload;

use axum::{
    Router,
    middleware::{from_fn, from_fn_with_state},
    routing::get,
};
pub use public::{SavedSite, SeasonsToSave};
use ui::{PageCache, PageError, RestsOn};

use crate::server::{Queue, Server, compression, take_turns};

pub fn routes(server: &Server) -> Router<Server> {
    let pages = PageCache::of(server);
    // Pages are cached after compression, so that no page is compressed twice.
    let kept = |rests_on, routes: Router<Server>| {
        routes
            .route_layer(compression())
            .route_layer(from_fn_with_state(pages.resting_on(rests_on), PageCache::answer))
    };
    let queued = |queue, routes: Router<Server>| {
        routes.route_layer(from_fn_with_state((server.clone(), queue), take_turns::<PageError>))
    };
    Router::new()
        .route("/", get(front::show))
        .route("/leagues/{league}/scoreboard/latest", get(lanes::latest))
        .merge(sign_in::routes())
        .merge(ui::assets::routes())
        .merge(kept(RestsOn::ItsLeague, public::routes().merge(lanes::public_routes())))
        .merge(kept(RestsOn::AnyLeague, public::routes_across_leagues()))
        .merge(queued(Queue::Scorers, night::routes().merge(lanes::routes())))
        .merge(queued(Queue::Office, office::routes().merge(upload::routes())))
        .fallback(ui::no_such_page)
        .layer(from_fn(ui::sign_in_and_return))
}
