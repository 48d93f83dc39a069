//! Results to standard output or a file, and everything else to standard error.

use std::{
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::advice::step_wording;
use crate::{
    app::{Error, OutputFile, Result, SystemError},
    league::{Diagnostic, Warning},
};

/// A sheet with a wrong column has a problem in every row, and the first screens tell the story.
const MOST_MESSAGES: usize = 1000;

// Where a command's result goes. As a doc comment, this would replace the help of every command that has it.
#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to this file
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace that file even if it is not just as pinfall wrote it
    #[arg(long)]
    yes: bool,
}

impl Destination {
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut sink = self.sink();
        sink.write(bytes)?;
        sink.finish()
    }

    pub fn sink(&self) -> Sink<'_> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        Sink { path, file: None, is_confirmed: self.yes }
    }
}

/// Writes to the file, or to standard output if there is no file.
pub fn write(file: Option<&Path>, bytes: &[u8]) -> Result<()> {
    Destination { output: file.map(Into::into), yes: false }.write(bytes)
}

/// A result that is written in parts. A file gets its name only when the sink is finished.
pub struct Sink<'a> {
    path: Option<&'a Path>,
    file: Option<OutputFile>,
    is_confirmed: bool,
}

impl Sink<'_> {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.path else {
            let mut out = io::stdout().lock();
            return match out.write_all(bytes).and_then(|()| out.flush()) {
                // The reader has seen enough, as `head` does.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written.map_err(SystemError::file("standard output"))?),
            };
        };
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(OutputFile::for_report(path)?),
        };
        Ok(file.write_all(bytes).map_err(SystemError::file(path))?)
    }

    pub fn finish(self) -> Result<()> {
        self.file.map_or(Ok(()), |file| file.finish_report(self.is_confirmed))
    }
}

pub fn say(line: impl std::fmt::Display) -> Result<()> {
    write(None, format!("{line}\n").as_bytes())
}

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(SystemError::internal)? + "\n")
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
        Error::System(fault) => list("error", &[fault.diagnostic()]),
    }
}

fn list<C>(label: &str, messages: &[Diagnostic<C>]) {
    messages
        .iter()
        .take(MOST_MESSAGES)
        .for_each(|message| aside(format_args!("{label}: {}", message.told(step_wording))));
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
