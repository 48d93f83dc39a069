//! Detects that an open SQLite file has been moved, deleted or replaced.
//!
//! SQLite would go on writing to a WAL under the old name, where no one would look for it, or where it would be
//! checkpointed into a different database. Windows doesn't let any of this happen to an open file.

use std::{
    fs::{self, File},
    io::{Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, Once, OnceLock, PoisonError},
    time::SystemTime,
};

use tokio::sync::SetOnce;

use super::file_paths::{wal_index_of, wal_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Displacement {
    Moved,
    /// Another file has taken the database file's name.
    Replaced,
    /// Another file was copied over the database file's contents, so its own pages are gone.
    Overwritten,
}

pub(super) struct FileWatch {
    pub path: PathBuf,
    pub wal: PathBuf,
    pub wal_index: PathBuf,
    identity: Option<(u64, u64)>,
    last_look: Mutex<LastLook>,
    /// The displacement, once one is found. It is never cleared, because the file may be put back while its WAL
    /// is elsewhere.
    found: OnceLock<Displacement>,
}

#[derive(Default)]
struct LastLook {
    /// The idle period (`Rest`) that the database was in at the last check, and the file's stamp at that time.
    at_rest: Option<(Rest, Stamp)>,
    /// Neither this file nor `wal_index` is closed before the store is, because that would release SQLite's
    /// locks on it.
    file: Option<File>,
    wal_index: Option<File>,
}

/// An idle period, during which the WAL is empty. It is identified by the header of the WAL's index, which
/// counts every commit. The WAL's own stamp would not work, because on a busy disk its modification time
/// changes well after its length shows that it was emptied.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rest([u8; 48]);

impl LastLook {
    /// Returns the current idle period, if the WAL is empty. Bytes 16 to 19 of the index's header count the
    /// WAL's frames: <https://sqlite.org/walformat.html>.
    fn rest(&self) -> Option<Rest> {
        first_bytes(self.wal_index.as_ref()?).filter(|header| header[16..20] == [0; 4]).map(Rest)
    }
}

/// A file's length, and when it was last written.
pub(super) type Stamp = (u64, SystemTime);

impl FileWatch {
    pub fn of(path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self {
            wal: wal_of(&path),
            wal_index: wal_index_of(&path),
            identity: identity_at(&path),
            path,
            last_look: Mutex::default(),
            found: OnceLock::new(),
        }
    }

    /// Makes later checks read the file's contents too. Only one store in a process may do this.
    pub fn look_closely(&self) {
        let mut look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        if self.identity.is_some() && look.file.is_none() {
            look.file = File::open(&self.path).ok();
            look.wal_index = File::open(&self.wal_index).ok();
        }
    }

    pub fn displacement(&self) -> Option<Displacement> {
        self.found.get().copied().or_else(|| self.look().map(|found| *self.found.get_or_init(|| found)))
    }

    fn look(&self) -> Option<Displacement> {
        self.identity?;
        let mut look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        let rest_before = look.rest();
        let Ok(found) = fs::metadata(&self.path) else { return Some(Displacement::Moved) };
        if identity(&found) != self.identity {
            return Some(Displacement::Replaced);
        }
        let is_in_wal_mode = is_in_wal_mode(look.file.as_ref()?);
        let now = (found.len(), found.modified().ok()?);
        // Only a checkpoint writes to the file, and there is nothing to checkpoint while the WAL stays empty.
        let changed_at_rest = look.at_rest.is_some_and(|(rest, file)| file != now && self.lasts(rest, &look));
        look.at_rest = rest_before.map(|rest| (rest, now));
        if changed_at_rest || !is_in_wal_mode { Some(Displacement::Overwritten) } else { None }
    }

    /// Returns whether the idle period is still going on. The last connection to close deletes the WAL's index,
    /// and a deleted index would look idle forever, so the index's identity is checked too.
    fn lasts(&self, rest: Rest, look: &LastLook) -> bool {
        let held = look.wal_index.as_ref().and_then(|index| identity(&index.metadata().ok()?));
        look.rest() == Some(rest) && held == identity_at(&self.wal_index)
    }
}

pub(super) fn stamp(file: &Path) -> Option<Stamp> {
    fs::metadata(file).and_then(|found| Ok((found.len(), found.modified()?))).ok()
}

/// Returns whether the file is in WAL mode, which byte 18 of its header says. A backup is not in WAL mode.
fn is_in_wal_mode(file: &File) -> bool {
    first_bytes::<19>(file).is_some_and(|header| header[18] == 2)
}

fn first_bytes<const N: usize>(mut file: &File) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.rewind().and_then(|()| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}

fn identity_at(path: &Path) -> Option<(u64, u64)> {
    identity(&fs::metadata(path).ok()?)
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::store::{Address, Opening, Store};

    async fn open(path: &Path) -> Store {
        Store::open(&Address::File(path.into()), Opening::OrCreate).await.unwrap()
    }

    /// It leaves the WAL empty, and the file longer.
    async fn add_table(store: &Store, name: &str) {
        let mut tx = store.write().await.unwrap();
        tx.execute(sqlx::AssertSqlSafe(format!("CREATE TABLE {name} (n)")), &[]).await.unwrap();
        tx.commit().await.unwrap();
        store.checkpoint().await.unwrap();
    }

    async fn watched_at_rest(path: &Path) -> (Store, FileWatch) {
        let store = open(path).await;
        let file_watch = FileWatch::of(path);
        add_table(&store, "first").await;
        file_watch.look_closely();
        assert_eq!(file_watch.displacement(), None);
        (store, file_watch)
    }

    #[tokio::test]
    async fn a_write_that_is_folded_in_between_two_looks_is_no_overwriting() {
        let folder = tempfile::tempdir().unwrap();
        let (store, file_watch) = watched_at_rest(&folder.path().join("pinfall.db")).await;
        add_table(&store, "second").await;
        assert_eq!(file_watch.displacement(), None);
    }

    #[tokio::test]
    async fn a_write_through_a_new_index_is_no_overwriting() {
        let folder = tempfile::tempdir().unwrap();
        let (store, file_watch) = watched_at_rest(&folder.path().join("pinfall.db")).await;
        store.close().await;
        assert!(!file_watch.wal_index.exists());
        let reopened = open(&file_watch.path).await;
        add_table(&reopened, "second").await;
        assert_eq!(file_watch.displacement(), None);
    }
}

pub(super) struct FileRescue {
    pub(super) file_watch: FileWatch,
    pub(super) rescue: Once,
    /// A message that says what became of the records, set when the rescue ends.
    pub(super) rescued: SetOnce<String>,
}

impl FileRescue {
    pub fn of(path: &Path) -> Arc<Self> {
        Arc::new(Self { file_watch: FileWatch::of(path), rescue: Once::new(), rescued: SetOnce::new() })
    }
}
