//! Games as they are bowled: ball-by-ball entry on a phone, and the scoreboard that shows them.

mod actions;
mod choice;
mod console;
mod day;
mod entry;
mod keys;
mod pressed;
mod scoreboard;
mod sheet_line;
mod substitutes;
mod undo;

use axum::{
    extract::{Query, rejection::QueryRejection},
    routing::{get, post},
};

use crate::ui::PageRoutes;
use crate::{server::HttpErrorCode, ui::PageResult};

pub fn pages(routes: &mut PageRoutes) {
    routes.scoring("/leagues/{league}/lanes", get(entry::show));
    routes.scoring("/leagues/{league}/lanes/ball", post(actions::ball));
    routes.scoring("/leagues/{league}/lanes/missing", post(actions::missing));
    routes.scoring("/leagues/{league}/lanes/undo", post(actions::undo));
    routes.cached("/leagues/{league}/scoreboard", get(scoreboard::show));
    routes.direct("/leagues/{league}/scoreboard/latest", get(scoreboard::latest));
}

type QueryResult<T> = Result<Query<T>, QueryRejection>;

fn read<T>(asked: QueryResult<T>) -> PageResult<T> {
    let malformed =
        |_| HttpErrorCode::MalformedRequest.because("the address has a team or game that is not a number");
    Ok(asked.map_err(malformed)?.0)
}

fn read_choice(asked: QueryResult<Vec<(String, String)>>) -> PageResult<choice::Choice> {
    let malformed =
        || HttpErrorCode::MalformedRequest.because("the address has a team, game or date that is not one");
    Ok(choice::Choice::read(read(asked)?).ok_or_else(malformed)?)
}
