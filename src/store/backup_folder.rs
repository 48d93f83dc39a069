//! The names of one database's backups in one folder, and the rules for which of them are retained.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, Local, NaiveDate};
use sha2::{Digest, Sha256};

use super::{
    Address, Contents, Store, SystemError, file_paths::wal_of, files::UNFINISHED,
    owner_only_files::close_to_others,
};

const DATABASE_ENDING: &str = "db";
const EXPORT_ENDING: &str = "jsonl";
const DAILY: &str = "-daily-";
const EARLIER: &str = "-earlier-";
/// No backup takes this long, so a scratch folder of this age was left by a program that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// One database's backups in a folder, which other databases and computers may share.
#[derive(Clone)]
pub struct Backups {
    pub folder: PathBuf,
    stem: String,
    /// A tag that distinguishes this database's daily backups from those of another database with the same
    /// name.
    tag: String,
    ending: &'static str,
}

#[derive(Debug, Clone)]
pub struct BackupFile {
    pub path: PathBuf,
    pub name: String,
    pub made: DateTime<Local>,
}

impl Address {
    /// Returns the folder that a SQLite file's backups go in unless another is given. Returns `None` on
    /// Postgres.
    pub fn backups_beside(&self) -> Option<Backups> {
        let Self::File(path) = self else { return None };
        Some(self.backups_in(&path.with_file_name("backups")))
    }

    fn backups_in(&self, folder: &Path) -> Backups {
        let (stem, ending) = match self {
            Self::File(path) => (path.file_stem().unwrap_or_default().to_string_lossy(), DATABASE_ENDING),
            Self::Postgres(_) => ("pinfall".into(), EXPORT_ENDING),
        };
        Backups { folder: folder.into(), stem: stem.into(), tag: String::new(), ending }
    }

    /// Returns whether the database and the folder are on the same disk. Returns `None` if that is unknown, as
    /// on Postgres or for a missing folder.
    pub fn is_on_the_same_disk_as(&self, folder: &Path) -> Option<bool> {
        let Self::File(path) = self else { return None };
        Some(disk_of(path)? == disk_of(folder)?)
    }
}

#[cfg(unix)]
fn disk_of(path: &Path) -> Option<u64> {
    Some(std::os::unix::fs::MetadataExt::dev(&fs::metadata(path).ok()?))
}

/// Returns the drive letter or network share that a path is on.
#[cfg(not(unix))]
fn disk_of(path: &Path) -> Option<std::ffi::OsString> {
    Some(fs::canonicalize(path).ok()?.components().next()?.as_os_str().to_owned())
}

impl Store {
    /// Returns this database's backups in a folder. The tag is calculated rather than stored, so a copy of the
    /// database on a second computer gets a different one.
    pub async fn backups_in(&self, folder: &Path) -> Result<Backups, SystemError> {
        if let Some(beside) = self.address.backups_beside().filter(|it| is_same_place(&it.folder, folder)) {
            return Ok(beside);
        }
        let oldest_league = self.read().await?.leagues().await?.first().map(|head| head.id);
        let place = match &self.address {
            Address::File(path) => {
                fs::canonicalize(path).map_err(SystemError::file(path))?.display().to_string()
            }
            server => server.to_string(),
        };
        let computer = env::var("COMPUTERNAME").ok().or_else(|| fs::read_to_string("/etc/machine-id").ok());
        let source =
            format!("{}\n{place}\n{}", computer.unwrap_or_default(), oldest_league.unwrap_or_default());
        let tag = format!("-{}", hex::encode(&Sha256::digest(source)[..3]));
        Ok(Backups { tag, ..self.address.backups_in(folder) })
    }
}

pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one == other
        || fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

impl BackupFile {
    /// Returns `None` if there is no such file, or the file is empty.
    pub fn at(path: PathBuf) -> Option<Self> {
        let found = fs::metadata(&path).ok().filter(|found| found.is_file() && found.len() > 0)?;
        let name = path.file_name()?.to_str()?.to_owned();
        Some(Self { path, name, made: found.modified().ok()?.into() })
    }

    /// Returns whether the file is an export rather than a SQLite file. Every backup of Postgres is an export.
    pub fn is_an_export(&self) -> bool {
        self.path.extension().is_some_and(|ending| ending == EXPORT_ENDING)
    }

