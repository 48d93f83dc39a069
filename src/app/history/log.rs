use std::ops::RangeInclusive;

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::Deserialize;

use super::{Narrator, narrator::EntryFilter, search::Stretches};
use crate::{
    app::{App, Audience, Moment, Query, ReadContext, Reading, Result, SystemError},
    league::{Action, EntryNumber, Footprint, Week, refuse},
    reports::{self, Document, LogLine},
    store::{Entry, GamesOf, Head, LogRange, Tx, entry_by_time},
};

/// The most entries that are described at a time.
const BATCH: i64 = 5_000;
/// The most entries in a format that is built whole in memory, such as a workbook or a PDF.
const MOST_AT_ONCE: usize = 50_000;
/// A search costs about as much as describing this many entries.
const BEFORE_A_SEARCH: i64 = 200;

/// Every recorded command, oldest first
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Log {
    /// Only the entries about this bowler
    #[arg(long)]
    pub bowler: Option<String>,
    /// Only those about this team
    #[arg(long)]
    pub team: Option<String>,
    /// Only those about this week
    #[arg(long)]
    pub week: Option<Week>,
    /// Only those recorded on this day
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Only those after this entry
    #[arg(long, value_name = "ENTRY")]
    pub after: Option<EntryNumber>,
    /// Only those before this entry
    #[arg(long, value_name = "ENTRY")]
    pub before: Option<EntryNumber>,
    /// Only the oldest N of them
    #[arg(long, value_name = "N", conflicts_with = "last")]
    pub first: Option<u32>,
    /// Only the newest N of them
    #[arg(long, value_name = "N")]
    pub last: Option<u32>,
    /// Show this entry's raw events instead
    #[arg(long, value_name = "ENTRY")]
    #[arg(conflicts_with_all = ["bowler", "team", "week", "date", "after", "before", "first", "last"])]
    pub events: Option<EntryNumber>,
}

/// A callback that receives the lines a batch at a time, oldest first.
type Listener<'a> = &'a mut (dyn FnMut(Vec<LogLine>) -> Result<()> + Send);

/// The bowler, week or team that the listed entries must be about.
#[derive(Default)]
struct Subjects {
    concerns: Vec<EntryFilter<'static>>,
    /// The games that currently name the first of the `concerns`.
    games: Vec<GamesOf>,
}

#[async_trait]
impl Query for Log {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        let mut reading = app.reading(read_context).await?;
        let Some(number) = self.events else {
            let lines = self.lines(&mut reading, read_context).await?;
            return Ok(reports::log(&reading.league, &lines));
        };
        if read_context.audience != Audience::Secretary {
            refuse!(Forbidden, "an entry's raw events are not public", "sign in to see them");
        }
        let Reading { tx, head, league, .. } = &mut reading;
        let (entry, line) = told_entry(tx, head, number).await?;
        let events = tx.events(LogRange::of_entry(head, &entry), |_| true).await?;
        Ok(reports::raw_events(league, &line, &events).map_err(SystemError::internal)?)
    }
}

/// Returns the lines of [`Log`], oldest first. One page of lines is cheap, however long the log is.
pub async fn log(app: &App, read_context: &ReadContext, log: &Log) -> Result<Vec<LogLine>> {
    log.lines(&mut app.reading(read_context).await?, read_context).await
}

/// Passes the report of [`Log`] to `each` in one or more parts, so that a long log is never all in memory.
pub async fn log_in_parts(
    app: &App,
    read_context: &ReadContext,
    log: &Log,
    mut each: impl FnMut(Document) -> Result<()> + Send,
) -> Result<()> {
    if log.events.is_some() {
        return each(app.ask(read_context, log).await?);
    }
    let superseded = app.superseded(read_context).await?;
    let mut reading = app.reading(read_context).await?;
    let league = reading.league.clone();
    let mut part = Vec::new();
    let mut give = |lines: &[LogLine]| {
        let mut document = reports::log(&league, lines);
        document.subtitles.extend(superseded.clone());
        each(document)
    };
    let mut gather = |lines| {
        part.extend(lines);
        while part.len() > BATCH as usize {
            give(&Vec::from_iter(part.drain(..BATCH as usize)))?;
        }
        Ok(())
    };
    log.tell(&mut reading, read_context, &mut gather).await?;
    give(&part)
}

impl Log {
    async fn lines(&self, reading: &mut Reading, read_context: &ReadContext) -> Result<Vec<LogLine>> {
        let mut all = Vec::new();
        let mut gather = |lines| {
            all.extend(lines);
            if all.len() > MOST_AT_ONCE {
                refuse!(
                    TooLarge,
                    "that is more than {MOST_AT_ONCE} entries, which is too many for this format",
                    "ask for one bowler, team, week or date",
                    "take them as CSV"
                );
            }
            Ok(())
        };
        self.tell(reading, read_context, &mut gather).await?;
        Ok(all)
    }

