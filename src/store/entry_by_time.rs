//! Finds the entry that was newest at a given moment. Timestamps rise through a log except at a setback, which
//! is an entry dated earlier than the previous one because a clock was corrected. Setbacks are stored in a
//! view, so that the entries between them can be found by binary search.

use std::str::FromStr;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, SubsecRound, Utc};
use sqlx::AssertSqlSafe;

use super::{Entry, Head, LeagueKey, SystemError, Tx, sql::params};
use crate::league::EntryNumber;

/// Scanning this many entries costs about as much as one more query.
const SHORT_WALK: i64 = 500;
const SETBACKS_IN_THE_LOG: &str = "SELECT league, entry FROM ( \
    SELECT league, entry, recorded_at, lag(recorded_at) OVER (ORDER BY entry) AS previous FROM entries WHERE league = $1 \
    ) AS dated WHERE recorded_at < previous";

/// A point in a league's past.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    Entry(EntryNumber),
    Time(DateTime<Utc>),
}

/// A time without a zone is local, and a date alone means the end of that day.
impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let iso = text.trim().replacen(' ', "T", 1);
        let local = || {
            let end_of_day = || iso.parse::<NaiveDate>().ok()?.and_hms_micro_opt(23, 59, 59, 999_999);
            let to_the_minute = || NaiveDateTime::parse_from_str(&iso, "%Y-%m-%dT%H:%M").ok();
            let time = iso.parse::<NaiveDateTime>().ok().or_else(to_the_minute).or_else(end_of_day)?;
            Some(time.and_local_timezone(Local).latest()?.to_utc())
        };
        (text.parse().ok().map(Self::Entry))
            .or_else(|| iso.parse().ok().or_else(local).map(Self::Time))
            .ok_or_else(|| {
                format!("\"{text}\" is no moment: give an entry's number, or a time such as 2026-10-07T21:30")
            })
    }
}

/// Returns the newest entry at that moment. `head` must be the league's current head.
pub async fn entry_at(tx: &mut Tx, head: &Head, moment: Moment) -> Result<Option<Entry>, SystemError> {
    let time = match moment {
        Moment::Entry(number) => return tx.entry(head.key, number).await,
        // At the present or any future time, every entry exists, even one that a wrong clock dated years
        // ahead.
        Moment::Time(time) if time >= Utc::now() => return tx.entry(head.key, head.entry).await,
        Moment::Time(time) => time.trunc_subsecs(6),
    };
    // Start from the last setback that is dated no later than `time`. Every later setback is dated after
    // `time`, and so are all the entries that follow it.
    let sql = "SELECT coalesce(max(entry), 0) FROM view_setbacks s WHERE league = $1 AND \
               (SELECT recorded_at FROM entries e WHERE e.league = s.league AND e.entry = s.entry) <= $2";
    let mut low = tx.row(sql, &params![head.key, time]).await?.map_or(0, |(entry,)| entry);
    let mut high = head.entry.0;
    while high - low > SHORT_WALK {
        let middle = low.midpoint(high);
        let is_by_then =
            tx.entry(head.key, EntryNumber(middle)).await?.is_some_and(|it| it.recorded_at <= time);
        *(if is_by_then { &mut low } else { &mut high }) = middle;
    }
    let newest = "e.entry BETWEEN $2 AND $3 AND e.recorded_at <= $4 ORDER BY e.entry DESC LIMIT 1";
    Ok(tx.select_entries(newest, &params![head.key, low, high, time]).await?.pop())
}

/// Records `entry`, which directly follows `head`, as a setback if it is dated before `head`.
pub(super) async fn note_any_setback(tx: &mut Tx, head: &Head, entry: &Entry) -> Result<(), SystemError> {
    if head.entry.0 > 0 && entry.recorded_at < head.recorded_at {
        tx.insert("view_setbacks (league, entry)", &[params![head.key, entry.number.0]]).await?;
    }
    Ok(())
}

pub(super) async fn rebuild_setbacks(tx: &mut Tx, league: LeagueKey) -> Result<(), SystemError> {
    let sql = format!("INSERT INTO view_setbacks {SETBACKS_IN_THE_LOG}");
    tx.execute(AssertSqlSafe(sql), &params![league]).await.map(drop)
}

pub(super) async fn are_setbacks_right(tx: &mut Tx, league: LeagueKey) -> Result<bool, SystemError> {
    let [logged, viewed] = [SETBACKS_IN_THE_LOG, "SELECT league, entry FROM view_setbacks WHERE league = $1"]
        .map(|sql| AssertSqlSafe(format!("{sql} ORDER BY entry")));
    let params = params![league];
    Ok(tx.rows::<(i64, i64)>(logged, &params).await? == tx.rows(viewed, &params).await?)
}
