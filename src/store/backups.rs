//! Copies of a SQLite file: their names, and making and checking one.

use std::{
    fs,
    path::{Path, PathBuf},
};

use chrono::{DateTime, Local};

use super::{Address, Fault, Head, Opening, Store, Unfinished};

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
    pub folder: PathBuf,
    stem: String,
}

#[derive(Debug, Clone)]
pub struct BackupFile {
    pub path: PathBuf,
    pub name: String,
    pub made: DateTime<Local>,
}

/// A backup that has just been made and checked.
pub struct Backup {
    pub file: PathBuf,
    pub leagues: Vec<Head>,
    /// The leagues that were damaged already, and are in it as they were.
    pub damage: Vec<Fault>,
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

    /// A folder that can't be read has none.
    pub fn list(&self) -> Vec<BackupFile> {
        let described = |file: fs::DirEntry| {
            let name = file.file_name().into_string().ok()?;
            name.strip_prefix(&self.stem)?.strip_prefix('-')?.strip_suffix(".db")?;
            let made = file
                .metadata()
                .ok()
                .filter(|found| found.is_file() && found.len() > 0)?
                .modified()
                .ok()?
                .into();
            Some(BackupFile { path: file.path(), name, made })
        };
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(described).collect()
    }

    /// Removes the older daily backups, and no other file. Today's stays even if the clock was set back.
    pub fn keep_dailies(&self, how_many: usize) -> Result<(), Fault> {
        let date = |name: &str| {
            let rest = name.strip_prefix(&self.stem)?.strip_prefix("-daily-")?;
            rest.strip_suffix(".db")?.parse::<chrono::NaiveDate>().ok()
        };
        let mut dailies: Vec<_> =
            self.list().into_iter().filter_map(|file| Some((date(&file.name)?, file.path))).collect();
        dailies.sort();
        let old = dailies.iter().rev().skip(how_many).map(|(_, path)| path);
        old.filter(|&path| *path != self.today())
            .try_for_each(|path| fs::remove_file(path).map_err(Fault::file(path)))
    }
}

impl Store {
    /// A copy of one moment, whatever is being written, in which every league's log has been checked.
    pub async fn back_up(&self, name: &Path) -> Result<Backup, Fault> {
        self.check_in_place()?;
        self.copy_to(name, true).await
    }

    /// Only SQLite checks this copy, since its tables are of an older kind.
    pub(super) async fn back_up_before_upgrade(&self) -> Result<(), Fault> {
        let Some(backups) = self.address.backups(None) else { return Ok(()) };
        let copied = self.copy_to(&backups.now("-before-upgrade"), false).await.map(drop);
        copied.map_err(|fault| fault.during("the database must be backed up before it is upgraded, but"))
    }

    async fn copy_to(&self, name: &Path, audit_logs: bool) -> Result<Backup, Fault> {
        let (_, readers) =
            self.sqlite().ok_or_else(|| Fault::internal("only a SQLite file can be copied"))?;
        let file = Unfinished::database(name)?;
        file.fill_from(readers).await?;
        let copy = Self::connect(&Address::File(file.path()), Opening::Untouched)?;
        let checked = copy.check_copy(name, audit_logs).await;
        copy.close().await;
        let backup = checked.map_err(|fault| fault.during("no backup was kept, because"))?;
        file.finish().map(|()| backup)
    }

    /// Faults in the views don't count, since a rebuild mends those.
    async fn check_copy(&self, name: &Path, audit_logs: bool) -> Result<Backup, Fault> {
        let mut tx = self.read().await?;
        tx.check_file().await?;
        let (leagues, mut damage) = (if audit_logs { tx.leagues().await? } else { Vec::new() }, Vec::new());
        for head in &leagues {
            match tx.audit(head, |_| {}).await {
                Err(fault) if fault.is_damage() => damage.push(fault.of_league(&head.name)),
                audited => drop(audited?),
            }
        }
        tx.commit().await.map(|()| Backup { file: name.into(), leagues, damage })
    }
}
