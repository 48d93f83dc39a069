//! What only a SQLite file needs: backups, and scrubbing erased text out of its bytes.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use chrono::Local;
use tempfile::{TempDir, TempPath};

use super::{Address, Fault, Opening, Store};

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

    /// Never overwrites.
    pub fn finish(self) -> Result<(), Fault> {
        self.rename(|file, name| file.persist_noclobber(name))
    }

    pub fn replace(self) -> Result<(), Fault> {
        self.rename(|file, name| file.persist(name))
    }

    fn rename(
        self,
        rename: impl FnOnce(TempPath, &Path) -> Result<(), tempfile::PathPersistError>,
    ) -> Result<(), Fault> {
        let renamed = || {
            File::options().write(true).open(self.path())?.sync_all()?;
            Ok(rename(TempPath::try_from_path(self.path())?, &self.name)?)
        };
        renamed().map_err(Fault::file(&self.name))?;
        // Makes the new name last too. Windows can't open a folder, and has no need to.
        _ = File::open(folder_of(&self.name)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Address {
    /// Where backups go unless another place is given. `None` on Postgres.
    pub fn backups(&self, folder: Option<&Path>) -> Option<Backups> {
        let Self::File(path) = self else { return None };
        let folder = folder.map_or_else(|| path.with_file_name("backups"), Path::to_path_buf);
        Some(Backups { folder, stem: path.file_stem()?.to_string_lossy().into_owned() })
    }
}

/// One database's backups in a folder, which others may share.
pub struct Backups {
    folder: PathBuf,
    stem: String,
}

impl Backups {
    /// A name that is not yet taken, from the time.
    pub fn now(&self, label: &str) -> PathBuf {
        let name = format!("{}{label}-{}", self.stem, Local::now().format("%Y-%m-%d-%H%M%S"));
        let (mut path, mut number) = (self.folder.join(format!("{name}.db")), 1);
        while path.exists() {
            number += 1;
            path.set_file_name(format!("{name}-{number}.db"));
        }
        path
    }

    pub fn today(&self) -> PathBuf {
        self.folder.join(format!("{}-daily-{}.db", self.stem, Local::now().date_naive()))
    }

    /// Removes the older daily backups, and no other file. Today's stays even if the clock was set back.
    pub fn keep_dailies(&self, how_many: usize) -> Result<(), Fault> {
        let date = |path: &Path| {
            let rest = path.file_name()?.to_str()?.strip_prefix(&self.stem)?.strip_prefix("-daily-")?;
            rest.strip_suffix(".db")?.parse::<chrono::NaiveDate>().ok()
        };
        let files = fs::read_dir(&self.folder).map_err(Fault::file(&self.folder))?.flatten();
        let mut dailies: Vec<_> = files.filter_map(|file| Some((date(&file.path())?, file.path()))).collect();
        dailies.sort();
        let old = dailies.iter().rev().skip(how_many).map(|(_, path)| path);
        old.filter(|&path| *path != self.today())
            .try_for_each(|path| fs::remove_file(path).map_err(Fault::file(path)))
    }
}

impl Store {
    /// A copy of one moment, whatever is being written, in which every league's log is sound.
    pub async fn back_up(&self, name: &Path) -> Result<(), Fault> {
        self.copy_to(name, true).await
    }

    /// Only SQLite checks this copy: its tables are of an older kind, and a damaged league must not keep
    /// the others from opening.
    pub(super) async fn back_up_before_upgrade(&self) -> Result<(), Fault> {
        let Some(backups) = self.address.backups(None) else { return Ok(()) };
        let copied = self.copy_to(&backups.now("-before-upgrade"), false).await;
        copied.map_err(|fault| fault.during("the database must be backed up before it is upgraded, but"))
    }

    async fn copy_to(&self, name: &Path, audit_logs: bool) -> Result<(), Fault> {
        let (_, readers) =
            self.sqlite().ok_or_else(|| Fault::internal("only a SQLite file can be copied"))?;
        let file = Unfinished::database(name)?;
        // An absolute path is never taken for a `file:` URI.
        let path = std::path::absolute(file.path()).map_err(Fault::file(name))?;
        sqlx::query("VACUUM INTO $1").bind(path.to_string_lossy()).execute(readers).await?;
        let copy = Self::connect(&Address::File(path), Opening::Untouched)?;
        let checked = copy.check_copy(audit_logs).await;
        copy.close().await;
        checked.map_err(|fault| fault.during("no backup was kept, because"))?;
        file.finish()
    }

    /// Faults in the views don't count, since a rebuild mends those.
    async fn check_copy(&self, audit_logs: bool) -> Result<(), Fault> {
        let mut tx = self.read().await?;
        tx.check_file().await?;
        if audit_logs {
            for head in tx.leagues().await? {
                tx.audit(&head, |_| {}).await.map_err(|fault| fault.of_league(&head.name))?;
            }
        }
        tx.commit().await
    }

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
    // SQLite keeps it beside the file that a link leads to.
    let mut name = fs::canonicalize(database).unwrap_or_else(|_| database.into()).into_os_string();
    name.push("-wal");
    name.into()
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
