//! Measures an .xls file before calamine loads it. The file's cells point at shared text, which calamine copies
//! for each cell, so a small file can expand to gigabytes.

use std::io::{Cursor, Read};

use super::{lines::SizeCounter, zip_limits::damaged};
use crate::{league::Refusal, sheets::source::LARGEST_FILE};

const FORMULA: usize = 0x0006;
const END: usize = 0x000a;
const CONTINUATION: usize = 0x003c;
const SHEET: usize = 0x0085;
const RUN_OF_NUMBERS: usize = 0x00bd;
const SHARED_TEXTS: usize = 0x00fc;
const SHARED_TEXT_CELL: usize = 0x00fd;
const ARRAY_FORMULA: usize = 0x0221;
const SHARED_FORMULA: usize = 0x04bc;
const BEGINNING: usize = 0x0809;

type XlsRecord<'a> = (usize, &'a [u8]);

pub fn check(bytes: &[u8]) -> Result<(), Refusal> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).map_err(damaged)?;
    let mut book = Vec::new();
    stream.take(LARGEST_FILE as u64).read_to_end(&mut book).map_err(damaged)?;
    let globals = || records(&book).take_while(|&(kind, _)| kind != END);
    let lengths = text_lengths(globals().skip_while(|&(kind, _)| kind != SHARED_TEXTS));
    let mut size_counter = SizeCounter::default();
    for (_, sheet) in globals().filter(|&(kind, _)| kind == SHEET) {
        let start = number(sheet, 0, 4).and_then(|start| book.get(start..));
        check_sheet(start.unwrap_or_default(), &lengths, &mut size_counter)?;
    }
    Ok(())
}

fn check_sheet(sheet: &[u8], text_lengths: &[usize], size_counter: &mut SizeCounter) -> Result<(), Refusal> {
    let mut depth = 0;
    let mut formulas = 0usize;
    let mut longest_shared = 0;
    for (kind, data) in records(sheet) {
        let mut cells = 1;
        let mut bytes = 0;
        match kind {
            // A chart within a worksheet has its own beginning and end records.
            BEGINNING => depth += 1,
            END if depth <= 1 => break,
            END => depth -= 1,
            RUN_OF_NUMBERS => cells = data.len() / 6,
            FORMULA => formulas += 1,
            SHARED_FORMULA | ARRAY_FORMULA => longest_shared = longest_shared.max(data.len()),
            SHARED_TEXT_CELL => {
                bytes = number(data, 6, 4).and_then(|index| text_lengths.get(index)).copied().unwrap_or(0);
            }
            _ => bytes = data.len() / 2,
        }
        size_counter.count(0, cells, bytes)?;
    }
    size_counter.count(0, 0, formulas.saturating_mul(longest_shared))
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = XlsRecord<'_>> {
    std::iter::from_fn(move || {
        let kind = number(stream, 0, 2)?;
        let length = number(stream, 2, 2)?;
        let (data, rest) = stream[4..].split_at_checked(length)?;
        stream = rest;
        Some((kind, data))
    })
}

fn number(data: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(data.get(at..at + size)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Returns the length of each text in the shared table. The table's record must be the first of `records`.
fn text_lengths<'a>(mut records: impl Iterator<Item = XlsRecord<'a>>) -> Vec<usize> {
    let data = records.next().and_then(|(_, table)| table.get(8..)).unwrap_or_default();
    let more = records.take_while(|&(kind, _)| kind == CONTINUATION).map(|(_, data)| data);
    let mut texts = Texts { data, more };
    std::iter::from_fn(|| texts.skip_text()).collect()
}

struct Texts<'a, More> {
    data: &'a [u8],
    more: More,
}

impl<'a, More: Iterator<Item = &'a [u8]>> Texts<'a, More> {
    fn skip_text(&mut self) -> Option<usize> {
        while self.data.is_empty() {
            self.data = self.more.next()?;
        }
        let length = self.take(2)?;
        let flags = self.take(1)?;
        let formatting = if flags & 8 == 0 { 0 } else { 4 * self.take(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { self.take(4)? };
        let mut wide = flags & 1;
        let mut left = length;
        while let Some(beyond @ 1..) = left.checked_sub(self.data.len() >> wide) {
            // Each continuation record says again whether a character takes one byte or two.
            self.data = self.more.next()?;
            wide = self.take(1)? & 1;
            left = beyond;
        }
        self.skip((left << wide) + formatting + phonetics)?;
        Some(length)
    }

    fn take(&mut self, size: usize) -> Option<usize> {
        let number = number(self.data, 0, size)?;
        self.data = &self.data[size..];
        Some(number)
    }

    fn skip(&mut self, mut size: usize) -> Option<()> {
        while size > self.data.len() {
            size -= self.data.len();
            self.data = self.more.next()?;
        }
        self.data = &self.data[size..];
        Some(())
    }
}
