//! Noticing that an open SQLite file has been moved, deleted or replaced.
//!
//! SQLite goes on writing to a WAL under the old name, where no one will look for it, or where it would be
//! folded into a stranger's file. Windows lets none of this happen to an open file.

use std::{
    fs::{self, File},
    io::{Read, Seek},
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock, PoisonError},
    time::SystemTime,
};

use super::files::wal_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Displacement {
    Moved,
    /// Another file has its name.
    Replaced,
    /// Another file was copied into it, so its own pages are gone.
    Overwritten,
}

pub(super) struct Witness {
    pub path: PathBuf,
    pub wal: PathBuf,
    identity: Option<(u64, u64)>,
    last_look: Mutex<LastLook>,
    /// Kept for good, since the file may be put back while a WAL is astray.
    found: OnceLock<Displacement>,
}

#[derive(Default)]
struct LastLook {
    /// The WAL's stamp and then the file's, from a moment when the WAL was empty.
    at_rest: Option<(Stamp, Stamp)>,
    /// Never closed before the store is: that would release SQLite's locks on the file.
    file: Option<File>,
}

/// A file's length, and when it was last written.
pub(super) type Stamp = (u64, SystemTime);

impl Witness {
    pub fn of(path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let identity = fs::metadata(&path).ok().as_ref().and_then(identity);
        Self { wal: wal_of(&path), path, identity, last_look: Mutex::default(), found: OnceLock::new() }
    }

    /// From now on it looks inside the file too. Only one store in a process may do so.
    pub fn look_closely(&self) {
        let mut look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        if self.identity.is_some() && look.file.is_none() {
            look.file = File::open(&self.path).ok();
        }
    }

    pub fn displacement(&self) -> Option<Displacement> {
        self.found.get().copied().or_else(|| self.look().map(|found| *self.found.get_or_init(|| found)))
    }

    fn look(&self) -> Option<Displacement> {
        self.identity?;
        let mut look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        let wal_before = look.file.as_ref().and_then(|_| stamp(&self.wal));
        let Ok(found) = fs::metadata(&self.path) else { return Some(Displacement::Moved) };
        if identity(&found) != self.identity {
            return Some(Displacement::Replaced);
        }
        let (is_in_wal_mode, now) =
            (is_in_wal_mode(look.file.as_ref()?), (found.len(), found.modified().ok()?));
        // Only a checkpoint writes to the file, and there is none to do while the WAL stays empty.
        let changed_at_rest =
            look.at_rest.is_some_and(|(wal, file)| file != now && stamp(&self.wal) == Some(wal));
        look.at_rest = wal_before.filter(|&(length, _)| length == 0).map(|wal| (wal, now));
        (changed_at_rest || !is_in_wal_mode).then_some(Displacement::Overwritten)
    }
}

pub(super) fn stamp(file: &Path) -> Option<Stamp> {
    fs::metadata(file).and_then(|found| Ok((found.len(), found.modified()?))).ok()
}

/// A backup is not, and byte 18 of the header tells.
fn is_in_wal_mode(mut file: &File) -> bool {
    let mut header = [0; 19];
    file.rewind().and_then(|()| file.read_exact(&mut header)).is_ok() && header[18] == 2
}

#[cfg(unix)]
fn identity(found: &fs::Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((found.dev(), found.ino()))
}

#[cfg(not(unix))]
fn identity(_: &fs::Metadata) -> Option<(u64, u64)> {
    None
}
