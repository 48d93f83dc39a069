//! The one report that names the end of the log that it was made from.

use async_trait::async_trait;

use super::{App, Query, Result, Viewpoint};
use crate::reports::{Document, StandingsSheet};

#[async_trait]
impl Query for StandingsSheet {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let snapshot = app.snapshot(viewpoint).await?;
        Ok(self.document(&snapshot.figures(), snapshot.head.entry, &snapshot.head.hash)?)
    }
}
