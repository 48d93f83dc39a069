//! Folding the log again: into fresh views, or into memory as far as some past moment.

use std::collections::BTreeSet;

use super::{Fault, GamesOf, Head, Span, Tx, events::Page};
use crate::league::{Position, Recorded, State, Stream, Undone};

impl Tx {
    /// Replaces the league's views, which must be locked. It holds one page of the log at a time, and
    /// takes up a stream that an earlier page began from the views that it has just written.
    pub async fn rebuild(&mut self, head: &Head, progress: impl Fn(usize)) -> Result<(), Fault> {
        self.clear_views(head.key).await?;
        let undone = Undone::by(&self.undos(head).await?);
        let (mut span, mut state, mut saved) = (Span::whole(head), State::default(), Position(0));
        let decode = |page: Page| tokio::task::spawn_blocking(move || page.decode());
        let mut decoding = self.next_page(&mut span).await?.map(decode);
        while let Some(page) = decoding {
            let events = page.await.map_err(Fault::internal)??;
            let mut streams = Stream::all_of(&events);
            streams.remove(&Stream::League);
            self.take_up(head, &mut state, &streams, saved).await?;
            // The next page is read while this one is folded, and decoded while this one is saved.
            let (next, folded) =
                tokio::join!(self.next_page(&mut span), async { fold(&mut state, &events, &undone) });
            folded?;
            decoding = next?.map(decode);
            self.save_views(head.key, &state, &streams, saved).await?;
            state = State { league: state.league, ..State::default() };
            saved = events.last().map_or(saved, |last| last.position);
            progress(events.len());
        }
        self.save_views(head.key, &state, &BTreeSet::from([Stream::League]), saved).await
    }

    async fn take_up(
        &mut self,
        head: &Head,
        state: &mut State,
        streams: &BTreeSet<Stream>,
        saved: Position,
    ) -> Result<(), Fault> {
        for &stream in streams.iter().filter(|stream| stream.id() <= saved.0) {
            match stream {
                Stream::League => {}
                Stream::Season(season) => {
                    _ = state.seasons.insert(season, self.season_view(head.key, season).await?)
                }
                Stream::Game(_, game) => {
                    state.games.extend(self.game_views(head.key, GamesOf::Id(game)).await?)
                }
            }
        }
        Ok(())
    }

    /// Adds the span's wanted events to `state`, as they stood at `head`. It writes nothing.
    pub async fn replay(
        &mut self,
        head: &Head,
        mut span: Span,
        state: &mut State,
        wanted: impl Fn(Stream) -> bool,
    ) -> Result<(), Fault> {
        let undone = Undone::by(&self.undos(head).await?);
        while let Some(mut events) = self.next_events(&mut span).await? {
            events.retain(|recorded| wanted(recorded.stream));
            fold(state, &events, &undone)?;
        }
        Ok(())
    }
}

pub(super) fn fold(state: &mut State, events: &[Recorded], undone: &Undone) -> Result<(), Fault> {
    events.iter().try_for_each(|recorded| {
        state.apply(recorded, undone).map_err(|misfit| Fault::damaged(recorded.position, misfit))
    })
}
