//! Reads CSV and other delimited text.

use std::io::Cursor;

use csv::{ReaderBuilder, StringRecord};

use super::lines::{FileLine, SizeCounter};
use crate::{
    league::{Refusal, names::looks_like_a_formula, refuse},
    sheets::source::Source,
};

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

/// Returns the lines that are not empty.
pub fn lines<'a>(
    source: &'a Source,
    text: &str,
    separator: u8,
) -> impl Iterator<Item = Result<FileLine, Refusal>> + use<'a> {
    // People type a space after a comma, and the csv crate sees a quotation mark only at the start of a cell.
    let between = char::from(separator);
    let text = text.replace(&format!("{between} \""), &format!("{between}\""));
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(Cursor::new(text));
    let mut size = SizeCounter::default();
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().clone();
            // Reading can't fail, because the text is in memory and rows may differ in length.
            if !reader.read_record(&mut record).unwrap_or(false) {
                return None;
            }
            let typed = &reader.get_ref().get_ref().as_bytes()
                [start.byte() as usize..reader.position().byte() as usize];
            let empty_lines_above = typed.iter().take_while(|&&byte| byte == b'\n').count();
            let number = start.line() as usize + empty_lines_above;
            match line_of(number, &record, typed) {
                Err(refusal) => return Some(Err(refusal.at(source.line(number)))),
                Ok(line) if line.is_empty() => {}
                Ok(line) => {
                    let counted = size.count_line(&line).map_err(|refusal| refusal.at(source.place()));
                    return Some(counted.map(|()| line));
                }
            }
        }
    })
}

fn line_of(number: usize, record: &StringRecord, typed: &[u8]) -> Result<FileLine, Refusal> {
    // The csv crate lets a cell whose quotation mark is never closed swallow the rows below it.
    for cell in record.iter().filter(|cell| cell.contains('\n')) {
        let well_quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        if !String::from_utf8_lossy(typed).contains(&well_quoted) {
            refuse!(UnreadableFile, "a quotation mark opens a cell and none ends it", "add or remove one");
        }
    }
    let mut line = FileLine::of(number, record.iter().map(unprotected))?;
    line.width = Some(record.len());
    Ok(line)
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
