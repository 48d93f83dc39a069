//! Builds the site's router from the pages that the features declare.

use axum::{
    Extension, Router,
    middleware::{from_fn, from_fn_with_state},
};

use crate::{
    features,
    server::{Queue, Server, compression, take_turns},
    ui::{self, PageCache, PageError, PageRoutes, RestsOn},
};

pub fn routes(server: &Server) -> Router<Server> {
    let mut pages = PageRoutes::default();
    features::pages(&mut pages);
    let cache = PageCache::of(server);
    // Pages are cached after compression, so that no page is compressed twice.
    let cached = |rests_on, routes: Router<Server>| {
        routes
            .route_layer(compression())
            .route_layer(from_fn_with_state(cache.resting_on(rests_on), PageCache::answer))
    };
    let queued = |queue, routes: Router<Server>| {
        routes.route_layer(from_fn_with_state((server.clone(), queue), take_turns::<PageError>))
    };
    pages
        .direct
        .merge(ui::assets::routes())
        .merge(cached(RestsOn::ItsLeague, pages.cached))
        .merge(cached(RestsOn::AnyLeague, pages.cached_across_leagues))
        .merge(queued(Queue::Scorers, pages.scoring))
        .merge(queued(Queue::Office, pages.office))
        .fallback(ui::no_such_page)
        .layer(from_fn(ui::sign_in_and_return))
        .layer(Extension(features::catalog()))
}
