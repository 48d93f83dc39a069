//! The reads that look into the log, or across seasons.

mod career;
mod explain;
mod identity;
mod leagues;
mod log;
mod narrator;
mod notice;
mod people;
mod questions;
mod retold;
mod search;

pub use career::BowlerCareer;
pub use log::Log;
pub(super) use log::{find_entry, told_entry};
pub(super) use narrator::Narrator;
pub use notice::Notice;
pub(super) use notice::moved_by;
pub use people::ListPeople;
pub(super) use retold::Retold;

use super::Audience;
use crate::reports::LogLine;

impl Audience {
    fn sees(self, line: LogLine) -> LogLine {
        match self {
            Self::Secretary => line,
            Self::Treasurer | Self::Public => LogLine { reason: None, file: None, ..line },
        }
    }
}
