//! Copies of a SQLite database. Postgres has tools of its own.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    App, Error, Result,
    access::{Caller, Whence},
    folders::chosen_folder,
};
use crate::{
    league::{Action, refuse},
    store::{Backup, BackupFile, Backups, Setting},
};

const DAILY_BACKUPS_KEPT: usize = 30;
pub(super) const UPLOADED: &str = "-uploaded";

/// What this process knows of its backups. None of it is stored, since the disk may be what is failing.
#[derive(Clone, Default)]
pub(super) struct BackupNews(Arc<Mutex<News>>);

#[derive(Default)]
struct News {
    /// From the command line, which has the last word.
    fixed_folder: Option<PathBuf>,
    trouble: Option<BackupTrouble>,
}

/// With the newest attempt.
#[derive(Debug, Clone)]
pub enum BackupTrouble {
    Failed(String),
    /// It was made, but these leagues were damaged already.
    Damaged(Vec<String>),
}

/// The backups that there are.
pub struct Shelf {
    pub folder: PathBuf,
    pub is_folder_fixed: bool,
    /// Newest first, with those beside the database too.
    pub files: Vec<BackupFile>,
}

impl Shelf {
    /// One that was brought from elsewhere says nothing of this database.
    pub fn last_good(&self) -> Option<&BackupFile> {
        self.files.iter().find(|file| !file.name.contains(UPLOADED))
    }
}

impl BackupNews {
    fn lock(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl App {
    pub fn fix_backup_folder(&self, folder: Option<PathBuf>) {
        self.backup_news.lock().fixed_folder = folder;
    }

    pub fn backup_trouble(&self) -> Option<BackupTrouble> {
        self.backup_news.lock().trouble.clone()
    }

    /// Into a new file, or a folder, or else the usual folder.
    pub async fn back_up(&self, place: Option<&Path>) -> Result<Backup> {
        let backups = self.backups(place).await?;
        let is_folder =
            |place: &Path| place.is_dir() || place.to_string_lossy().ends_with(std::path::is_separator);
        let file = place.filter(|place| !is_folder(place)).map_or_else(|| backups.now(""), Path::to_path_buf);
        self.noted(self.store.back_up(&file).await.map_err(Error::from))
    }

    /// Makes today's backup unless it exists, and only then drops the oldest, so call it as often as you
    /// like. Gives the backup if it made one, which it never does on Postgres.
    pub async fn back_up_daily(&self) -> Result<Option<Backup>> {
        if self.store.address.backups(None).is_none() {
            return Ok(None);
        }
        let backups = self.backups(None).await?;
        if backups.list().iter().any(|file| file.path == backups.today()) {
            return Ok(None);
        }
        let made = async {
            let backup = self.store.back_up(&backups.today()).await?;
            // An old one may be the last in which a damaged league is sound.
            if backup.damage.is_empty() {
                backups.keep_dailies(DAILY_BACKUPS_KEPT)?;
            }
            Ok(backup)
        };
        self.noted(made.await).map(Some)
    }

    /// `None` on Postgres.
    pub async fn shelf(&self) -> Result<Option<Shelf>> {
        let Some(beside) = self.store.address.backups(None) else { return Ok(None) };
        let usual = self.backups(None).await?;
        let mut files = usual.list();
        let others =
            beside.list().into_iter().filter(|other| files.iter().all(|file| file.name != other.name));
        files.extend(others.collect::<Vec<_>>());
        files.sort_by_key(|file| std::cmp::Reverse(file.made));
        let is_folder_fixed = self.backup_news.lock().fixed_folder.is_some();
        Ok(Some(Shelf { folder: usual.folder, is_folder_fixed, files }))
    }

    /// It is remembered only once a backup has been made there. An empty name means the folder beside the database.
    pub async fn choose_backup_folder(
        &self,
        caller: &Caller,
        whence: Whence,
        folder: &str,
    ) -> Result<Backup> {
        let folder = chosen_folder(caller, whence, folder)?;
        if self.backup_news.lock().fixed_folder.is_some() {
            refuse!(
                InvalidValue,
                "pinfall was started with a folder for backups",
                "start it without one first"
            );
        }
        let made = self.store.back_up(&self.backups_in(folder.map(Path::new))?.now("")).await;
        let backup = made.map_err(super::folders::unusable)?;
        let mut tx = self.store.write().await?;
        tx.set(Setting::BackupFolder, folder).await?;
        tx.commit().await?;
        self.noted(Ok(backup))
    }

    pub(super) async fn backups(&self, folder: Option<&Path>) -> Result<Backups> {
        let given = folder.map(Path::to_path_buf).or_else(|| self.backup_news.lock().fixed_folder.clone());
        let chosen = async || self.store.glance().await?.setting(Setting::BackupFolder).await;
        let backups = self.backups_in(given.as_deref())?;
        if given.is_some() { Ok(backups) } else { self.backups_in(chosen().await?.as_ref().map(Path::new)) }
    }

    /// `None` is the folder beside the database.
    pub(super) fn backups_in(&self, folder: Option<&Path>) -> Result<Backups> {
        match self.store.address.backups(folder) {
            Some(backups) => Ok(backups),
            None => refuse!(
                InvalidValue,
                "this database is on Postgres, which has backups of its own",
                "use its pg_dump",
                Action::Export
            ),
        }
    }

    fn noted(&self, attempt: Result<Backup>) -> Result<Backup> {
        self.backup_news.lock().trouble = match &attempt {
            Ok(backup) if backup.damage.is_empty() => None,
            Ok(backup) => {
                Some(BackupTrouble::Damaged(backup.damage.iter().map(ToString::to_string).collect()))
            }
            Err(error) => Some(BackupTrouble::Failed(error.to_string())),
        };
        attempt
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::app::{Address, Opening};

    #[tokio::test]
    async fn daily_backups_rotate_and_leave_other_files_alone() {
        let folder = tempfile::tempdir().unwrap();
        let app = App::open(&Address::File(folder.path().join("club.db")), Opening::OrCreate).await.unwrap();
        let backups = folder.path().join("backups");
        let others = ["club-2001-01-01-120000.db", "club-daily-notes.db", "youth-daily-2001-01-01.db"];
        let dailies: Vec<_> = (1..=31).map(|day| format!("club-daily-2001-01-{day:02}.db")).collect();
        fs::create_dir(&backups).unwrap();
        for name in dailies.iter().map(String::as_str).chain(others) {
            fs::write(backups.join(name), "old").unwrap();
        }

        let made = app.back_up_daily().await.unwrap().unwrap().file;

        assert!(made.starts_with(&backups) && fs::read(&made).unwrap().starts_with(b"SQLite format 3"));
        let gone: Vec<_> = dailies.iter().filter(|name| !backups.join(name).exists()).collect();
        assert_eq!(gone, ["club-daily-2001-01-01.db", "club-daily-2001-01-02.db"]);
        assert!(others.iter().all(|name| backups.join(name).exists()));
        assert!(app.back_up_daily().await.unwrap().is_none());
    }
}
