//! Checks a league's log, and compares its views with a fresh replay. The audit writes nothing.

use std::collections::{BTreeMap, HashMap};

use sqlx::AssertSqlSafe;

use super::{
    Finding, Head, LogRange, SystemError, Tx, entry_by_time,
    replay::fold,
    sql::params,
    views,
    walk::{self, LogItem},
};
use crate::league::{EntryNumber, Fix, Position, State, Step, Stream, Undone, diagnostic, names};

pub(super) const LOG_TABLES: [&str; 3] = ["entries", "events", "private_parts"];

/// Compares each replayed stream with its view row once the stream has ended, and then drops the stream, so
/// that memory use stays small.
struct ReplayComparison {
    state: State,
    /// The view rows of the streams that have begun and not yet ended.
    stored: BTreeMap<Stream, String>,
    /// The last position of each stream that continues beyond the page that it began in.
    long_streams: HashMap<i64, Position>,
    rows_seen: i64,
    /// The first difference found. After that, the log is still folded but no longer compared.
    difference: Option<String>,
}

/// The advice for damage to the log itself.
pub const BEYOND_A_REBUILD: &str = "a rebuild can't fix this, so restore a backup";

/// Audits one league. An error means that the log is damaged. Otherwise, returns what is wrong with the
/// views, if anything. The transaction remains usable in either case.
pub async fn audit(
    tx: &mut Tx,
    head: &Head,
    progress: impl Fn(usize),
) -> Result<Option<String>, SystemError> {
    tx.execute("SAVEPOINT audit", &[]).await?;
    let found = audit_log_and_views(tx, head, progress).await;
    if found.is_err() && tx.is_postgres() {
        tx.execute("ROLLBACK TO audit", &[]).await?;
    }
    tx.execute("RELEASE audit", &[]).await?;
    found
}

async fn audit_log_and_views(
    tx: &mut Tx,
    head: &Head,
    progress: impl Fn(usize),
) -> Result<Option<String>, SystemError> {
    let mut long_streams = HashMap::new();
    walk::walk(tx, head, |link| {
        if let LogItem::Event(event) = link
            && LogRange::page_of(Position(event.stream)) != LogRange::page_of(event.position)
        {
            long_streams.insert(event.stream, event.position);
        }
        Ok(())
    })
    .await?;
    let difference = absent_views(tx, head).await?.map(str::to_owned);
    let comparison = ReplayComparison {
        state: State::default(),
        stored: BTreeMap::new(),
        long_streams,
        rows_seen: 0,
        difference,
    };
    match compare(tx, head, comparison, progress).await {
        Err(fault) => Err(traced(tx, head, fault).await),
        // Outdated views are rebuilt before their next use, so a difference in them is not a problem.
        Ok(Some(_)) if tx.has_outdated_views(head.key).await? => Ok(None),
        compared => compared,
    }
}

async fn absent_views(tx: &mut Tx, head: &Head) -> Result<Option<&'static str>, SystemError> {
    Ok(if !views::all_among(&tx.table_names().await?) {
        Some("a view table is missing")
    } else if tx.league_row(head.key).await?.is_none() {
        Some("its views are missing")
    } else {
        None
    })
}

async fn compare(
    tx: &mut Tx,
    head: &Head,
    mut comparison: ReplayComparison,
    progress: impl Fn(usize),
) -> Result<Option<String>, SystemError> {
    let undone = Undone::by(&tx.undos(head).await?);
    let mut span = LogRange::whole(head);
    while let Some(page) = tx.next_page(&mut span).await? {
        let events = page.decode()?;
        fold(&mut comparison.state, &events, &undone)?;
        if comparison.difference.is_none() {
            let rows = tx.stream_rows(head.key, page.positions()).await?;
            comparison.rows_seen += rows.len() as i64;
            comparison.stored.extend(rows);
        }
        comparison.settle(*page.positions().end())?;
        progress(events.len());
    }
    let ReplayComparison { state, rows_seen, difference, .. } = comparison;
    if difference.is_some() {
        return Ok(difference);
    }
    let name = tx.row("SELECT name, name_key FROM leagues WHERE league = $1", &params![head.key]).await?;
    Ok(if tx.league_row(head.key).await? != views::row_of(&state, Stream::League)? {
        Some("the view of its people and seasons differs from the log".into())
    } else if name != Some((state.league.name.clone(), names::key(&state.league.name))) {
        Some(format!("the log names it \"{}\"", state.league.name))
    } else if tx.count_stream_rows(head.key).await? != rows_seen {
        Some("its views have a row that the log lacks".into())
    } else if !entry_by_time::are_setbacks_right(tx, head.key).await? {
        Some("the view of its entries' times differs from the log".into())
    } else {
        None
    })
}

