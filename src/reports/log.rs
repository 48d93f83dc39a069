//! Reports that show the event log to people.

use chrono::{DateTime, Local, SecondsFormat, Utc};
use serde::Serialize;

use super::{Block, Cell, Document, Link, Table, row};
use crate::league::{EntryNumber, League, Recorded};

/// One recorded command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct LogLine {
    pub entry: EntryNumber,
    pub recorded_at: DateTime<Utc>,
    pub actor: String,
    /// Which command it was, such as `import-scores`.
    pub action: String,
    pub summary: String,
    /// Null for the public.
    pub reason: Option<String>,
    /// The name of the file that was imported. Null for the public.
    pub file: Option<String>,
    /// Whether it changed or undid what was recorded, so that its notice is worth reading.
    pub is_correction: bool,
    pub undoes: Option<EntryNumber>,
    pub undone_by: Option<EntryNumber>,
}

/// Writes a time as the league's own clocks and region have it. A league with no time zone uses this computer's.
pub fn local_time(league: &League, time: DateTime<Utc>) -> String {
    league.region.date_and_time(match league.time_zone {
        Some(zone) => time.with_timezone(&zone).naive_local(),
        None => time.with_timezone(&Local).naive_local(),
    })
}

impl LogLine {
    pub fn entry_cell(&self) -> Cell {
        Cell::from(self.entry.0).link(Link::Entry(self.entry))
    }

    /// Returns the summary, together with the imported file's name.
    pub fn sentence(&self) -> String {
        match &self.file {
            Some(file) => format!("{} (from {file})", self.summary),
            None => self.summary.clone(),
        }
    }

    /// Returns the sentence for a table that lists entries by number, with the undo's number if it has one.
    fn numbered_sentence(&self) -> String {
        match (self.undone_by, self.undoes) {
            (Some(undo), _) => format!("[Undone by entry {undo}] {}", self.sentence()),
            (None, Some(target)) => format!("[Undoes entry {target}] {}", self.sentence()),
            (None, None) => self.sentence(),
        }
    }

    /// Adds this entry's time, actor, summary and reason to the top of `document`.
    pub fn heading(&self, league: &League, document: Document) -> Document {
        let mut document = document
            .subtitle(format!("Recorded {} by {}", local_time(league, self.recorded_at), self.actor))
            .with(Block::Text(self.sentence()));
        if self.undone_by.is_some() {
            document.push(Block::Text("This has since been undone.".into()));
        }
        if let Some(reason) = &self.reason {
            document.push(Block::Text(format!("Reason: {reason}")));
        }
        document
    }
}

pub fn log(league: &League, lines: &[LogLine]) -> Document {
    let table = |time: &dyn Fn(&LogLine) -> String| {
        let mut table = Table::new(["entry", "recorded_at", "actor", "summary", "reason"]);
        for line in lines {
            table.push(row![
                line.entry_cell(),
                time(line),
                &line.actor,
                line.numbered_sentence(),
                line.reason.as_ref()
            ]);
        }
        table
    };
    // CSV and JSON carry the exact time, so that a program can pass it to `--as-of`.
    let data = table(&|line| line.recorded_at.to_rfc3339_opts(SecondsFormat::Micros, true));
    Document {
        data: Some(data),
        ..Document::new("Log")
            .subtitle(&league.name)
            .with(table(&|line| local_time(league, line.recorded_at)))
    }
}

/// Returns a table of one entry's events in their stored form.
pub fn raw_events(league: &League, line: &LogLine, events: &[Recorded]) -> serde_json::Result<Document> {
    let mut table = Table::new(["position", "season", "stream", "type", "version", "data", "private"]);
    for Recorded { position, stream, event, .. } in events {
        let stored = event.encode()?;
        let season = stream.season().unwrap_or_default();
        table.push(row![
            position.0,
            season.0,
            stream.id(),
            &*stored.kind,
            stored.version,
            &*stored.data,
            stored.private.as_deref()
        ]);
    }
    Ok(line.heading(league, Document::new("Events").subtitle(&league.name)).with(table))
}
