//! Maintains the stored summary (`Gist`) of each entry that is slow to describe. A write already has what the
//! summary needs, and a rebuild describes the entry again.

use std::collections::BTreeMap;

use super::Narrator;
use crate::{
    app::{Audience, Result},
    league::{EntryNumber, Named, Recorded, State, Stream},
    reports,
    store::{Gist, Head, SystemError, Tx},
};

/// Builds an entry's stored summary. `before` and `after` are as for [`reports::summary`].
pub(in crate::app) fn gist_of(events: &[Recorded], before: &State, after: &State) -> Gist {
    let games = Stream::all_of(events).into_iter().filter_map(Stream::game);
    let games = games.flat_map(|id| [before.games.get(id), after.games.get(id)]).flatten();
    Gist { summary: reports::summary(events, before, after), named: Named::by(events, games) }
}

/// Rebuilds the stored summaries. This is the last step of a rebuild, after the other views are made.
pub(in crate::app) async fn rebuild_gists(tx: &mut Tx, head: &Head) -> Result<()> {
    for (entry, gist) in retold(tx, head).await? {
        tx.save_gist(head.key, entry, &gist).await?;
    }
    Ok(())
}

/// Returns whether the stored summaries match the log. The other views must already be correct.
pub(in crate::app) async fn are_gists_right(tx: &mut Tx, head: &Head) -> Result<bool> {
    match tx.gists(head.key, EntryNumber(i64::MIN)..=EntryNumber(i64::MAX)).await {
        Err(SystemError::BadView(_)) => Ok(false),
        kept => Ok(kept? == retold(tx, head).await?),
    }
}

async fn retold(tx: &mut Tx, head: &Head) -> Result<BTreeMap<EntryNumber, Gist>> {
    let mut narrator = Narrator::new(tx, head, Audience::Secretary, &[]).await?;
    let mut all = BTreeMap::new();
    for entry in tx.entries_with_gists(head).await? {
        all.insert(entry.number, narrator.gist(tx, &entry).await?);
    }
    Ok(all)
}
