//! The paths of a SQLite file's folder, and of the files that SQLite keeps beside it.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub(super) fn wal_of(database: &Path) -> PathBuf {
    beside(database, "-wal")
}

pub(super) fn wal_index_of(database: &Path) -> PathBuf {
    beside(database, "-shm")
}

fn beside(database: &Path, suffix: &str) -> PathBuf {
    // If the path is a symbolic link, SQLite keeps its extra files beside the link's target.
    let mut name = fs::canonicalize(database).unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
