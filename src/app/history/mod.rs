//! The reads that look into the log, or across seasons.

mod career;
mod explain;
mod games;
mod gists;
mod identity;
mod leagues;
mod log;
mod narrator;
mod notice;
mod people;
mod questions;
mod search;
mod seasons;

pub use career::BowlerCareer;
pub(super) use gists::{are_gists_right, gist_of, rebuild_gists};
pub use log::Log;
pub(super) use log::{find_entry, told_entry};
pub(super) use narrator::Narrator;
pub use notice::Notice;
pub(super) use notice::moved_by;
pub use people::ListPeople;

use super::Audience;
use crate::reports::LogLine;

impl Audience {
    fn sees(self, line: LogLine) -> LogLine {
        match self {
            Self::Secretary => line,
            Self::Treasurer | Self::Scorer | Self::Public => LogLine { reason: None, file: None, ..line },
        }
    }
}
