//! Reading a season's money, for those who may.

mod carried;
mod trail;

use async_trait::async_trait;
pub(super) use carried::carried_balances;

use super::{App, Query, Result, Snapshot, Viewpoint};
use crate::{
    league::{State, Stream, refuse},
    projections::{Concern, Figures, money::Treasury},
    reports::{Check, Document, money::*},
    store::Head,
};

macro_rules! queries {
    ($($report:ty),*) => {$(
        #[async_trait]
        impl Query for $report {
            async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
                app.with_money(viewpoint).await?.money_report(self)
            }
        }
    )*};
}

queries!(
    Balances,
    Statement,
    Envelopes,
    NightSlip,
    Funds,
    DepositSlip,
    PrizePlan,
    PayoutSheet,
    CaptainsStatements
);

#[async_trait]
impl Query for Journal {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        app.audit_report(viewpoint, self).await
    }
}

#[async_trait]
impl Query for MonthlySheet {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        app.audit_report(viewpoint, self).await
    }
}

#[async_trait]
impl Query for Prizes {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        if !viewpoint.audience.sees_money() && !app.shows_prizes(viewpoint).await? {
            refuse!(Forbidden, "the league shows no prize list", "ask its treasurer");
        }
        app.with_books(viewpoint).await?.money_report(self)
    }
}

#[async_trait]
impl Query for Check {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let snapshot = app.with_any_money(viewpoint).await?;
        let figures = snapshot.figures();
        Ok(self.document(figures, snapshot.money_concerns(figures, viewpoint))?)
    }
}

impl App {
    /// The season, with its books.
    pub async fn with_money(&self, viewpoint: &Viewpoint) -> Result<Snapshot> {
        if !viewpoint.audience.sees_money() {
            refuse!(Forbidden, "the league's money is not public", "ask its treasurer");
        }
        self.with_books(viewpoint).await
    }

    /// The same, where the books are empty to anyone who may not read them.
    pub async fn with_any_money(&self, viewpoint: &Viewpoint) -> Result<Snapshot> {
        if viewpoint.audience.sees_money() {
            self.with_books(viewpoint).await
        } else {
            self.snapshot(viewpoint).await
        }
    }

    /// As it is today, so that a list which was taken down can't be read in the past.
    pub async fn shows_prizes(&self, viewpoint: &Viewpoint) -> Result<bool> {
        let mut reading = self.reading(viewpoint).await?;
        let season = reading.season_of(viewpoint)?;
        Ok(reading.tx.books_view(reading.head.key, season).await?.prizes.shown)
    }

    /// In any season.
    pub async fn keeps_money(&self, league: &Head) -> Result<bool> {
        match self.store.glance().await?.has_books(league.key).await {
            Err(fault) if fault.is_missing_table() => Ok(false),
            found => Ok(found?),
        }
    }

    async fn audit_report(
        &self,
        viewpoint: &Viewpoint,
        report: &(dyn AuditReport + Sync),
    ) -> Result<Document> {
        let snapshot = self.with_money(viewpoint).await?;
        let trail = self.trail(&snapshot).await?;
        let document = report.document(&Treasury::of(snapshot.figures(), snapshot.books()), &trail)?;
        Ok(snapshot.with_its_entry(document))
    }

    async fn with_books(&self, viewpoint: &Viewpoint) -> Result<Snapshot> {
        let (snapshot, mut state) = (self.snapshot(viewpoint).await?, State::default());
        let money = [Stream::Money(snapshot.season_id)].into();
        let mut tx = self.store.read().await?;
        tx.recall(&snapshot.head, money, &mut state).await?;
        let mut books = state.books.remove(&snapshot.season_id).unwrap_or_default();
        books.carried = carried_balances(&mut tx, &snapshot.head, &snapshot.state().league, &books).await?;
        Ok(snapshot.with_books(books))
    }
}

impl Snapshot {
    pub fn money_concerns(&self, figures: &Figures<'_>, viewpoint: &Viewpoint) -> Vec<Concern> {
        Treasury::of(figures, self.books()).concerns(viewpoint.day_in(figures.league))
    }

    pub fn money_report(&self, report: &dyn MoneyReport) -> Result<Document> {
        let document = report.document(&Treasury::of(self.figures(), self.books()))?;
        Ok(self.with_its_entry(document))
    }

    fn with_its_entry(&self, document: Document) -> Document {
        let footer = Some(format!("Made from log entry {}, hash {}", self.head.entry, self.head.hash));
        Document { footer, ..document }
    }
}
