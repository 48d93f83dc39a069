//! Restores leagues from an export. Every line is checked, and the caller commits only at the end.

use std::io::{BufRead, Read};

use uuid::Uuid;

use super::{
    Entry, Head, Note, SystemError, Tx, audit,
    chain::Part,
    export::{ExportLine, FORMAT},
    replay,
    stored_event::StoredEvent,
    walk::{Chain, LogItem},
};
use crate::league::{Action, Code, Encoded, Fix, Input, PartId, Place, Refusal, names, refusal};

/// The longest line that is accepted, in bytes. The longest real lines are a season's final standings and an
/// erasure's list of parts.
pub(super) const LONGEST_LINE: u64 = 8 << 20;
/// Rows are written once this many bytes of their lines have been read.
const BATCH_BYTES: usize = 1 << 20;

/// Why a restore stopped.
#[derive(Debug)]
pub enum Stopped {
    Refused(Refusal),
    SystemError(SystemError),
}

impl From<SystemError> for Stopped {
    fn from(fault: SystemError) -> Self {
        Self::SystemError(fault)
    }
}

/// An export that is being read.
pub struct ExportReader<'a> {
    input: &'a mut (dyn BufRead + Send),
    name: &'a str,
    line: Vec<u8>,
    number: usize,
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    events: Vec<StoredEvent<'static>>,
    parts: Vec<Part>,
    bytes: usize,
}

impl<'a> ExportReader<'a> {
    pub fn new(name: &'a str, input: &'a mut (dyn BufRead + Send)) -> Self {
        Self { input, name, line: Vec::new(), number: 0 }
    }

    /// Moves to the next line that isn't blank. Returns `false` at the end of the file.
    fn advance(&mut self) -> Result<bool, Stopped> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = (&mut *self.input).take(LONGEST_LINE + 1).read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| self.refuse(Code::UnreadableFile, error))?;
            if length as u64 > LONGEST_LINE {
                return Err(
                    self.refuse(Code::TooLarge, "the line is longer than any in an export: check the file")
                );
            }
            if self.number == 1 && self.line.starts_with("\u{feff}".as_bytes()) {
                self.line.drain(..3);
            }
            if length == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn next(&mut self) -> Result<(), Stopped> {
        if self.advance()? { Ok(()) } else { Err(self.damaged("it ends too soon")) }
    }

    fn parse(&self) -> Result<ExportLine<'_>, Stopped> {
        serde_json::from_slice(&self.line)
            .map_err(|error| self.damaged(format!("the line can't be read from column {}", error.column())))
    }

    fn check_format(&mut self) -> Result<(), Stopped> {
        self.advance()?;
        let (problem, fix): (String, Fix) = match self.parse() {
            Ok(ExportLine::Pinfall { format: FORMAT }) => return Ok(()),
            Ok(ExportLine::Pinfall { format }) if format > FORMAT => {
                (format!("this is format {format}, from a newer pinfall"), "upgrade the program".into())
            }
            _ if self.line.starts_with(b"SQLite format 3") => (
                "this is a database or a backup, and not an export".into(),
                Input::Db.give("its name").purpose("to open it as it is"),
            ),
            _ => ("this is not an export".into(), Action::Export.purpose("to make one")),
        };
        Err(self.placed(refusal!(UnreadableFile, problem, fix)))
    }

    fn refuse(&self, code: Code, problem: impl ToString) -> Stopped {
        self.placed(code.because(problem))
    }

    fn placed(&self, refusal: Refusal) -> Stopped {
        let place = Place { file: self.name.into(), line: Some(self.number), ..Place::default() };
        Stopped::Refused(refusal.at(place))
    }

    fn damaged(&self, problem: impl std::fmt::Display) -> Stopped {
        let message = format!(
            "{problem}. The file was altered or cut short, and nothing was restored: export it again"
        );
        self.refuse(Code::UnreadableFile, message)
    }

    /// Turns an error that would mean damage in a database into a refusal that blames the export file.
    fn blame(&self, fault: SystemError) -> Stopped {
        match fault {
            SystemError::Broken { .. } => self.damaged(fault),
            _ if fault.is_duplicate() => self.damaged("it repeats a name or an id"),
            _ => fault.into(),
        }
    }
}

