//! Loads individual streams as they stood at an earlier entry, without replaying the rest of the log.

use std::collections::BTreeSet;

use super::{GamesOf, Head, SystemError, Tx, event_index, replay::fold, sql::params};
use crate::league::{BowlerId, EntryNumber, Game, Position, SeasonId, State, Stream, Undone};

/// Puts these streams into `state` as they stood at `head`.
pub async fn recall(
    tx: &mut Tx,
    head: &Head,
    streams: BTreeSet<Stream>,
    state: &mut State,
) -> Result<(), SystemError> {
    let mut from_the_log = BTreeSet::new();
    for stream in streams {
        state.forget(stream);
        if stream.id().abs() > head.position.0 {
            continue;
        }
        // The league, season and money streams are long and have seldom changed since `head`, so their
        // views are used when possible.
        let since = (head.position, Position(i64::MAX));
        if stream.game().is_some() || event_index::has_changed(tx, head.key, stream, since).await? {
            from_the_log.insert(stream);
            continue;
        }
        match stream {
            Stream::Season(id) => _ = state.seasons.insert(id, tx.season_view(head.key, id).await?),
            Stream::Money(id) => _ = state.books.insert(id, tx.books_view(head.key, id).await?),
            _ => state.league = tx.league_view(head.key).await?.unwrap_or_default(),
        }
    }
    if from_the_log.is_empty() {
        return Ok(());
    }
    let undone = Undone::by(&tx.undos(head).await?);
    fold(state, &event_index::events_of(tx, head, &from_the_log).await?, &undone)
}

/// Returns games as they stood at `head`. They come from the current views, except that games which have
/// changed since are replayed from the log.
pub async fn games_at(tx: &mut Tx, head: &Head, which: GamesOf) -> Result<Vec<Game>, SystemError> {
    let mut games = tx.game_views(head.key, which).await?;
    games.retain(|game| game.id.0 <= head.position.0);
    let mut changed = event_index::amended_after(tx, head).await?;
    changed.retain(|&stream| which.may_have(stream));
    changed.extend(games.iter().filter(|game| game.version > head.position).map(Game::stream));
    games.retain(|game| !changed.contains(&game.stream()));
    let mut then = State::default();
    recall(tx, head, changed, &mut then).await?;
    games.extend(then.games.all().filter(|game| which.has(game)).cloned());
    Ok(games)
}

/// Returns the entries that are corrections, from the season's start up to `head`.
pub async fn corrections(
    tx: &mut Tx,
    head: &Head,
    season: SeasonId,
) -> Result<Vec<EntryNumber>, SystemError> {
    let sql = "SELECT entry FROM entries WHERE league = $1 AND correction = 1 AND last_position BETWEEN $2 AND $3 \
               ORDER BY last_position";
    let rows = tx.rows(sql, &params![head.key, season.0, head.position.0]).await?;
    Ok(rows.into_iter().map(|(entry,)| EntryNumber(entry)).collect())
}

/// Returns every season that the bowler was a member of at `head`, and perhaps a few more. The search
/// matches the id as any JSON key, and includes every season whose setup has changed since `head`.
pub async fn seasons_naming(
    tx: &mut Tx,
    head: &Head,
    bowler: BowlerId,
) -> Result<Vec<SeasonId>, SystemError> {
    let sql = "SELECT season FROM view_seasons WHERE league = $1 AND state LIKE $2";
    let rows = tx.rows(sql, &params![head.key, format!("%\"{bowler}\":%")]).await?;
    let changed =
        event_index::amended_after(tx, head).await?.into_iter().filter(|stream| stream.game().is_none());
    Ok(rows.into_iter().map(|(season,)| SeasonId(season)).chain(changed.filter_map(Stream::season)).collect())
}
