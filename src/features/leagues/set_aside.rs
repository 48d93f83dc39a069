//! Putting away a league that was made by mistake. Its log stays whole, in backups and exports too.

use chrono::Local;

use super::commands::RenameLeague;
use crate::{
    app::{
        App, Error, Result,
        access::{Caller, Right},
    },
    store::{Head, Setting},
};

/// With what is added, it is still short enough for a name.
const KEPT_OF_A_NAME: usize = 50;

impl App {
    pub async fn leagues_set_aside(&self, caller: &Caller) -> Result<Vec<Head>> {
        caller.check_administrator()?;
        Ok(self.store.read().await?.leagues_set_aside().await?)
    }

    /// It leaves every list and career, becomes private, and gives up its name for the league that was meant.
    pub async fn set_aside(&self, caller: &Caller, league: &str) -> Result<()> {
        let access = self.access(caller, league, Right::Administer).await?;
        let (Head { key, name, .. }, mut tx) = (&access.league, self.store.write().await?);
        if tx.setting(Setting::SetAside(*key)).await?.is_some() {
            return Ok(());
        }
        tx.set(Setting::SetAside(*key), Some(name)).await?;
        tx.set_public(*key, false).await?;
        tx.commit().await?;
        let start: String = name.chars().take(KEPT_OF_A_NAME).collect();
        let name = format!("{start} (set aside {})", Local::now().format("%Y-%m-%d %H.%M.%S"));
        match self.run(access.request(None), RenameLeague { name }).await {
            // A damaged league can be put away too, under the name that it has.
            Err(Error::System(fault)) if fault.is_damage() => Ok(()),
            renamed => renamed.map(drop),
        }
    }

    /// It gets its old name again, unless another league has taken that.
    pub async fn bring_back(&self, caller: &Caller, league: &str) -> Result<()> {
        let access = self.access(caller, league, Right::Administer).await?;
        let (setting, mut tx) = (Setting::SetAside(access.league.key), self.store.write().await?);
        let Some(name) = tx.setting(setting).await? else { return Ok(()) };
        let is_free = tx.league(&name).await?.is_none();
        tx.set(setting, None).await?;
        tx.commit().await?;
        if is_free {
            self.run(access.request(None), RenameLeague { name }).await?;
        }
        Ok(())
    }
}
