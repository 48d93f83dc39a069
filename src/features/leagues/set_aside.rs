//! Hides a league that was created by mistake. Its log stays complete, and is still included in backups and
//! exports.

use chrono::Local;

use super::commands::RenameLeague;
use crate::{
    app::{
        App, Error, Result,
        access::{Caller, Right},
    },
    store::{Head, SiteSetting, accounts, settings},
};

/// How many characters of the league's name are kept, so that the name is still short enough with "(set aside
/// …)" appended.
const KEPT_OF_A_NAME: usize = 50;

pub async fn leagues_set_aside(app: &App, caller: &Caller) -> Result<Vec<Head>> {
    caller.check_administrator()?;
    Ok(settings::leagues_set_aside(&mut app.store.read().await?).await?)
}

/// Removes a league from every list and career, and makes it private. The league is also renamed, which
/// frees its name for the league that was intended.
pub async fn set_aside(app: &App, caller: &Caller, league: &str) -> Result<()> {
    let access = app.access(caller, league, Right::Administer).await?;
    let (Head { key, name, .. }, mut tx) = (&access.league, app.store.write().await?);
    if settings::setting(&mut tx, SiteSetting::SetAside(*key)).await?.is_some() {
        return Ok(());
    }
    settings::set(&mut tx, SiteSetting::SetAside(*key), Some(name)).await?;
    accounts::set_public(&mut tx, *key, false).await?;
    tx.commit().await?;
    let start: String = name.chars().take(KEPT_OF_A_NAME).collect();
    let name = format!("{start} (set aside {})", Local::now().format("%Y-%m-%d %H.%M.%S"));
    match app.run(access.request(None), RenameLeague { name }).await {
        // A damaged league can be set aside too, but it keeps its name.
        Err(Error::System(fault)) if fault.is_damage() => Ok(()),
        renamed => renamed.map(drop),
    }
}

/// Restores a league that was set aside. It gets its old name back, unless another league has taken that
/// name.
pub async fn bring_back(app: &App, caller: &Caller, league: &str) -> Result<()> {
    let access = app.access(caller, league, Right::Administer).await?;
    let setting = SiteSetting::SetAside(access.league.key);
    let mut tx = app.store.write().await?;
    let Some(name) = settings::setting(&mut tx, setting).await? else { return Ok(()) };
    let is_free = tx.league(&name).await?.is_none();
    settings::set(&mut tx, setting, None).await?;
    tx.commit().await?;
    if is_free {
        app.run(access.request(None), RenameLeague { name }).await?;
    }
    Ok(())
}