    /// Returns whether a program is using this file as its database. Replacing such a file would lose what is
    /// in its WAL.
    pub fn is_open(&self) -> bool {
        wal_of(&self.path).exists()
    }

    pub async fn contents(&self) -> Result<Contents, SystemError> {
        if self.is_an_export() {
            Contents::of_export(&self.path)
        } else {
            Contents::of_database(&self.path).await
        }
    }
}

impl Backups {
    /// Returns an unused file name that is made from the current time.
    pub fn now(&self, label: &str) -> PathBuf {
        let name = format!("{}{label}-{}", self.stem, Local::now().format("%Y-%m-%d-%H%M%S"));
        self.first_free(|number| if number == 1 { name.clone() } else { format!("{name}-{number}") })
    }

    pub fn daily(&self, day: NaiveDate) -> PathBuf {
        self.folder.join(format!("{}{DAILY}{day}{}.{}", self.stem, self.tag, self.ending))
    }

    /// Returns the name for an earlier backup of that day, which is retained in addition to the day's newest.
    /// `number` counts from 1.
    pub fn earlier_daily(&self, day: NaiveDate, number: usize) -> PathBuf {
        self.folder.join(format!("{}.{}", self.earlier_name(day, number), self.ending))
    }

    /// Returns the first name for an earlier backup of that day that is not yet taken.
    pub fn next_earlier_daily(&self, day: NaiveDate) -> PathBuf {
        self.first_free(|number| self.earlier_name(day, number))
    }

    fn earlier_name(&self, day: NaiveDate, number: usize) -> String {
        format!("{}{DAILY}{day}{}{EARLIER}{number}", self.stem, self.tag)
    }

    fn first_free(&self, name: impl Fn(usize) -> String) -> PathBuf {
        let mut number = 1;
        loop {
            let path = self.folder.join(format!("{}.{}", name(number), self.ending));
            if !path.exists() {
                return path;
            }
            number += 1;
        }
    }

    /// Lists the backups, including those of any other computer whose database has the same name. A folder that
    /// can't be read gives an empty list.
    pub fn list(&self) -> Vec<BackupFile> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let named = paths.filter(|path| path.extension().is_some_and(|ending| ending == self.ending));
        let start = format!("{}-", self.stem);
        named.filter_map(BackupFile::at).filter(|file| file.name.starts_with(&start)).collect()
    }

    /// Returns the file's day if it is one of this database's own daily backups.
    fn day_of(&self, file: &BackupFile) -> Option<NaiveDate> {
        let rest = file.path.file_stem()?.to_str()?.strip_prefix(&self.stem)?.strip_prefix(DAILY)?;
        let (day, rest) = NaiveDate::parse_and_remainder(rest, "%Y-%m-%d").ok()?;
        let rest = rest.strip_prefix(&self.tag)?;
        let is_earlier = rest.strip_prefix(EARLIER).is_some_and(|number| number.parse::<usize>().is_ok());
        if rest.is_empty() || is_earlier { Some(day) } else { None }
    }

    /// Removes this database's daily backups, except those of the newest `days` days that have one. No other
    /// file is removed. Today's backups stay even if the clock was set back.
    pub fn keep_dailies(&self, days: usize, today: NaiveDate) -> Result<(), SystemError> {
        let dailies: Vec<_> =
            self.list().into_iter().filter_map(|file| Some((self.day_of(&file)?, file))).collect();
        let all_days: BTreeSet<NaiveDate> = dailies.iter().map(|&(day, _)| day).collect();
        let kept: BTreeSet<NaiveDate> = all_days.into_iter().rev().take(days).chain([today]).collect();
        for (day, file) in &dailies {
            if !kept.contains(day) && !file.is_open() {
                fs::remove_file(&file.path).map_err(SystemError::file(&file.path))?;
            }
        }
        Ok(())
    }

    /// Makes existing backups private, because earlier releases did not, and removes any unfinished backup that
    /// a killed program left.
    pub fn tidy(&self) {
        self.list().iter().for_each(|file| close_to_others(&file.path));
        for found in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = found.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            if found.file_name().to_string_lossy().starts_with(UNFINISHED) && age > Some(ABANDONED_AFTER) {
                _ = fs::remove_dir_all(found.path());
            }
        }
    }
}
