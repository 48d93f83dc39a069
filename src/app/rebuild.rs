//! Getting the views back from the log.

use super::{App, Result, Target, history::rebuild_gists};
use crate::{
    league::League,
    store::{Head, Tx},
};

impl App {
    /// Each league in a transaction of its own, so that a damaged one doesn't stop the others.
    pub async fn rebuild(&self, target: &Target) -> Result<Vec<(Head, Result<()>)>> {
        self.store.prepare().await?;
        let leagues = target.every(&mut self.store.read().await?).await?;
        let mut outcomes = Vec::new();
        for head in leagues {
            let outcome = self.rebuild_league(&head).await;
            outcomes.push((head, outcome));
        }
        if target.league.is_none() {
            let mut tx = self.store.write().await?;
            tx.clear_views_of_no_league().await?;
            tx.commit().await?;
        }
        Ok(outcomes)
    }

    async fn rebuild_league(&self, league: &Head) -> Result<()> {
        let mut tx = self.store.write().await?;
        let head = Target { league: Some(league.id.to_string()), season: None }.lock(&mut tx).await?;
        self.store.rebuild(&mut tx, &head, self.counting(head.position.0 as usize)).await?;
        rebuild_gists(&mut tx, &head).await?;
        tx.commit().await?;
        self.note_repair();
        Ok(())
    }

    /// For a locked league, whose log the transaction may have added to.
    pub(super) async fn rebuild_within(&self, tx: &mut Tx, head: &Head) -> Result<()> {
        tx.rebuild(head, self.counting(head.position.0 as usize)).await?;
        rebuild_gists(tx, head).await
    }

    /// A locked league's view, after a rebuild if its views are missing or out of date.
    pub(super) async fn league_or_rebuilt(&self, tx: &mut Tx, head: &Head) -> Result<League> {
        match tx.league_view(head.key).await? {
            Some(league) => Ok(league),
            None if head.position.0 == 0 => Ok(League::default()),
            None => {
                self.rebuild_within(tx, head).await?;
                Ok(tx.league_view(head.key).await?.unwrap_or_default())
            }
        }
    }
}
