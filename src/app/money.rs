//! Reads a season's money, for the callers who may see it.

mod carried;

pub use carried::carried_balances;

use super::{App, ReadContext, Result, Snapshot};
use crate::{
    league::{State, Stream, refuse},
    store::{Head, past},
};

/// Returns the season with its books, or refuses a caller who may not see money.
pub async fn with_money(app: &App, read_context: &ReadContext) -> Result<Snapshot> {
    if !read_context.audience.sees_money() {
        refuse!(Forbidden, "the league's money is not public", "ask its treasurer");
    }
    with_books(app, read_context).await
}

/// Returns the season with its books, which are empty for a caller who may not see money.
pub async fn with_any_money(app: &App, read_context: &ReadContext) -> Result<Snapshot> {
    if read_context.audience.sees_money() {
        with_books(app, read_context).await
    } else {
        app.snapshot(read_context).await
    }
}

/// Returns whether the season's prize list is shown. The current setting is always used, so that a list
/// which was taken down can't be read by asking for an earlier moment.
pub async fn shows_prizes(app: &App, read_context: &ReadContext) -> Result<bool> {
    let mut reading = app.reading(read_context).await?;
    let season = reading.season_of(read_context)?;
    Ok(reading.tx.books_view(reading.head.key, season).await?.prizes.shown)
}

/// Returns whether the league has books in any season.
pub async fn keeps_money(app: &App, league: &Head) -> Result<bool> {
    match app.store.read().await?.has_books(league.key).await {
        Err(fault) if fault.is_missing_table() => Ok(false),
        found => Ok(found?),
    }
}

pub async fn with_books(app: &App, read_context: &ReadContext) -> Result<Snapshot> {
    let snapshot = app.snapshot(read_context).await?;
    let mut state = State::default();
    let money = [Stream::Money(snapshot.season_id)].into();
    let mut tx = app.store.read().await?;
    past::recall(&mut tx, &snapshot.head, money, &mut state).await?;
    let mut books = state.books.remove(&snapshot.season_id).unwrap_or_default();
    books.carried = carried_balances(&mut tx, &snapshot.head, &snapshot.state().league, &books).await?;
    Ok(snapshot.with_books(books))
}
