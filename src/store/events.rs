//! The `events` table: written in bulk, and read a page at a time.

use std::{collections::HashMap, ops::RangeInclusive};

use sqlx::AssertSqlSafe;

use super::{
    Entry, Head, LeagueKey, SystemError, Tx,
    sql::{Param, params},
    stored_event::StoredEvent,
};
use crate::league::{Encoded, EntryNumber, Position, Recorded};

const POSITIONS_PER_PAGE: i64 = 20_000;

/// The part of a league's log that is still to be read.
#[derive(Debug, Clone, Copy)]
pub struct LogRange {
    league: LeagueKey,
    next: i64,
    last: i64,
}

/// A page of event rows, joined into one text with a line for each row.
pub(super) struct EventPage {
    span: LogRange,
    /// Whether the page should have every position of its span.
    is_whole: bool,
    lines: String,
    private: HashMap<i64, String>,
}

impl LogRange {
    /// Returns the span of the whole log up to `head`.
    pub fn whole(head: &Head) -> Self {
        Self { league: head.key, next: 1, last: head.position.0 }
    }

    pub fn of_entry(head: &Head, entry: &Entry) -> Self {
        Self::whole(head).from(entry.first_position).through(entry.last_position)
    }

    /// Returns the index of the page that has this position, when the whole log is read.
    pub(super) fn page_of(position: Position) -> i64 {
        (position.0 - 1).div_euclid(POSITIONS_PER_PAGE)
    }

    pub fn from(self, first: Position) -> Self {
        Self { next: self.next.max(first.0), ..self }
    }

    pub fn through(self, last: Position) -> Self {
        Self { last: self.last.min(last.0), ..self }
    }
}

impl EventPage {
    pub fn positions(&self) -> RangeInclusive<Position> {
        Position(self.span.next)..=Position(self.span.last)
    }

    /// Returns the page's events in order. A gap or a line out of order is an error, so no event is ever
    /// skipped.
    pub fn events(&self) -> impl Iterator<Item = Result<StoredEvent<'_>, SystemError>> {
        let mut expected = self.span.next;
        let mut lines = self.lines.split_terminator('\n');
        let is_filtered = !self.is_whole;
        std::iter::from_fn(move || {
            let missing = |position| {
                Err(SystemError::damaged(Position(position), "it is missing, or its row can't be read"))
            };
            match lines.next().map(|line| self.parse(line)) {
                Some(Some(event))
                    if event.position.0 == expected || (is_filtered && event.position.0 > expected) =>
                {
                    expected = event.position.0 + 1;
                    Some(Ok(event))
                }
                None if is_filtered || expected > self.span.last => None,
                _ => Some(missing(std::mem::replace(&mut expected, i64::MAX))),
            }
        })
    }

    fn parse<'a>(&'a self, line: &'a str) -> Option<StoredEvent<'a>> {
        // For fields this short, a list of separators is searched faster than a single one.
        let mut fields = line.splitn(7, ['\t']);
        let mut number = || fields.next()?.parse::<i64>().ok();
        let position = number()?;
        let entry = number()?;
        let season = number()?;
        let stream = number()?;
        let version = number()?;
        let private = self.private.get(&position).map(|text| text.as_str().into());
        let encoded = Encoded { kind: fields.next()?.into(), version, data: fields.next()?.into(), private };
        Some(StoredEvent { position: Position(position), entry: EntryNumber(entry), season, stream, encoded })
    }

    pub fn decode(&self) -> Result<Vec<Recorded>, SystemError> {
        self.events().map(|event| event?.decode()).collect()
    }
}

impl Tx {
    /// Returns the next page of events, or `None` at the end.
    pub async fn next_events(&mut self, span: &mut LogRange) -> Result<Option<Vec<Recorded>>, SystemError> {
        self.next_page(span).await?.map(|page| page.decode()).transpose()
    }

    /// Returns the events in the span for which `wanted` is true.
    pub async fn events(
        &mut self,
        mut span: LogRange,
        wanted: impl Fn(&Recorded) -> bool,
    ) -> Result<Vec<Recorded>, SystemError> {
        let mut events = Vec::new();
        while let Some(page) = self.next_events(&mut span).await? {
            events.extend(page.into_iter().filter(&wanted));
        }
        Ok(events)
    }

    pub(super) async fn next_page(&mut self, rest: &mut LogRange) -> Result<Option<EventPage>, SystemError> {
        if rest.next > rest.last {
            return Ok(None);
        }
        let span = rest.through(Position(rest.next.saturating_add(POSITIONS_PER_PAGE - 1)));
        rest.next = span.last.saturating_add(1);
        Ok(Some(EventPage { is_whole: true, ..self.page(span, "events", "TRUE", &[]).await? }))
    }

    /// Returns the events in the span that meet a condition. The condition's own parameters begin at `$4`.
    pub(super) async fn page(
        &mut self,
        span: LogRange,
        table: &str,
        condition: &str,
        own: &[Param<'_>],
    ) -> Result<EventPage, SystemError> {
        let sql = format!(
            "SELECT string_agg(concat_ws('\t', position, entry, season, stream, version, type, data), '\n') \
             FROM (SELECT * FROM {table} WHERE league = $1 AND position BETWEEN $2 AND $3 AND {condition} \
                   ORDER BY position) AS page"
        );
        let bounds = params![span.league, span.next, span.last];
        let lines = self.joined(AssertSqlSafe(sql), &[&bounds, own].concat()).await?;
        let sql = "SELECT position, data FROM private_parts WHERE league = $1 AND position BETWEEN $2 AND $3 AND data IS NOT NULL";
        let private = self.rows(sql, &bounds).await?.into_iter().collect();
        Ok(EventPage { span, is_whole: false, lines, private })
    }

    pub(super) async fn insert_events(
        &mut self,
        league: LeagueKey,
        events: &[StoredEvent<'_>],
    ) -> Result<(), SystemError> {
        fn row<'a>(league: LeagueKey, event: &'a StoredEvent<'_>) -> [Param<'a>; 8] {
            let StoredEvent { position, entry, season, stream, ref encoded } = *event;
            params![
                league,
                position.0,
                entry.0,
                season,
                stream,
                &*encoded.kind,
                encoded.version,
                &*encoded.data
            ]
        }
        let rows: Vec<_> = events.iter().map(|event| row(league, event)).collect();
        self.insert("events (league, position, entry, season, stream, type, version, data)", &rows).await
    }
}
