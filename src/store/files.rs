//! Creates files atomically, and names the files that SQLite keeps beside a database.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sqlx::SqlitePool;
use tempfile::TempDir;

use super::{
    Store, SystemError,
    file_paths::{folder_of, wal_of},
    owner_only_files::{create_private_file, scratch_folder_in},
};

/// The prefix of every scratch folder's name.
pub(super) const UNFINISHED: &str = "pinfall-unfinished-";

/// A file that is being written. It gets its final name only once it is complete and synced to disk.
pub struct Unfinished {
    /// The scratch folder, which is beside the file's final path because a rename can't cross disks.
    scratch: TempDir,
    name: PathBuf,
}

impl Unfinished {
    /// Starts a file in a folder that must already exist. A missing folder may be on a USB stick that was
    /// pulled out, so it is never created here.
    pub fn new(name: &Path) -> Result<Self, SystemError> {
        Ok(Self { scratch: scratch_folder_in(folder_of(name))?, name: name.into() })
    }

    /// Starts a file that only its owner can read, from its first byte on.
    pub fn private(name: &Path) -> Result<Self, SystemError> {
        let file = Self::new(name)?;
        create_private_file(&file.path()).map_err(SystemError::file(name))?;
        Ok(file)
    }

    /// Starts a private file for a database. Refuses if the name is taken, or if a WAL was left under that
    /// name, because SQLite would treat that WAL as the new database's own.
    pub fn database(name: &Path) -> Result<Self, SystemError> {
        match [name.into(), wal_of(name)].into_iter().find(|taken: &PathBuf| taken.symlink_metadata().is_ok())
        {
            Some(taken) => Err(SystemError::Taken(taken)),
            None => Self::private(name),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.scratch.path().join("file")
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Opens the file for writing from the start.
    pub fn create(&self) -> Result<File, SystemError> {
        File::create(self.path()).map_err(SystemError::file(&self.name))
    }

    pub(super) async fn fill_from(&self, database: &SqlitePool) -> Result<(), SystemError> {
        // SQLite never mistakes an absolute path for a `file:` URI.
        let path = std::path::absolute(self.path()).map_err(SystemError::file(&self.name))?;
        sqlx::query("VACUUM INTO $1").bind(path.to_string_lossy()).execute(database).await?;
        Ok(())
    }

    /// Gives the file its final name, and never overwrites. The name is first claimed with an empty file and
    /// then replaced, because a FAT-formatted stick has neither hard links nor a rename that refuses to
    /// replace.
    pub fn finish(self) -> Result<(), SystemError> {
        self.rename(|file, name| {
            File::create_new(name)?;
            fs::rename(file, name).inspect_err(|_| _ = fs::remove_file(name))
        })
    }

    pub fn replace(self) -> Result<(), SystemError> {
        self.rename(|file, name| fs::rename(file, name))
    }

    fn rename(self, rename: impl FnOnce(&Path, &Path) -> io::Result<()>) -> Result<(), SystemError> {
        let renamed = || {
            File::options().write(true).open(self.path())?.sync_all()?;
            rename(&self.path(), &self.name)
        };
        renamed().map_err(SystemError::file(&self.name))?;
        // Syncing the folder makes the new name durable too. Windows can't open a folder, and doesn't need to.
        _ = File::open(folder_of(&self.name)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Store {
    /// Moves everything from the WAL into the database file.
    pub async fn checkpoint(&self) -> Result<(), SystemError> {
        let Some((writer, _)) = self.sqlite() else { return Ok(()) };
        let busy: i64 = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(writer).await?;
        if busy == 0 {
            Ok(())
        } else {
            Err(SystemError::internal("another program is still reading the database"))
        }
    }
}
