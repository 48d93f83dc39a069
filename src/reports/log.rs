//! Reports that show the event log to people.

use chrono::{DateTime, Local, SecondsFormat, Utc};
use serde::Serialize;

use super::{Block, Cell, Document, Link, Table, row};
use crate::league::{EntryNumber, Recorded};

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

impl LogLine {
    pub fn entry_cell(&self) -> Cell {
        Cell::from(self.entry.0).link(Link::Entry(self.entry))
    }

    /// Returns the time of the entry to the minute, in this computer's time zone.
    pub fn local_time(&self) -> String {
        self.recorded_at.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
    }

    /// Returns the summary, together with the imported file's name and the entry that undid this one, if any.
    pub fn sentence(&self) -> String {
        let undone = self.undone_by.map(|undo| format!("[Undone by entry {undo}] ")).unwrap_or_default();
        let file = self.file.as_ref().map(|file| format!(" (from {file})")).unwrap_or_default();
        format!("{undone}{}{file}", self.summary)
    }

    /// Adds this entry's number, time, actor, summary and reason to the top of `document`.
    pub fn heading(&self, document: Document) -> Document {
        let mut document = document
            .subtitle(format!("Entry {}, recorded {} by {}", self.entry, self.local_time(), self.actor))
            .with(Block::Text(self.sentence()));
        if let Some(reason) = &self.reason {
            document.push(Block::Text(format!("Reason: {reason}")));
        }
        document
    }
}

pub fn log(league: &str, lines: &[LogLine]) -> Document {
    let table = |time: fn(&LogLine) -> String| {
        let mut table = Table::new(["entry", "recorded_at", "actor", "summary", "reason"]);
        for line in lines {
            table.push(row![
                line.entry_cell(),
                time(line),
                &line.actor,
                line.sentence(),
                line.reason.as_ref()
            ]);
        }
        table
    };
    // CSV and JSON carry the exact time, so that a program can pass it to `--as-of`.
    let data = table(|line| line.recorded_at.to_rfc3339_opts(SecondsFormat::Micros, true));
    Document { data: Some(data), ..Document::new("Log").subtitle(league).with(table(LogLine::local_time)) }
}

/// Returns a table of one entry's events in their stored form.
pub fn raw_events(league: &str, line: &LogLine, events: &[Recorded]) -> serde_json::Result<Document> {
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
    Ok(line.heading(Document::new("Events").subtitle(league)).with(table))
}
