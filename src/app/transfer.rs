//! Moving leagues between databases, of either engine.

use std::{
    io::{BufRead, BufReader, BufWriter, Read, Write},
    path::Path,
};

use super::{
    Address, App, Error, Opening, OutputFile, Result, SystemError, Target, Unfinished, ask_before_replacing,
    history::rebuild_gists, run_blocking,
};
use crate::{
    league::{Input, refuse},
    store::{Contents, ExportReader, Head, Stopped, create_private_folder, folder_of},
};

const BUFFER_BYTES: usize = 256 * 1024;

impl App {
    /// How every export begins.
    pub const EXPORT_START: &[u8] = br#"{"pinfall":"#;

    /// Writes the named league, or else all of them, as they are at one moment. `out` may block.
    pub async fn export(&self, target: &Target, out: &mut (dyn Write + Send)) -> Result<Vec<Head>> {
        let mut tx = self.store.read().await?;
        let leagues = target.every(&mut tx).await?;
        if leagues.is_empty() {
            refuse!(UnknownLeague, "there is no league to export", Input::Db.give("another database"));
        }
        let progress =
            self.counting(leagues.iter().map(|head| head.position.0 as usize).fold(0, usize::saturating_add));
        tx.export(&leagues, &mut BufWriter::with_capacity(BUFFER_BYTES, out), progress).await?;
        Ok(leagues)
    }

    /// The same into a file. Unless that is confirmed, it replaces no export that has something which the new one lacks.
    pub async fn export_to(&self, target: &Target, name: &Path, is_confirmed: bool) -> Result<Vec<Head>> {
        let mut file = OutputFile::for_export(name)?;
        let leagues = self.export(target, &mut file).await?;
        if let Some(old) = file.existing().filter(|_| !is_confirmed)
            && let Some(why) = self.lost_from(old, &leagues).await?
        {
            return Err(ask_before_replacing(name, why).into());
        }
        file.replace()?;
        Ok(leagues)
    }

    /// What an old export has that one of these leagues would not, in words.
    async fn lost_from(&self, old: &Path, leagues: &[Head]) -> Result<Option<String>> {
        let Ok(old) = Contents::of_export(old) else {
            return Ok(Some("can't be read to its end, so it may have more than this export".into()));
        };
        if let Some(other) = old.leagues.iter().find(|old| leagues.iter().all(|new| new.id != old.id)) {
            return Ok(Some(format!("has the league {}, which this export leaves out", other.name)));
        }
        let ahead = self.first_not_held(&old.leagues).await?;
        Ok(ahead.map(|league| format!("has entries of {} that this database lacks", league.name)))
    }

    /// Adds all of an export's leagues, or only the named one, or nothing. `name` is what messages call the
    /// input. Other writes may wait while it is read, so an upload should have arrived whole by now.
    pub async fn restore(
        &self,
        target: Target,
        name: String,
        input: impl Read + Send + 'static,
    ) -> Result<Vec<Head>> {
        let store = self.store.clone();
        // In a task of its own, like any other write.
        let task = tokio::spawn(run_blocking(async move {
            store.prepare().await?;
            let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
            // A pipe may be slow to begin, and nothing is locked until it has. A failure comes again at the next read.
            _ = input.fill_buf();
            let mut tx = store.write().await?;
            let leagues =
                tx.restore(&mut ExportReader::new(&name, &mut input), target.league.as_deref()).await?;
            for head in &leagues {
                rebuild_gists(&mut tx, head).await?;
            }
            match target.league {
                Some(league) if leagues.is_empty() => {
                    refuse!(UnknownLeague, "{name} has no league named \"{league}\"")
                }
                None if leagues.is_empty() => refuse!(UnknownLeague, "{name} has no league in it"),
                _ => tx.commit().await?,
            }
            Ok(leagues)
        }));
        task.await.map_err(SystemError::internal)?
    }

    /// The same into a SQLite file that doesn't exist, and that still won't if the export is refused.
    pub async fn restore_as_new(
        database: &Path,
        target: Target,
        name: String,
        input: impl Read + Send + 'static,
    ) -> Result<Vec<Head>> {
        create_private_folder(folder_of(database))?;
        let unfinished = Unfinished::database(database)?;
        let app = Self::open(&Address::File(unfinished.path()), Opening::OrCreate).await?;
        let restored = async {
            let leagues = app.restore(target, name, input).await?;
            // Closing does this too, but says nothing if the disk is full.
            app.store.checkpoint().await?;
            Ok::<_, Error>(leagues)
        }
        .await;
        app.close().await;
        let leagues = restored?;
        unfinished.finish()?;
        Ok(leagues)
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::Refused(refusal) => refusal.into(),
            Stopped::SystemError(fault) => fault.into(),
        }
    }
}
