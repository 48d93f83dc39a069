//! Reading a season's money, for those who may.

mod carried;

pub use carried::carried_balances;

use super::{App, ReadContext, Result, Snapshot};
use crate::{
    league::{State, Stream, refuse},
    store::Head,
};

impl App {
    /// The season, with its books.
    pub async fn with_money(&self, read_context: &ReadContext) -> Result<Snapshot> {
        if !read_context.audience.sees_money() {
            refuse!(Forbidden, "the league's money is not public", "ask its treasurer");
        }
        self.with_books(read_context).await
    }

    /// The same, where the books are empty to anyone who may not read them.
    pub async fn with_any_money(&self, read_context: &ReadContext) -> Result<Snapshot> {
        if read_context.audience.sees_money() {
            self.with_books(read_context).await
        } else {
            self.snapshot(read_context).await
        }
    }

    /// As it is today, so that a list which was taken down can't be read in the past.
    pub async fn shows_prizes(&self, read_context: &ReadContext) -> Result<bool> {
        let mut reading = self.reading(read_context).await?;
        let season = reading.season_of(read_context)?;
        Ok(reading.tx.books_view(reading.head.key, season).await?.prizes.shown)
    }

    /// In any season.
    pub async fn keeps_money(&self, league: &Head) -> Result<bool> {
        match self.store.glance().await?.has_books(league.key).await {
            Err(fault) if fault.is_missing_table() => Ok(false),
            found => Ok(found?),
        }
    }

    pub async fn with_books(&self, read_context: &ReadContext) -> Result<Snapshot> {
        let (snapshot, mut state) = (self.snapshot(read_context).await?, State::default());
        let money = [Stream::Money(snapshot.season_id)].into();
        let mut tx = self.store.read().await?;
        tx.recall(&snapshot.head, money, &mut state).await?;
        let mut books = state.books.remove(&snapshot.season_id).unwrap_or_default();
        books.carried = carried_balances(&mut tx, &snapshot.head, &snapshot.state().league, &books).await?;
        Ok(snapshot.with_books(books))
    }
}
