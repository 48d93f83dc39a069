//! Replays a league's whole log into fresh views.

use std::collections::BTreeSet;

use tokio::sync::mpsc;

use super::{GamesOf, Head, LogRange, Store, SystemError, Tx, entry_by_time, events::EventPage};
use crate::league::{Position, Recorded, State, Stream, Undone};

/// A page is about a megabyte. With several, reading goes on while the old views are being cleared.
const PAGES_AHEAD: usize = 4;

/// Where a rebuild gets the log from.
enum Pages {
    /// The rebuild's own transaction, which may have added to the log.
    Own(LogRange),
    /// Another connection, which reads ahead while the views are written.
    Ahead(mpsc::Receiver<Result<EventPage, SystemError>>),
}

impl Pages {
    fn read_ahead(mut reader: Tx, mut span: LogRange) -> Self {
        let (sender, pages) = mpsc::channel(PAGES_AHEAD);
        tokio::spawn(async move {
            while let Some(page) = reader.next_page(&mut span).await.transpose() {
                if sender.send(page).await.is_err() {
                    break;
                }
            }
        });
        Self::Ahead(pages)
    }

    async fn next(&mut self, tx: &mut Tx) -> Result<Option<EventPage>, SystemError> {
        match self {
            Self::Own(span) => tx.next_page(span).await,
            Self::Ahead(pages) => pages.recv().await.transpose(),
        }
    }
}

impl Store {
    /// Rebuilds the views like [`Tx::rebuild`], but faster if a second connection sees the same log and can
    /// read ahead.
    pub async fn rebuild(
        &self,
        tx: &mut Tx,
        head: &Head,
        progress: impl Fn(usize),
    ) -> Result<(), SystemError> {
        let mut reader = self.read().await?;
        if reader.league(&head.id.to_string()).await?.as_ref() != Some(head) {
            return rebuild(tx, head, progress).await;
        }
        rebuild_from(tx, Pages::read_ahead(reader, LogRange::whole(head)), head, progress).await
    }
}

/// Replaces the views of a league, which must be locked. Only a few pages of the log are in memory at a
/// time. A stream that began on an earlier page is reloaded from the views that the rebuild has just
/// written.
pub async fn rebuild(tx: &mut Tx, head: &Head, progress: impl Fn(usize)) -> Result<(), SystemError> {
    rebuild_from(tx, Pages::Own(LogRange::whole(head)), head, progress).await
}

async fn rebuild_from(
    tx: &mut Tx,
    mut pages: Pages,
    head: &Head,
    progress: impl Fn(usize),
) -> Result<(), SystemError> {
    tx.clear_views(head.key).await?;
    entry_by_time::rebuild_setbacks(tx, head.key).await?;
    let undone = Undone::by(&tx.undos(head).await?);
    let mut state = State::default();
    let mut saved = Position(0);
    let decode = |page: EventPage| tokio::task::spawn_blocking(move || page.decode());
    let mut decoding = pages.next(tx).await?.map(decode);
    while let Some(page) = decoding {
        let events = page.await.map_err(SystemError::internal)??;
        let mut streams = Stream::all_of(&events);
        streams.remove(&Stream::League);
        take_up(tx, head, &mut state, &streams, saved).await?;
        // The next page is read while this one is folded, and decoded while this one is saved.
        let (next, folded) = tokio::join!(pages.next(tx), async { fold(&mut state, &events, &undone) });
        folded?;
        decoding = next?.map(decode);
        tx.save_views(head.key, &state, &streams, saved).await?;
        state = State { league: state.league, ..State::default() };
        saved = events.last().map_or(saved, |last| last.position);
        progress(events.len());
    }
    if saved < head.position {
        return Err(SystemError::internal("the log was not read to its end: try again"));
    }
    tx.save_views(head.key, &state, &BTreeSet::from([Stream::League]), saved).await
}

async fn take_up(
    tx: &mut Tx,
    head: &Head,
    state: &mut State,
    streams: &BTreeSet<Stream>,
    saved: Position,
) -> Result<(), SystemError> {
    for &stream in streams.iter().filter(|stream| stream.id() <= saved.0) {
        match stream {
            Stream::League => {}
            Stream::Season(season) => {
                _ = state.seasons.insert(season, tx.season_view(head.key, season).await?)
            }
            Stream::Money(season) => _ = state.books.insert(season, tx.books_view(head.key, season).await?),
            Stream::Game(_, game) => state.games.extend(tx.game_views(head.key, GamesOf::Id(game)).await?),
        }
    }
    Ok(())
}

pub(super) fn fold(state: &mut State, events: &[Recorded], undone: &Undone) -> Result<(), SystemError> {
    events.iter().try_for_each(|recorded| {
        state.apply(recorded, undone).map_err(|misfit| SystemError::damaged(recorded.position, misfit))
    })
}
