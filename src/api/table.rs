//! The table of all routes. An operation's path is made from its words on the command line: `correct game` is
//! `POST /api/v1/leagues/{league}/correct/game`.

use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::{accounts, leagues, live, openapi, operations, reads, route::Route, standings_sheets, writes};
use crate::{
    app::{Command, Import, Query, access::Right},
    features::{
        self, Fields, Interface, Operation,
        questions::{BowlerCareer, Yearbook},
    },
};

pub fn routes() -> Vec<Route> {
    let mut routes = Routes(Vec::new());
    features::operations(&mut routes);
    let Routes(mut routes) = routes;
    routes.extend(with_their_own_handlers());
    routes.extend(leagues::routes());
    routes.extend(accounts::routes());
    routes.extend(operations::routes());
    routes.extend(live::routes());
    routes.push(openapi::route());
    routes
}

/// Returns the routes that belong to no one league, or that reply with something other than a receipt or a page
/// of rows.
fn with_their_own_handlers() -> Vec<Route> {
    vec![
        writes::create_league(),
        writes::start_league(),
        standings_sheets::import_league(),
        standings_sheets::compare(),
        reads::game(),
        reads::log(),
        reads::across_leagues::<BowlerCareer>(
            "career",
            "A bowler's averages across all the leagues that you may see",
        ),
        reads::across_leagues::<Yearbook>(
            "yearbook",
            "Everyone's averages of one year, in all the leagues that you may see",
        ),
    ]
}

struct Routes(Vec<Route>);

impl Interface for Routes {
    fn command<C: Command + Fields>(&mut self, operation: Operation) -> &mut Self {
        self.api_command::<C>(operation.name, operation.right);
        self
    }

    fn import<I: Import + Fields>(&mut self, operation: Operation) -> &mut Self {
        self.0.push(writes::import::<I>(operation.name, operation.right));
        self
    }

    fn report<Q: Query + Fields>(&mut self, operation: Operation) -> &mut Self {
        self.0.push(reads::report::<Q>(operation.name, operation.right));
        self
    }

    fn api_command<C: Command + DeserializeOwned + ToSchema>(&mut self, name: &'static str, right: Right) {
        self.0.push(writes::command::<C>(name, right));
    }
}
