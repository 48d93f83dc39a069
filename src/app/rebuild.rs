//! Rebuilds the views from the log.

use super::{App, Result, Target};
use crate::{
    league::League,
    store::{Head, Tx, replay},
};

/// Rebuilds each league in its own transaction, so that a damaged league doesn't stop the others.
pub async fn rebuild(app: &App, target: &Target) -> Result<Vec<(Head, Result<()>)>> {
    app.store.prepare().await?;
    let leagues = target.every(&mut app.store.read().await?).await?;
    let mut outcomes = Vec::new();
    for head in leagues {
        let outcome = rebuild_league(app, &head).await;
        outcomes.push((head, outcome));
    }
    if target.league.is_none() {
        let mut tx = app.store.write().await?;
        tx.clear_views_of_no_league().await?;
        tx.commit().await?;
    }
    Ok(outcomes)
}

async fn rebuild_league(app: &App, league: &Head) -> Result<()> {
    let mut tx = app.store.write().await?;
    let head = Target { league: Some(league.id.to_string()), season: None }.lock(&mut tx).await?;
    app.store.rebuild(&mut tx, &head, app.counting(head.position.0 as usize)).await?;
    tx.commit().await?;
    app.note_repair();
    Ok(())
}

/// Rebuilds a locked league within `tx`, which may have added to the league's log.
pub(super) async fn rebuild_within(app: &App, tx: &mut Tx, head: &Head) -> Result<()> {
    Ok(replay::rebuild(tx, head, app.counting(head.position.0 as usize)).await?)
}

/// Returns a locked league's view, first rebuilding its views if they are missing or out of date.
pub(super) async fn league_or_rebuilt(app: &App, tx: &mut Tx, head: &Head) -> Result<League> {
    match tx.league_view(head.key).await? {
        Some(league) => Ok(league),
        None if head.position.0 == 0 => Ok(League::default()),
        None => {
            rebuild_within(app, tx, head).await?;
            Ok(tx.league_view(head.key).await?.unwrap_or_default())
        }
    }
}
