//! Reads CSV and other delimited text.
//!
//! The csv crate's reader is not used. It splits `1, "Fenn, Zoë"` inside the name, and silently lets an
//! unclosed quote swallow the rows below.

use std::borrow::Cow;

use super::{
    Source,
    grid::{FileLine, Intake},
};
use crate::league::{Refusal, names::looks_like_a_formula, refuse};

pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// Returns the separator that a first line such as `sep=;` names.
pub fn declared_separator(text: &str) -> Option<u8> {
    match text.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] => {
            Some(*separator).filter(|byte| byte.is_ascii() && !b"\"\n".contains(byte))
        }
        _ => None,
    }
}

/// Returns the lines that are not empty. The iterator ends after an error.
pub fn lines<'a>(
    source: &'a Source,
    text: &'a str,
    separator: u8,
) -> impl Iterator<Item = Result<FileLine, Refusal>> + 'a {
    let mut reader = DelimitedReader { rest: text, number: 1, separator };
    let mut intake = Intake::default();
    let mut line = FileLine::default();
    std::iter::from_fn(move || {
        while !reader.rest.is_empty() {
            if let Err(refusal) = reader.fill(&mut line) {
                reader.rest = "";
                return Some(Err(refusal.at(source.line(line.number))));
            }
            if !line.is_empty() {
                let next = line.with_same_room();
                let counted = intake.count_line(&line).map_err(|refusal| refusal.at(source.place()));
                return Some(counted.map(|()| std::mem::replace(&mut line, next)));
            }
        }
        None
    })
}

struct DelimitedReader<'a> {
    rest: &'a str,
    number: usize,
    separator: u8,
}

impl<'a> DelimitedReader<'a> {
    fn fill(&mut self, line: &mut FileLine) -> Result<(), Refusal> {
        line.number = self.number;
        for index in 0.. {
            line.put(index, unprotected(&self.cell()?))?;
            let ending = self.rest.bytes().next();
            self.rest = self.rest.get(1..).unwrap_or_default();
            if ending != Some(self.separator) {
                line.width = Some(index + 1);
                break;
            }
        }
        self.number += 1;
        Ok(())
    }

    fn cell(&mut self) -> Result<Cow<'a, str>, Refusal> {
        let (plain, after) = self.split_at_separator(self.rest);
        if let Some(inside) = plain.trim_start().strip_prefix('"') {
            let quoted = &self.rest[plain.len() - inside.len()..];
            if let Some(end) = closing_quote(quoted) {
                let (text, (trailing, after)) = (&quoted[..end], self.split_at_separator(&quoted[end + 1..]));
                if trailing.trim().is_empty() {
                    self.number += text.matches('\n').count();
                    self.rest = after;
                    return Ok(if text.contains('"') {
                        text.replace("\"\"", "\"").into()
                    } else {
                        text.into()
                    });
                }
            }
            // A nickname such as `"Big Al" Ito` is not a quoted cell.
            if !inside.contains('"') {
                refuse!(
                    UnreadableFile,
                    "a quotation mark opens a cell and none ends it",
                    "add or remove one"
                );
            }
        }
        self.rest = after;
        Ok(plain.into())
    }

    fn split_at_separator(&self, text: &'a str) -> (&'a str, &'a str) {
        text.split_at(
            text.bytes().position(|byte| byte == self.separator || byte == b'\n').unwrap_or(text.len()),
        )
    }
}

/// Finds the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Removes the escaping that stops a spreadsheet from treating text as a formula (`'=A1`) or a number
/// (`="007"`).
pub fn unprotected(text: &str) -> &str {
    let text = text.trim_start_matches(' ');
    match text.strip_prefix('\'') {
        Some(rest) if looks_like_a_formula(rest) => rest,
        _ => text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text),
    }
}
