//! Making a file whole or not at all, and scrubbing erased text out of a SQLite file's bytes.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sqlx::SqlitePool;
use tempfile::TempDir;

use super::{Fault, Store};

/// A file that is being made. It gets its name only once it is whole and on the disk.
pub struct Unfinished {
    /// Beside the file's final place, since a rename can't cross disks.
    scratch: TempDir,
    name: PathBuf,
}

impl Unfinished {
    pub fn new(name: &Path) -> Result<Self, Fault> {
        let folder = folder_of(name);
        fs::create_dir_all(folder).map_err(Fault::file(folder))?;
        let scratch = TempDir::with_prefix_in("pinfall-unfinished-", folder).map_err(Fault::file(folder))?;
        Ok(Self { scratch, name: name.into() })
    }

    /// The same for a database, which would take a WAL that was left under its name for its own.
    pub fn database(name: &Path) -> Result<Self, Fault> {
        match [name.into(), wal_of(name)].into_iter().find(|taken: &PathBuf| taken.symlink_metadata().is_ok())
        {
            Some(taken) => Err(Fault::Taken(taken)),
            None => Self::new(name),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.scratch.path().join("file")
    }

    pub(super) async fn fill_from(&self, database: &SqlitePool) -> Result<(), Fault> {
        // An absolute path is never taken for a `file:` URI.
        let path = std::path::absolute(self.path()).map_err(Fault::file(&self.name))?;
        sqlx::query("VACUUM INTO $1").bind(path.to_string_lossy()).execute(database).await?;
        Ok(())
    }

    /// Never overwrites. The name is claimed and then replaced, because a FAT stick has neither hard links nor a
    /// rename that refuses to replace.
    pub fn finish(self) -> Result<(), Fault> {
        self.rename(|file, name| {
            File::create_new(name)?;
            fs::rename(file, name).inspect_err(|_| _ = fs::remove_file(name))
        })
    }

    pub fn replace(self) -> Result<(), Fault> {
        self.rename(|file, name| fs::rename(file, name))
    }

    fn rename(self, rename: impl FnOnce(&Path, &Path) -> io::Result<()>) -> Result<(), Fault> {
        let renamed = || {
            File::options().write(true).open(self.path())?.sync_all()?;
            rename(&self.path(), &self.name)
        };
        renamed().map_err(Fault::file(&self.name))?;
        // Makes the new name last too. Windows can't open a folder, and has no need to.
        _ = File::open(folder_of(&self.name)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Store {
    /// `secure_delete` misses the stale copies that moving rows between pages leaves, so the whole file is
    /// written afresh. The old pages then last until the WAL has been folded in and emptied.
    pub async fn scrub(&self) -> Result<(), Fault> {
        let Some((writer, _)) = self.sqlite() else { return Ok(()) };
        sqlx::query("VACUUM").execute(writer).await?;
        self.checkpoint().await
    }

    /// Moves everything from the WAL into the file itself.
    pub async fn checkpoint(&self) -> Result<(), Fault> {
        let Some((writer, _)) = self.sqlite() else { return Ok(()) };
        let busy: i64 = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(writer).await?;
        if busy == 0 { Ok(()) } else { Err(Fault::internal("another program is still reading the database")) }
    }
}

pub(super) fn wal_of(database: &Path) -> PathBuf {
    beside(database, "-wal")
}

pub(super) fn wal_index_of(database: &Path) -> PathBuf {
    beside(database, "-shm")
}

fn beside(database: &Path, suffix: &str) -> PathBuf {
    // SQLite keeps them beside the file that a link leads to.
    let mut name = fs::canonicalize(database).unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
