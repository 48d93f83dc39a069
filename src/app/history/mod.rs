//! The reads that look into the log, or across seasons.

pub mod log;
mod narrator;
mod notice;
mod search;

pub use log::Log;
pub use log::{find_entry, told_entry};
pub use narrator::{EntryFilter, Narrator};
pub use notice::Notice;
pub(super) use notice::moved_by;

use super::Audience;
use crate::reports::LogLine;

impl Audience {
    pub fn sees(self, line: LogLine) -> LogLine {
        match self {
            Self::Secretary => line,
            Self::Treasurer | Self::Scorer | Self::Public => LogLine { reason: None, file: None, ..line },
        }
    }
}
