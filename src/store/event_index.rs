//! Finds a few events in a long log. Every event except an ordinary ball or a new game is indexed by stream,
//! and the code calls such an indexed event a `landmark`. A game's other events lie between the positions given
//! by its id and its version.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::AssertSqlSafe;

use super::{
    Head, LeagueKey, LogRange, SystemError, Tx,
    sql::{Param, params},
};
use crate::league::{EntryNumber, Position, Recorded, Stream};

/// The condition for an indexed event. It must match the partial index's condition word for word, or neither
/// engine would use the index.
pub(super) const IS_INDEXED: &str =
    "type <> 'BallRolled' AND (stream <> position OR data LIKE '%substitute%')";

/// Returns every event of these streams up to `head`. Each stream's events are in order.
pub async fn events_of(
    tx: &mut Tx,
    head: &Head,
    streams: &BTreeSet<Stream>,
) -> Result<Vec<Recorded>, SystemError> {
    let (games, set_up): (Vec<Stream>, _) = streams.iter().partition(|stream| stream.game().is_some());
    let mut events = Vec::new();
    let span = LogRange::whole(head);
    for stream in set_up {
        let own = Position(stream.id().abs());
        let condition = format!("stream = $4 AND {IS_INDEXED}");
        let page = tx.page(span.from(own), by_event_index(tx), &condition, &params![stream.id()]).await?;
        events.extend(page.decode()?);
    }
    if let Some(first) = games.iter().map(|game| game.id()).min() {
        let condition = is_listed(tx, "stream");
        let ids = list(games.iter().map(|game| game.id()));
        events.extend(tx.page(span.from(Position(first)), "events", &condition, &[ids]).await?.decode()?);
    }
    Ok(events)
}

/// Returns all the indexed events up to `head`, and the first event of each game that has an indexed event.
pub async fn indexed_events(tx: &mut Tx, head: &Head) -> Result<Vec<Recorded>, SystemError> {
    let mut events = tx.page(LogRange::whole(head), by_event_index(tx), IS_INDEXED, &[]).await?.decode()?;
    let games = events.iter().filter_map(|recorded| Some(Position(recorded.stream.game()?.0)));
    events.extend(events_at(tx, LogRange::whole(head), games.collect()).await?);
    Ok(events)
}

/// Returns every event up to `head` that sets a bowler's class, in order, including those that were undone.
pub async fn classes_set(tx: &mut Tx, head: &Head) -> Result<Vec<Recorded>, SystemError> {
    let condition = format!("stream > 0 AND type = 'ClassSet' AND {IS_INDEXED}");
    tx.page(LogRange::whole(head), by_event_index(tx), &condition, &[]).await?.decode()
}

/// Returns the position of the newest event of the league itself or of any season's set-up. Recording a
/// score never changes it.
pub async fn newest_set_up(tx: &mut Tx, league: LeagueKey) -> Result<Position, SystemError> {
    let sql = format!(
        "SELECT max((SELECT max(position) FROM {} WHERE league = $1 AND stream = streams.id AND {IS_INDEXED})) \
         FROM (SELECT season AS id FROM view_seasons WHERE league = $1 UNION ALL SELECT 0) AS streams",
        by_event_index(tx)
    );
    let newest = tx.row::<(Option<i64>,)>(AssertSqlSafe(sql), &params![league]).await?;
    Ok(Position(newest.and_then(|(position,)| position).unwrap_or_default()))
}

/// Returns the entry that contains each of these positions.
pub async fn entries_at(
    tx: &mut Tx,
    head: &Head,
    positions: BTreeSet<Position>,
) -> Result<BTreeMap<Position, EntryNumber>, SystemError> {
    Ok(events_at(tx, LogRange::whole(head), positions)
        .await?
        .iter()
        .map(|it| (it.position, it.entry))
        .collect())
}

pub(super) async fn events_at(
    tx: &mut Tx,
    span: LogRange,
    positions: BTreeSet<Position>,
) -> Result<Vec<Recorded>, SystemError> {
    let condition = is_listed(tx, "position");
    let positions = list(positions.iter().map(|it| it.0));
    tx.page(span, "events", &condition, &[positions]).await?.decode()
}

/// Returns whether a stream has an event after `after` and no later than `through`. The stream must not be
/// a game's.
pub async fn has_changed(
    tx: &mut Tx,
    league: LeagueKey,
    stream: Stream,
    (after, through): (Position, Position),
) -> Result<bool, SystemError> {
    let sql = format!(
        "SELECT position FROM {} WHERE league = $1 AND stream = $2 AND position > $3 AND position <= $4 \
         AND {IS_INDEXED} LIMIT 1",
        by_event_index(tx)
    );
    let params = params![league, stream.id(), after.0, through.0];
    Ok(tx.row::<(i64,)>(AssertSqlSafe(sql), &params).await?.is_some())
}

/// Returns the seasons and games that had begun by `head`, and have had an indexed event since.
pub(super) async fn amended_after(tx: &mut Tx, head: &Head) -> Result<BTreeSet<Stream>, SystemError> {
    let sql = format!(
        "SELECT DISTINCT season, stream FROM {} WHERE league = $1 AND stream BETWEEN 1 AND $2 AND position > $2 \
         AND {IS_INDEXED}",
        by_event_index(tx)
    );
    let rows = tx.rows(AssertSqlSafe(sql), &params![head.key, head.position.0]).await?;
    Ok(rows.into_iter().map(|(season, stream)| Stream::from_columns(season, stream)).collect())
}

/// Returns the table expression for a query on indexed events. SQLite is made to use the index, because it
/// has no statistics and would otherwise scan the table by its key.
pub(super) fn by_event_index(tx: &Tx) -> &'static str {
    if tx.is_postgres() { "events" } else { "events INDEXED BY events_that_are_landmarks" }
}

/// Returns the SQL condition that a column's value is in a [`list`], which must be bound as `$4`.
pub(super) fn is_listed(tx: &Tx, column: &str) -> String {
    if tx.is_postgres() {
        format!("{column} IN (SELECT CAST(json_array_elements_text(CAST($4 AS json)) AS BIGINT))")
    } else {
        format!("{column} IN (SELECT value FROM json_each($4))")
    }
}

pub(super) fn list(numbers: impl Iterator<Item = i64>) -> Param<'static> {
    serde_json::Value::from_iter(numbers).to_string().into()
}
