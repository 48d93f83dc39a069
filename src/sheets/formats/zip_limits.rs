//! Measures a zipped workbook's unpacked size, before calamine allocates memory for it.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, Cursor, Read},
};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::lines::SizeCounter;
use crate::league::{Refusal, refusal, refuse};

pub const LARGEST_UNPACKED: u64 = 128 << 20;

pub enum Archive {
    Xlsx,
    Xlsb,
    /// An .ods file, with the merged cells of each tab, which calamine doesn't provide for this format.
    Ods(Vec<Vec<Dimensions>>),
}

pub fn damaged(cause: impl Display) -> Refusal {
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
    refusal!(
        UnreadableFile,
        "it can't be read as a workbook ({cause})",
        "save it again as .xlsx or CSV, with no password"
    )
}

pub fn check_archive(bytes: &[u8]) -> Result<Archive, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = LARGEST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        // A stated size that is too large is refused at once. A small one may be false, so the part is
        // unpacked and measured.
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        let Some(left) = room.checked_sub(size) else {
            let most = LARGEST_UNPACKED >> 20;
            refuse!(TooLarge, "it unpacks to more than {most} MB", "save the one sheet as CSV");
        };
        room = left;
    }
    if archive.index_for_name("word/document.xml").is_some() {
        refuse!(
            UnreadableFile,
            "this is a Word document, not a sheet",
            "paste its table into a spreadsheet, and save that"
        );
    }
    if archive.index_for_name("xl/workbook.bin").is_some() {
        return Ok(Archive::Xlsb);
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_repeats(BufReader::new(content)).map(Archive::Ods),
        Err(_) => Ok(Archive::Xlsx),
    }
}

/// Checks how far an .ods file's repeats expand, and returns each tab's merged cells. The format can say "this
/// row, a million times", and calamine fills the whole rectangle of each tab.
fn check_repeats(content: impl BufRead) -> Result<Vec<Vec<Dimensions>>, Refusal> {
    let mut merged = Vec::new();
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let mut size_counter = SizeCounter::default();
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    loop {
        let mut bytes = 0;
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(merged),
            Event::Start(tag) => match tag.name().0 {
                "table:table" | "table:table-row" if extent.in_row => {
                    return Err(damaged("a table is inside a row"));
                }
                "table:table-row" => extent.begin_row(number(&tag, "table:number-rows-repeated")),
                "table:table-cell" | "table:covered-table-cell" => {
                    size_counter.count(0, extent.begin_cell(&tag), 0)?
                }
                "text:s" => bytes = number(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().0 == "table:table-row" => extent.in_row = false,
            Event::End(tag) if tag.name().0 == "table:table" => {
                merged.push(std::mem::take(&mut extent).merged)
            }
            _ => {}
        }
        // The first copy of any text is already within the unpacked size.
        let copied = buffer.len().saturating_mul(extent.copies.saturating_sub(1));
        size_counter.count(0, 0, copied.saturating_add(bytes.saturating_mul(extent.copies)))?;
        buffer.clear();
    }
}

/// How far the filled cells of one tab reach.
#[derive(Default)]
struct Extent {
    row: usize,
    row_repeats: usize,
    in_row: bool,
    column: usize,
    width: usize,
    area: usize,
    /// How many cells the current cell stands for once it is repeated, or 0 if it is empty.
    copies: usize,
    merged: Vec<Dimensions>,
}

impl Extent {
    fn begin_row(&mut self, repeats: usize) {
        self.row = self.row.saturating_add(repeats);
        self.row_repeats = repeats;
        self.in_row = true;
        self.column = 0;
        self.copies = 0;
    }

    /// Starts a cell, and returns the number of cells that it adds to the tab's rectangle.
    fn begin_cell(&mut self, tag: &BytesStart) -> usize {
        let repeats = number(tag, "table:number-columns-repeated");
        self.column = self.column.saturating_add(repeats);
        self.copies = 0;
        if !(tag.contains("office:") || tag.contains("table:formula")) {
            return 0;
        }
        self.copies = repeats.saturating_mul(self.row_repeats);
        self.width = self.width.max(self.column);
        let span = number(tag, "table:number-columns-spanned");
        if span > 1 {
            let at = |count: usize| u32::try_from(count - 1).unwrap_or(u32::MAX);
            let row = at(self.row.max(1));
            self.merged.push(Dimensions::new(
                (row, at(self.column)),
                (row, at(self.column.saturating_add(span - 1))),
            ));
        }
        let area = self.row.saturating_mul(self.width);
        area - std::mem::replace(&mut self.area, area)
    }
}

/// Reads a count from an attribute. A missing count is 1, and an unreadable one is `usize::MAX`.
fn number(tag: &BytesStart, name: &str) -> usize {
    match tag.try_get_attribute(name) {
        Ok(None) => 1,
        Ok(Some(count)) => count.value.parse().unwrap_or(usize::MAX).max(1),
        Err(_) => usize::MAX,
    }
}