/// Converts an error about a damaged event into an error about that event's entry.
pub(super) async fn traced(tx: &mut Tx, head: &Head, fault: SystemError) -> SystemError {
    let SystemError::Damaged { position, .. } = fault else { return fault };
    let sql = "SELECT entry FROM events WHERE league = $1 AND position = $2";
    match tx.row(sql, &params![head.key, position.0]).await {
        Ok(Some((entry,))) => fault.within(EntryNumber(entry)),
        _ => fault,
    }
}

/// Returns the problems of the database as a whole: a damaged file, or rows that belong to no league.
pub async fn audit_database(tx: &mut Tx) -> Result<Vec<Finding>, SystemError> {
    if let Err(fault) = check_file(tx).await {
        return Ok(vec![fault.diagnostic()]);
    }
    let mut problems = Vec::new();
    let tables = tx.table_names().await?;
    for table in LOG_TABLES.into_iter().chain(views::names()) {
        let sql = format!("SELECT count(*) FROM {table} WHERE league NOT IN (SELECT league FROM leagues)");
        if tables.iter().any(|present| present == table)
            && let Some((rows @ 1..,)) = tx.row::<(i64,)>(AssertSqlSafe(sql), &[]).await?
        {
            let fix =
                if LOG_TABLES.contains(&table) { BEYOND_A_REBUILD.into() } else { Fix::from(Step::Rebuild) };
            problems.push(diagnostic!((), "the table {table} has rows of no league ({rows})", fix));
        }
    }
    Ok(problems)
}

/// Runs SQLite's own check of its pages and indexes.
pub(super) async fn check_file(tx: &mut Tx) -> Result<(), SystemError> {
    if tx.is_postgres() {
        return Ok(());
    }
    match tx.joined("PRAGMA integrity_check(1)", &[]).await? {
        verdict if verdict == "ok" => Ok(()),
        problem => Err(SystemError::BadFile(problem.replace('\n', " "))),
    }
}

impl ReplayComparison {
    fn settle(&mut self, reached: Position) -> Result<(), SystemError> {
        let seasons = self.state.seasons.keys().map(|&season| Stream::Season(season));
        let books = self.state.books.keys().map(|&season| Stream::Money(season));
        let games = self.state.games.all().map(|game| Stream::Game(game.season, game.id));
        let mut ended: Vec<_> =
            seasons.chain(books).chain(games).chain(self.stored.keys().copied()).collect();
        ended.retain(|stream| self.long_streams.get(&stream.id()).is_none_or(|&end| end <= reached));
        ended.sort_unstable();
        ended.dedup();
        for stream in ended {
            let stored = self.stored.remove(&stream);
            if self.difference.is_none() {
                self.difference = difference(stream, stored, views::row_of(&self.state, stream)?);
            }
            self.state.forget(stream);
        }
        Ok(())
    }
}

fn difference(stream: Stream, stored: Option<String>, replayed: Option<String>) -> Option<String> {
    let problem = match (stored, replayed) {
        (stored, replayed) if stored == replayed => return None,
        (None, _) => "is missing",
        (_, None) => "has nothing behind it in the log",
        _ => "differs from the log",
    };
    let kind = match stream {
        Stream::Game(..) => "game",
        Stream::Money(_) => "the money of season",
        Stream::League | Stream::Season(_) => "season",
    };
    Some(format!("the view of {kind} #{} {problem}", stream.id().abs()))
}
