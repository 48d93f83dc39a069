//! The application layer. The command line, the API and the pages each turn a request into one call here.
//!
//! A write is a [`Command`] given to [`App::run`], or an [`Import`] given to [`App::import`]. A read is a
//! [`Query`] given to [`App::ask`].

pub mod access;
pub mod backup;
mod cache;
mod check_code;
mod children;
mod clock;
mod command;
mod command_context;
mod correcting;
mod csv_download;
pub mod effects;
pub mod erasure;
mod erasure_warnings;
mod error;
pub mod folders;
pub mod go_back;
pub mod history;
pub mod imports;
pub mod money;
mod output_files;
pub mod published;
pub mod reading;
pub mod rebuild;
mod receipt;
mod request;
pub mod restore;
mod run_blocking;
mod season_totals;
mod snapshot;
mod snapshot_cache;
pub mod transfer;
pub mod verify;
pub mod website;
mod writing;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

pub use backup::{BackupTrouble, Loss, Progress, Shelf};
pub use cache::{Made, SharedCache};
pub use check_code::{CheckCode, printout_footer};
pub use clock::{day_at, today};
pub use command::Command;
pub use command_context::CommandContext;
pub use erasure::search_and_erase;
pub use error::{Conflict, Error, Result};
pub use folders::{gone, unusable};
pub use go_back::{HeldLeague, Holdings};
pub use imports::Import;
use indicatif::ProgressBar;
pub use output_files::{Existing, OutputFile, WrittenFiles, ask_before_replacing, digest_of, digest_of_file};
pub use published::Published;
pub use reading::{Audience, Query, ReadContext, Reading};
pub use receipt::{Receipt, ToldReceipt};
pub use request::{Request, Target};
pub use run_blocking::run_blocking;
pub use season_totals::SeasonTotals;
pub use snapshot::{Snapshot, VIEWS_TRUSTED};
pub use verify::{PrintedHash, SoundHead};

use crate::store::Store;
pub use crate::store::{Address, Finding, Moment, Opening, SystemError, Unfinished};

/// The number of events from which work gets a progress bar.
const LONG_WORK: usize = 20_000;

#[derive(Clone)]
pub struct App {
    pub store: Store,
    followers: access::Followers,
    backup_state: backup::BackupState,
    republish: Option<published::Republish>,
    take_down: Option<website::TakeDown>,
    /// The address of the server, if it is on the web.
    served_at: Option<Arc<str>>,
    /// Whether this database is a copy of a backup, opened to repeat an erasure in it.
    is_a_scratch_copy: bool,
    /// Creates a progress bar that counts the events of a long import or rebuild.
    progress: Option<fn(u64) -> ProgressBar>,
    memory: Arc<Memory>,
    /// When the current request arrived, if it only reads.
    asked_at: Option<Instant>,
}

/// The cached results that all clones of an `App` share.
struct Memory {
    snapshots: snapshot_cache::Snapshots,
    repairs: AtomicU64,
}

impl App {
    pub async fn open(address: &Address, opening: Opening) -> Result<Self> {
        Ok(Self {
            store: Store::open(address, opening).await?,
            followers: access::Followers::default(),
            backup_state: backup::BackupState::default(),
            republish: None,
            take_down: None,
            served_at: None,
            is_a_scratch_copy: false,
            progress: None,
            memory: Arc::new(Memory { snapshots: snapshot_cache::none_yet(), repairs: AtomicU64::default() }),
            asked_at: None,
        })
    }

    /// Sets the time at which a read-only request arrived. The request may then share figures whose calculation
    /// began after that time.
    pub fn asked_at(self, asked_at: Option<Instant>) -> Self {
        Self { asked_at, ..self }
    }

    /// Returns a count that goes up whenever this process rebuilds the views or goes back to a backup. The
    /// log's hash may not reveal either of those.
    pub fn repairs(&self) -> u64 {
        self.memory.repairs.load(Ordering::SeqCst)
    }

    fn note_repair(&self) {
        self.memory.repairs.fetch_add(1, Ordering::SeqCst);
    }

    pub fn showing(self, progress: fn(u64) -> ProgressBar) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Turns off progress bars. A server needs this, because a bar on a paused console would block a request.
    pub fn unwatched(self) -> Self {
        Self { progress: None, ..self }
    }

    /// Watches over a SQLite file to keep it intact while it is served. Returns only if the database isn't a
    /// file, or the file no longer exists.
    pub async fn look_after(&self) -> Option<SystemError> {
        self.store.look_after().await
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Returns a callback that reports progress through this many events. If there are many, a progress bar
    /// shows for as long as the callback lives.
    fn counting(&self, events: usize) -> impl Fn(usize) + use<> {
        let bar = match self.progress {
            Some(new_bar) if events >= LONG_WORK => new_bar(events as u64),
            _ => ProgressBar::hidden(),
        };
        move |done| bar.inc(done as u64)
    }
}
