//! Keeps an open SQLite file complete in itself, and saves its contents if the file is moved, deleted or
//! replaced.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use sqlx::AssertSqlSafe;

use super::{
    Address, Store, SystemError, Unfinished,
    file_watch::{Displacement, FileRescue, FileWatch, stamp},
    owner_only_files::create_private_folder,
    patience::WRITE_PATIENCE,
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

const BEING_SAVED: &str = "What was recorded before is being saved";
const BEYOND_SAVING: &str = "What it held is now only in your backups";

impl Store {
    /// Fails permanently once the file is no longer the one that was opened. The first failure starts the
    /// rescue.
    pub(super) fn check_in_place(&self) -> Result<(), SystemError> {
        let Some(file_rescue) = &self.file_rescue else { return Ok(()) };
        let Some(how) = file_rescue.file_watch.displacement() else { return Ok(()) };
        file_rescue.rescue.call_once(|| drop(tokio::spawn(self.clone().rescue(file_rescue.clone(), how))));
        let (what, outlook) = match how {
            Displacement::Moved => ("moved, renamed or deleted", BEING_SAVED),
            Displacement::Replaced => ("replaced", BEING_SAVED),
            Displacement::Overwritten => ("replaced", BEYOND_SAVING),
        };
        let saved = file_rescue.rescued.get().map_or(outlook, String::as_str);
        Err(SystemError::Displaced { file: name_of(&file_rescue.file_watch.path), what, saved: saved.into() })
    }

    /// Waits for any rescue to finish, and returns whether there was one.
    pub(super) async fn finish_rescue(&self) -> bool {
        let Some(file_rescue) = &self.file_rescue else { return false };
        if self.check_in_place().is_ok() {
            return false;
        }
        file_rescue.rescued.wait().await;
        true
    }

    /// Watches the file, for a long-running program. It checkpoints the WAL whenever writing pauses, so that a
    /// copy of the database file alone is complete. It ends only if the file is taken away, and returns that
    /// error.
    pub async fn look_after(&self) -> Option<SystemError> {
        let file_watch = &self.file_rescue.as_ref()?.file_watch;
        // Open the write connection in advance. A rescue needs it, and it can't be opened once the file has
        // gone.
        _ = sqlx::query("SELECT count(*) FROM leagues").execute(self.sqlite()?.0).await;
        file_watch.look_closely();
        let mut before = None;
        while !self.finish_rescue().await {
            let now = stamp(&file_watch.wal).filter(|&(length, _)| length > 0);
            if now.is_some() && now == before {
                _ = self.checkpoint_if_free().await;
                // An overwrite can be detected only by comparison with a check that found the WAL empty, so
                // check right after the checkpoint.
                _ = self.check_in_place();
            }
            before = now;
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
        self.check_in_place().err()
    }

    /// Checkpoints the WAL if the write connection is free. It waits for no reader, because every writer would
    /// have to wait with it.
    async fn checkpoint_if_free(&self) -> sqlx::Result<()> {
        let Some(mut writer) = self.sqlite().and_then(|(writer, _)| writer.try_acquire()) else {
            return Ok(());
        };
        let tried = sqlx::raw_sql("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)")
            .execute(&mut *writer)
            .await;
        let patient_again = format!("PRAGMA busy_timeout = {}", WRITE_PATIENCE.as_millis());
        sqlx::query(AssertSqlSafe(patient_again)).execute(&mut *writer).await.and(tried).map(drop)
    }

    async fn rescue(self, file_rescue: Arc<FileRescue>, how: Displacement) {
        let saved = match how {
            Displacement::Moved | Displacement::Replaced => {
                match self.save_open_file(&file_rescue.file_watch).await {
                    Ok(copy) => format!(
                        "Everything recorded before is saved as {}, in its folder of backups",
                        name_of(&copy)
                    ),
                    Err(fault) => {
                        tracing::error!(%fault, "no copy could be saved");
                        "No copy of what was recorded before could be saved, so use the file itself or a backup".into()
                    }
                }
            }
            Displacement::Overwritten => {
                self.abandon(&file_rescue.file_watch);
                BEYOND_SAVING.into()
            }
        };
        _ = file_rescue.rescued.set(saved);
    }

    /// Saves a copy through the write connection, which still has the old file open, wherever that file has
    /// gone. Checkpointing makes the old file complete, and leaves no WAL to corrupt a file that has taken its
    /// name.
    async fn save_open_file(&self, file_watch: &FileWatch) -> Result<PathBuf, SystemError> {
        let not_a_file = || SystemError::internal("only a SQLite file can be saved");
        let (writer, readers) = self.sqlite().ok_or_else(not_a_file)?;
        readers.close().await;
        let saved = async {
            let folded = self.checkpoint().await;
            let backups = Address::File(file_watch.path.clone()).backups_beside().ok_or_else(not_a_file)?;
            create_private_folder(&backups.folder)?;
            let name = backups.now("-rescued");
            let copy = Unfinished::database(&name)?;
            copy.fill_from(writer).await?;
            copy.finish()?;
            if folded.is_err() {
                set_wal_aside(file_watch);
            }
            Ok(name)
        }
        .await;
        writer.close().await;
        saved
    }

    /// Leaves the connections open and unused, because closing the last one would checkpoint the old WAL into
    /// the file's new contents.
    fn abandon(&self, file_watch: &FileWatch) {
        std::mem::forget(self.pools.clone());
        set_wal_aside(file_watch);
    }
}

/// Moves the WAL out of the way, so that the next program to open a file of this name starts afresh.
fn set_wal_aside(file_watch: &FileWatch) {
    if stamp(&file_watch.wal).is_some_and(|(length, _)| length > 0) {
        _ = fs::rename(&file_watch.wal, file_watch.wal.with_added_extension("astray"));
    }
    _ = fs::remove_file(&file_watch.wal);
    _ = fs::remove_file(&file_watch.wal_index);
}

/// Returns the file's name without its folder, because pages show the name to anyone.
fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}