    async fn tell(
        &self,
        reading: &mut Reading,
        read_context: &ReadContext,
        listener: Listener<'_>,
    ) -> Result<()> {
        let (Subjects { concerns, games }, audience) =
            (self.subjects(reading, read_context).await?, read_context.audience);
        let Reading { tx, head, newest, .. } = reading;
        let mut stretches = Stretches::whole(self.range(tx, head, newest).await?);
        let mut narrator = Narrator::new(tx, head, audience, &concerns).await?;
        let is_backwards = self.last.is_some();
        let mut lacking = self.last.or(self.first).map_or(usize::MAX, |n| n as usize);
        let mut unsearched = concerns.first();
        let mut newest_first = Vec::new();
        let mut step =
            lacking.min(if unsearched.is_some() { BEFORE_A_SEARCH } else { BATCH } as usize) as i64;
        while lacking > 0
            && let Some(entries) = stretches.take(step, is_backwards)
        {
            let mut lines = narrator.tell(tx, entries).await?;
            if is_backwards {
                lines.reverse();
            }
            let lines: Vec<_> = lines.into_iter().take(lacking).map(|line| audience.sees(line)).collect();
            let found = lines.len();
            lacking -= found;
            if is_backwards {
                newest_first.extend(lines)
            } else {
                listener(lines)?
            }
            if lacking > 0
                && step >= BEFORE_A_SEARCH
                && let Some(concern) = unsearched.take()
            {
                stretches.narrow(tx, newest, concern, &games).await?;
            }
            // The next step reads enough entries to find the remaining lines, at the rate of matches in this
            // step.
            let enough =
                (step as usize).saturating_mul(lacking).checked_div(found).unwrap_or(step as usize * 2);
            let most = if unsearched.is_some() { BEFORE_A_SEARCH } else { BATCH };
            step = enough.clamp(BEFORE_A_SEARCH as usize, most as usize) as i64;
        }
        newest_first.reverse();
        listener(newest_first)
    }

    async fn range(&self, tx: &mut Tx, head: &Head, newest: &Head) -> Result<RangeInclusive<i64>> {
        let mut after = self.after.unwrap_or_default().0.clamp(0, head.entry.0);
        let mut through = self.before.map_or(head.entry.0, |before| before.0.clamp(1, head.entry.0 + 1) - 1);
        if let Some(date) = self.date {
            after = after.max(newest_by_the_end_of(tx, newest, date.pred_opt()).await?);
            through = through.min(newest_by_the_end_of(tx, newest, Some(date)).await?);
        }
        Ok(after + 1..=through)
    }

    async fn subjects(&self, reading: &mut Reading, read_context: &ReadContext) -> Result<Subjects> {
        let mut subjects = Subjects::default();
        if let Some(name) = &self.bowler {
            let person = reading.league.people.find(name)?.clone();
            let games = person.ids().map(GamesOf::Bowler).collect();
            subjects.add(games, move |footprint| person.ids().any(|id| footprint.names_bowler(id)));
        }
        if let Some(week) = self.week {
            let season = reading.season_of(read_context)?;
            subjects
                .add(vec![GamesOf::Week(season, week)], move |footprint| footprint.names_week(season, week));
        }
        if let Some(name) = &self.team {
            let season = reading.season_of(read_context)?;
            let team = reading.set_up(season).await?.season(season).find_team(name)?.id;
            subjects
                .add(vec![GamesOf::TotalsOfTeam(season, team)], move |footprint| footprint.names_team(team));
        }
        Ok(subjects)
    }
}

impl Subjects {
    fn add(&mut self, games: Vec<GamesOf>, concern: impl Fn(&Footprint) -> bool + Send + Sync + 'static) {
        if self.concerns.is_empty() {
            self.games = games;
        }
        self.concerns.push(Box::new(concern));
    }
}

async fn newest_by_the_end_of(tx: &mut Tx, head: &Head, day: Option<NaiveDate>) -> Result<i64> {
    let Some(moment) = day.and_then(|day| day.to_string().parse::<Moment>().ok()) else { return Ok(0) };
    Ok(entry_by_time::entry_at(tx, head, moment).await?.map_or(0, |entry| entry.number.0))
}

/// Returns an entry, or refuses if it had not been recorded by `head`.
pub async fn find_entry(tx: &mut Tx, head: &Head, number: EntryNumber) -> Result<Entry> {
    let newest = head.entry;
    match tx.entry(head.key, number).await? {
        Some(entry) if number <= newest => Ok(entry),
        _ => refuse!(UnknownEntry, "there is no entry {number}", "give 1 to {newest}", Action::Log),
    }
}

pub async fn told_entry(tx: &mut Tx, head: &Head, number: EntryNumber) -> Result<(Entry, LogLine)> {
    let entry = find_entry(tx, head, number).await?;
    let line =
        Narrator::new(tx, head, Audience::Secretary, &[]).await?.tell(tx, number..=number).await?.pop();
    Ok((entry, line.ok_or_else(|| SystemError::internal(format!("entry {number} has no events")))?))
}
