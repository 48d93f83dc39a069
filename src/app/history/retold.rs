//! What a server remembers of the entries that it has told, since a season's import takes long to tell.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    app::{App, Audience, Made, Memo, Result},
    league::Footprint,
    store::{Entry, Head, Tx},
};

const MOST_BYTES: u64 = 32 << 20;
const BYTES_PER_NAME: usize = 40;

pub(super) struct Gist {
    pub summary: String,
    /// All that any of its events or games names.
    pub names: Footprint,
}

/// By the entry's hash. Only an erasure or a repair changes how an entry reads.
pub(in crate::app) struct Retold(Memo<(String, Audience), Edition, Arc<Gist>>);

#[derive(Clone, Copy, PartialEq)]
struct Edition {
    erased_parts: i64,
    repairs: u64,
}

/// What is remembered of one league, for one audience.
#[derive(Clone, Copy)]
pub(super) struct Recollection<'a> {
    retold: &'a Retold,
    edition: Edition,
    audience: Audience,
}

impl Default for Retold {
    fn default() -> Self {
        Self(Memo::new(MOST_BYTES, Duration::MAX))
    }
}

impl<'a> Recollection<'a> {
    pub async fn of(app: &'a App, tx: &mut Tx, head: &Head, audience: Audience) -> Result<Self> {
        let edition = Edition { erased_parts: tx.erased_parts(head.key).await?, repairs: app.repairs() };
        Ok(Self { retold: &app.memory.entries, edition, audience })
    }

    pub fn gist_of(self, entry: &Entry) -> Option<Arc<Gist>> {
        self.retold.0.get(&(entry.hash.clone(), self.audience), &self.edition)
    }

    pub fn keep(self, entry: &Entry, gist: Gist) {
        let bytes = gist.summary.len() + gist.names.count_named() * BYTES_PER_NAME;
        let made = Made { value: Arc::new(gist), stamp: Some(self.edition), bytes };
        self.retold.0.keep((entry.hash.clone(), self.audience), made, Instant::now());
    }
}
