//! Copies of a SQLite database. Postgres has tools of its own.

use std::path::{Path, PathBuf};

use super::{App, Result};
use crate::league::{Action, refuse};

const DAILY_BACKUPS_KEPT: usize = 30;

impl App {
    /// Into a new file, or a folder, or else the folder beside the database. Gives the file's name.
    pub async fn back_up(&self, place: Option<&Path>) -> Result<PathBuf> {
        let Some(backups) = self.store.address.backups(place) else {
            refuse!(
                InvalidValue,
                "this database is on Postgres, which has backups of its own",
                "use its pg_dump",
                Action::Export
            );
        };
        let is_folder =
            |place: &Path| place.is_dir() || place.to_string_lossy().ends_with(std::path::is_separator);
        let file = place.filter(|place| !is_folder(place)).map_or_else(|| backups.now(""), Path::to_path_buf);
        self.store.back_up(&file).await?;
        Ok(file)
    }

    /// Makes today's backup unless it exists, and only then drops the oldest, so call it as often as you
    /// like. Gives the file if it made one, which it never does on Postgres.
    pub async fn back_up_daily(&self, folder: Option<&Path>) -> Result<Option<PathBuf>> {
        let Some(backups) = self.store.address.backups(folder) else { return Ok(None) };
        let today = backups.today();
        if today.exists() {
            return Ok(None);
        }
        self.store.back_up(&today).await?;
        backups.keep_dailies(DAILY_BACKUPS_KEPT)?;
        Ok(Some(today))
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
            fs::write(backups.join(name), "").unwrap();
        }

        let made = app.back_up_daily(None).await.unwrap().unwrap();

        assert!(made.starts_with(&backups) && fs::read(&made).unwrap().starts_with(b"SQLite format 3"));
        let gone: Vec<_> = dailies.iter().filter(|name| !backups.join(name).exists()).collect();
        assert_eq!(gone, ["club-daily-2001-01-01.db", "club-daily-2001-01-02.db"]);
        assert!(others.iter().all(|name| backups.join(name).exists()));
        assert_eq!(app.back_up_daily(None).await.unwrap(), None);
    }
}
