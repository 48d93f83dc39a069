//! Answers a request for an explanation, and adds the corrections from the log that touched the figure.

use async_trait::async_trait;

use super::explain::{Explain, ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace};
use crate::{
    app::{
        App, Audience, Query, ReadContext, Reading, Result,
        history::{EntryFilter, Narrator},
    },
    reports::Document,
    store::past,
};

macro_rules! queries {
    ($($report:ty),*) => {$(
        #[async_trait]
        impl Query for $report {
            async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
                explain(self, app, read_context).await
            }
        }
    )*};
}
queries!(ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace);

async fn explain(report: &(dyn Explain + Sync), app: &App, read_context: &ReadContext) -> Result<Document> {
    let snapshot = app.snapshot(read_context).await?;
    let explanation = report.explain(snapshot.figures())?;
    let head = &snapshot.head;
    let season = snapshot.season_id;

    let today = ReadContext { as_of: None, ..read_context.clone() };
    let Reading { tx, children, .. } = &mut app.reading(&today).await?;
    let touches: [EntryFilter<'_>; 1] = [Box::new(|footprint| explanation.sources.include(footprint))];
    let mut narrator = Narrator::new(tx, head, Audience::Public, &touches).await?;
    let mut corrections = Vec::new();
    for entry in past::corrections(tx, head, season).await? {
        let lines = narrator.tell(tx, entry..=entry).await?.into_iter();
        let standing = lines.filter(|line| line.undone_by.is_none());
        corrections.extend(standing.map(|line| read_context.audience.sees(line)));
    }
    drop(touches);
    corrections.iter_mut().for_each(|line| children.shorten_text(&mut line.summary));
    Ok(explanation.with_corrections(&snapshot.state().league, &corrections))
}