/// Adds the file's leagues, or only the one with that name or id, and builds their views.
pub async fn restore(
    tx: &mut Tx,
    file: &mut ExportReader<'_>,
    only: Option<&str>,
) -> Result<Vec<Head>, Stopped> {
    file.check_format()?;
    let mut restored = Vec::new();
    let mut seen = 0;
    loop {
        file.next()?;
        let (id, name) = match file.parse()? {
            ExportLine::League { id, name } if names::tidy(&name).is_ok() => (id, name.into_owned()),
            ExportLine::End { leagues } if leagues == seen => break,
            ExportLine::End { leagues } => {
                return Err(file.damaged(format!("it has {seen} of {leagues} leagues")));
            }
            _ => return Err(file.damaged("a league should begin here")),
        };
        seen += 1;
        if only.is_none_or(|only| names::key(only) == names::key(&name) || Uuid::try_parse(only) == Ok(id)) {
            restored.push(restore_league(tx, file, id, &name).await?);
        } else {
            read_league(tx, file, id, None).await?;
        }
    }
    if file.advance()? {
        return Err(file.damaged("it goes on after its end"));
    }
    Ok(restored)
}

async fn restore_league(
    tx: &mut Tx,
    file: &mut ExportReader<'_>,
    id: Uuid,
    name: &str,
) -> Result<Head, Stopped> {
    tx.add_league(id, name).await?;
    let found = tx.leagues().await?.into_iter().find(|head| head.id == id);
    let mut head = match found {
        Some(head) if head.entry.0 == 0 => head,
        taken => {
            let name = taken.as_ref().map_or(name, |head| &head.name);
            return Err(file.placed(refusal!(
                AlreadyExists,
                "the database already has {name}, and a restore never overwrites",
                Input::Db.give("another database"),
                Input::League.purpose("to choose one of the file's leagues")
            )));
        }
    };
    let last = read_league(tx, file, id, Some(&head)).await?;
    head.advance_to(&last);
    tx.save_head(&head).await?;
    if let Err(fault) = replay::rebuild(tx, &head, |_| {}).await {
        let fault = audit::traced(tx, &head, fault).await;
        return Err(file.blame(fault));
    }
    match tx.league_view(head.key).await? {
        Some(league) if league.name == name => Ok(head),
        _ => Err(file.damaged(format!("the league's events don't name it \"{name}\""))),
    }
}

/// Checks one league's lines, writes them if `into` is given, and returns the league's last entry.
async fn read_league(
    tx: &mut Tx,
    file: &mut ExportReader<'_>,
    id: Uuid,
    into: Option<&Head>,
) -> Result<Entry, Stopped> {
    let mut chain = Chain::new(id);
    let mut batch = Batch::default();
    loop {
        file.next()?;
        batch.bytes += file.line.len();
        match file.parse()? {
            ExportLine::Head { entry, position, hash } => {
                let last = chain.finish(entry, position, &hash).map_err(|fault| file.blame(fault))?;
                write_batch(tx, into, batch).await.map_err(|fault| file.blame(fault))?;
                return Ok(last);
            }
            line => batch.add(line, &mut chain).map_err(|fault| file.blame(fault))?,
        }
        if batch.bytes >= BATCH_BYTES {
            write_batch(tx, into, std::mem::take(&mut batch)).await.map_err(|fault| file.blame(fault))?;
        }
    }
}

async fn write_batch(tx: &mut Tx, into: Option<&Head>, batch: Batch) -> Result<(), SystemError> {
    let Some(head) = into else { return Ok(()) };
    tx.insert_entries(head.key, &batch.entries).await?;
    tx.insert_events(head.key, &batch.events).await?;
    tx.insert_parts(head.key, &batch.parts).await
}

impl Batch {
    fn add(&mut self, line: ExportLine<'_>, chain: &mut Chain) -> Result<(), SystemError> {
        match line {
            ExportLine::Entry {
                number,
                command_id,
                recorded_at,
                actor,
                action,
                undoes,
                correction,
                first_position,
                last_position,
                hash,
            } => {
                let entry = Entry {
                    number,
                    command_id,
                    recorded_at,
                    actor: actor.into(),
                    action: action.into(),
                    undoes,
                    correction,
                    first_position,
                    last_position,
                    hash: hash.into(),
                    request: None,
                    note: Note::default(),
                };
                chain.add(LogItem::Entry(&entry))?;
                self.entries.push(entry);
            }
            ExportLine::Event { position, season, stream, kind, version, data } => {
                let kind = kind.to_owned().into();
                let data = data.get().to_owned().into();
                let encoded = Encoded { kind, version, data, private: None };
                let event = StoredEvent { position, entry: chain.entry(), season, stream, encoded };
                chain.add(LogItem::Event(&event))?;
                self.events.push(event);
            }
            ExportLine::Private { position, digest, salt, data } => {
                let id = PartId { entry: chain.entry(), position };
                let data = data.map(|data| data.get().into());
                let part = Part { id, digest: digest.into(), salt: salt.map(String::from), data };
                chain.add(LogItem::Part(&part))?;
                self.parts.push(part);
            }
            _ => return Err(SystemError::broken(chain.entry(), "the league's head should follow it")),
        }
        Ok(())
    }
}
