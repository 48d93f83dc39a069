//! Reads and calculates the seasons of a search on a second thread, one season ahead of the search itself.

use std::sync::Arc;

use tokio::sync::mpsc::{self, Receiver, Sender};
use uuid::Uuid;

use super::leagues;
use crate::{
    app::{App, ReadContext, Result, SeasonTotals, run_blocking},
    league::{ListedSeason, Season, names},
};

pub struct SeasonRead {
    pub totals: SeasonTotals,
    /// The setup of each of the league's seasons that the search covers.
    pub set_ups: Arc<[Season]>,
}

/// A league's index among those that were asked for, with one of its seasons. An error is the league's last item.
pub type Item = (usize, Result<SeasonRead>);

/// Returns the work of reading, and the receiver to which it sends the leagues' seasons, each league's oldest first. If
/// `read_context` names a season, only the seasons of that name are read. The work ends when the receiver is dropped.
pub fn seasons_of(
    app: &App,
    read_context: &ReadContext,
    leagues: Vec<Uuid>,
) -> (impl Future<Output = ()> + Send + use<>, Receiver<Item>) {
    let (sender, receiver) = mpsc::channel(1);
    let app = app.clone();
    let read_context = read_context.clone();
    let reader = run_blocking(async move {
        for (index, league) in leagues.into_iter().enumerate() {
            if let Err(error) = send_seasons(&app, &read_context, league, index, &sender).await {
                _ = sender.send((index, Err(error))).await;
            }
            if sender.is_closed() {
                break;
            }
        }
    });
    (reader, receiver)
}

async fn send_seasons(
    app: &App,
    read_context: &ReadContext,
    league: Uuid,
    index: usize,
    sender: &Sender<Item>,
) -> Result<()> {
    let asked = read_context.target.season.as_deref();
    let is_wanted =
        |listed: &ListedSeason| asked.is_none_or(|name| names::key(name) == names::key(&listed.name));
    let mut reading = leagues::reading_one_of(app, league, read_context).await?;
    let (seasons, set_ups) = reading.seasons_oldest_first(is_wanted).await?;
    let set_ups: Arc<[Season]> = set_ups.into();
    for listed in seasons {
        // Waiting for room before reading keeps at most two seasons in memory.
        let Ok(room) = sender.reserve().await else { break };
        let totals = reading.totals(listed.id).await?;
        room.send((index, Ok(SeasonRead { totals, set_ups: set_ups.clone() })));
    }
    Ok(())
}
