//! Calculates a season's snapshot once for each state of the log, and shares it among all callers.

use std::time::Instant;

use futures_util::future::BoxFuture;

use super::{
    App, Audience, Made, Moment, ReadContext, Result, SharedCache,
    access::KnownChildren,
    snapshot::{Snapshot, VIEWS_TRUSTED},
};
use crate::store::LeagueKey;

const MOST_BYTES: u64 = 200 << 20;

/// The caches of calculated seasons, and of the children whose names are shortened in the public's copies.
pub(super) struct Snapshots {
    seasons: SharedCache<SnapshotKey, Edition, Snapshot>,
    pub children: KnownChildren,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SnapshotKey {
    league: LeagueKey,
    season: Option<String>,
    as_of: Option<Moment>,
    has_private_details: bool,
    has_whole_names: bool,
}

/// The stamp of a cached snapshot. It has the log's newest hash even for a past moment, because an erasure also
/// changes the past.
#[derive(PartialEq)]
pub(super) struct Edition {
    hash: String,
    repairs: u64,
}

pub(super) fn none_yet() -> Snapshots {
    Snapshots { seasons: SharedCache::new(MOST_BYTES, VIEWS_TRUSTED), children: KnownChildren::default() }
}

impl App {
    pub fn snapshot<'a>(&'a self, read_context: &'a ReadContext) -> BoxFuture<'a, Result<Snapshot>> {
        Box::pin(async move {
            let repairs = self.repairs();
            let head = self.league(&read_context.target).await?;
            let asked = SnapshotKey {
                league: head.key,
                season: read_context.target.season.clone(),
                as_of: read_context.as_of,
                has_private_details: read_context.audience == Audience::Secretary,
                has_whole_names: read_context.audience != Audience::Public,
            };
            let make = async {
                let mut reading = self.reading(read_context).await?;
                let value = reading.snapshot(reading.season_of(read_context)?).await?;
                let stamp = Some(Edition { hash: reading.newest.hash, repairs });
                Ok(Made { bytes: value.bytes(), value, stamp })
            };
            let edition = Edition { hash: head.hash, repairs };
            let at = self.asked_at.unwrap_or_else(Instant::now);
            self.memory.snapshots.seasons.get_or_make(asked, &edition, at, make).await
        })
    }

    /// Returns a snapshot without games, for callers that need only the season's people, teams and weeks.
    pub async fn set_up(&self, read_context: &ReadContext) -> Result<Snapshot> {
        let mut reading = self.reading(read_context).await?;
        let season = reading.season_of(read_context)?;
        let state = reading.set_up(season).await?;
        Ok(Snapshot::new(reading.head, state, season))
    }
}
