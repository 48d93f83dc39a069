//! Keeping an open SQLite file whole, and saving what it holds if it is taken away.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Once},
    time::Duration,
};

use sqlx::AssertSqlSafe;
use tokio::sync::SetOnce;

use super::{
    Address, Store, SystemError, Unfinished,
    file_watch::{Displacement, Witness, stamp},
    private::create_private_folder,
    writer,
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

const BEING_SAVED: &str = "What was recorded before is being saved";
const BEYOND_SAVING: &str = "What it held is now only in your backups";

pub(super) struct Custody {
    witness: Witness,
    rescue: Once,
    /// What became of the records, in words.
    rescued: SetOnce<String>,
}

impl Custody {
    pub fn of(path: &Path) -> Arc<Self> {
        Arc::new(Self { witness: Witness::of(path), rescue: Once::new(), rescued: SetOnce::new() })
    }
}

impl Store {
    /// Fails for good once the file is no longer the one that was opened. The first failure starts the rescue.
    pub(super) fn check_in_place(&self) -> Result<(), SystemError> {
        let Some(custody) = &self.custody else { return Ok(()) };
        let Some(how) = custody.witness.displacement() else { return Ok(()) };
        custody.rescue.call_once(|| drop(tokio::spawn(self.clone().rescue(custody.clone(), how))));
        let (what, outlook) = match how {
            Displacement::Moved => ("moved, renamed or deleted", BEING_SAVED),
            Displacement::Replaced => ("replaced", BEING_SAVED),
            Displacement::Overwritten => ("replaced", BEYOND_SAVING),
        };
        let saved = custody.rescued.get().map_or(outlook, String::as_str);
        Err(SystemError::Displaced { file: name_of(&custody.witness.path), what, saved: saved.into() })
    }

    /// Gives whether there was one.
    pub(super) async fn finish_rescue(&self) -> bool {
        let Some(custody) = self.custody.as_ref().filter(|_| self.check_in_place().is_err()) else {
            return false;
        };
        custody.rescued.wait().await;
        true
    }

    /// For a program that stays open. It folds the WAL in whenever writing pauses, so that a copy of the one
    /// file is whole. It ends only if the file is taken away, and gives that fault.
    pub async fn look_after(&self) -> Option<SystemError> {
        let witness = &self.custody.as_ref()?.witness;
        // A rescue needs this connection, which can't be opened once the file has gone.
        _ = sqlx::query("SELECT count(*) FROM leagues").execute(self.sqlite()?.0).await;
        witness.look_closely();
        let mut before = None;
        while !self.finish_rescue().await {
            let now = stamp(&witness.wal).filter(|&(length, _)| length > 0);
            if now.is_some() && now == before {
                _ = self.checkpoint_if_free().await;
                // An overwriting shows only against a look that found the file at rest.
                _ = self.check_in_place();
            }
            before = now;
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
        self.check_in_place().err()
    }

    /// It waits for no reader, since every writer would wait with it.
    async fn checkpoint_if_free(&self) -> sqlx::Result<()> {
        let Some(mut writer) = self.sqlite().and_then(|(writer, _)| writer.try_acquire()) else {
            return Ok(());
        };
        let tried = sqlx::raw_sql("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)")
            .execute(&mut *writer)
            .await;
        let patient_again = format!("PRAGMA busy_timeout = {}", writer::PATIENCE.as_millis());
        sqlx::query(AssertSqlSafe(patient_again)).execute(&mut *writer).await.and(tried).map(drop)
    }

    async fn rescue(self, custody: Arc<Custody>, how: Displacement) {
        let saved = match how {
            Displacement::Moved | Displacement::Replaced => {
                match self.save_open_file(&custody.witness).await {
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
                self.abandon(&custody.witness);
                BEYOND_SAVING.into()
            }
        };
        _ = custody.rescued.set(saved);
    }

    /// The write connection still has the old file, wherever that now is. Folding the WAL into it makes it whole,
    /// and leaves nothing to spoil a file that has taken its name.
    async fn save_open_file(&self, witness: &Witness) -> Result<PathBuf, SystemError> {
        let not_a_file = || SystemError::internal("only a SQLite file can be saved");
        let (writer, readers) = self.sqlite().ok_or_else(not_a_file)?;
        readers.close().await;
        let saved = async {
            let folded = self.checkpoint().await;
            let backups = Address::File(witness.path.clone()).backups_beside().ok_or_else(not_a_file)?;
            create_private_folder(&backups.folder)?;
            let name = backups.now("-rescued");
            let copy = Unfinished::database(&name)?;
            copy.fill_from(writer).await?;
            copy.finish()?;
            if folded.is_err() {
                set_wal_aside(witness);
            }
            Ok(name)
        }
        .await;
        writer.close().await;
        saved
    }

    /// Closing the last connection would fold the old WAL into the new contents, so they stay open, and unused.
    fn abandon(&self, witness: &Witness) {
        std::mem::forget(self.pools.clone());
        set_wal_aside(witness);
    }
}

/// So that the next program to open a file of this name begins afresh.
fn set_wal_aside(witness: &Witness) {
    if stamp(&witness.wal).is_some_and(|(length, _)| length > 0) {
        _ = fs::rename(&witness.wal, witness.wal.with_added_extension("astray"));
    }
    _ = fs::remove_file(&witness.wal);
    _ = fs::remove_file(&witness.wal_index);
}

/// Pages show it to anyone, so the folder is left out.
fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}
