//! Results to standard output or a file, and everything else to standard error.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use super::advice::voice;
use crate::{
    app::{App, Error, Fault, Result},
    league::{Remark, Warning},
};

/// A sheet with a wrong column has a problem in every row, and the first screens tell the story.
const MOST_MESSAGES: usize = 1000;

pub fn write(file: Option<&Path>, bytes: &[u8]) -> Result<()> {
    Sink::to(file).write(bytes)
}

/// A file, which is not touched until there is something to write, or else standard output.
pub struct Sink<'a> {
    path: Option<&'a Path>,
    file: Option<File>,
}

impl<'a> Sink<'a> {
    pub fn to(path: Option<&'a Path>) -> Self {
        Self { path: path.filter(|&path| path != Path::new("-")), file: None }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.path else {
            let mut out = io::stdout().lock();
            return match out.write_all(bytes).and_then(|()| out.flush()) {
                // The reader has seen enough, as `head` does.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written.map_err(Fault::file("standard output"))?),
            };
        };
        let file = match &mut self.file {
            Some(file) => file,
            None if holds_records(path) => return Err(Fault::Taken(path.into()).into()),
            None => self.file.insert(File::create(path).map_err(Fault::file(path))?),
        };
        Ok(file.write_all(bytes).map_err(Fault::file(path))?)
    }
}

/// Whether it is a SQLite database, its WAL, or an export. A pipe or a device is never read.
fn holds_records(file: &Path) -> bool {
    const STARTS: [&[u8]; 3] = [App::BACKUP_START, b"\x37\x7f\x06", App::EXPORT_START];
    let mut start = Vec::new();
    file.is_file()
        && File::open(file).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
        && STARTS.iter().any(|ours| start.starts_with(ours))
}

pub fn say(line: impl std::fmt::Display) -> Result<()> {
    write(None, format!("{line}\n").as_bytes())
}

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(Fault::internal)? + "\n")
}

pub fn warnings(warnings: &[Warning]) {
    list("warning", warnings);
}

pub fn error(error: &Error) {
    match error {
        Error::Refused(refusals) => {
            list("error", refusals);
            if refusals.len() > 1 {
                aside(format_args!("{} problems. Nothing was recorded.", refusals.len()));
            }
        }
        Error::Conflict(conflict) => {
            aside(format_args!("conflict: {conflict}"));
            conflict.card.iter().for_each(|card| aside(card.text().trim_end()));
        }
        Error::Fault(fault) => list("error", &[fault.remark()]),
    }
}

fn list<C>(label: &str, messages: &[Remark<C>]) {
    messages
        .iter()
        .take(MOST_MESSAGES)
        .for_each(|message| aside(format_args!("{label}: {}", message.told(voice))));
    if let Some(more @ 1..) = messages.len().checked_sub(MOST_MESSAGES) {
        aside(format_args!("{label}: and {more} more"));
    }
}

/// A message may quote a file, whose control characters must not reach the terminal.
pub fn aside(line: impl std::fmt::Display) {
    let line = line.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    // There is nowhere left to report a closed standard error.
    _ = writeln!(io::stderr(), "{line}");
}
