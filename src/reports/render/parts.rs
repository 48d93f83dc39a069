//! Renders a table that is too long to hold in memory, one part at a time.

use std::io;

use super::{Format, data, text};
use crate::reports::Document;

/// A renderer that takes a document in parts. CSV and JSON come out exactly as they would for the whole
/// document. In text, each part is a separate table.
pub struct Parts {
    format: Format,
    is_begun: bool,
    has_rows: bool,
}

impl Parts {
    /// Returns `None` for a PDF or a workbook, which can only be rendered whole.
    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Pdf | Format::Xlsx => None,
            _ => Some(Self { format, is_begun: false, has_rows: false }),
        }
    }

    pub fn next(&mut self, part: Document) -> io::Result<Vec<u8>> {
        let is_first = !std::mem::replace(&mut self.is_begun, true);
        match self.format {
            Format::Csv => data::csv(&part, is_first),
            Format::Json => self.more_json(&part),
            _ if is_first => Ok(text::render(&part).into_bytes()),
            _ => {
                let rest = Document { blocks: part.blocks, ..Document::default() };
                Ok(format!("\n{}", text::render(&rest)).into_bytes())
            }
        }
    }

    pub fn end(self) -> &'static [u8] {
        match self.format {
            Format::Json if self.has_rows => b"\n]\n",
            Format::Json => b"[]\n",
            _ => b"",
        }
    }

    fn more_json(&mut self, part: &Document) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for row in part.data().map(data::json_rows).unwrap_or_default() {
            let before = if std::mem::replace(&mut self.has_rows, true) { "," } else { "[" };
            let row = serde_json::to_string_pretty(&row)?.replace('\n', "\n  ");
            bytes.extend(format!("{before}\n  {row}").into_bytes());
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reports::{Paper, Table, render, row};

    fn numbered(numbers: std::ops::Range<i32>) -> Document {
        let mut table = Table::new(["number", "text"]);
        numbers.for_each(|number| table.push(row![number, "two\nlines, \"quoted\""]));
        Document::new("Numbers").with(table)
    }

    fn in_parts(format: Format, parts: impl IntoIterator<Item = std::ops::Range<i32>>) -> Vec<u8> {
        let mut rendering = Parts::of(format).unwrap();
        let bytes: Vec<_> =
            parts.into_iter().flat_map(|part| rendering.next(numbered(part)).unwrap()).collect();
        [&bytes, rendering.end()].concat()
    }

    #[test]
    fn data_in_parts_has_the_bytes_of_the_whole() {
        for format in [Format::Csv, Format::Json] {
            let whole = |numbers| render(numbered(numbers), format, Paper::A4).unwrap();
            assert_eq!(in_parts(format, [0..0, 0..2, 2..2, 2..5]), whole(0..5));
            assert_eq!(in_parts(format, [0..0, 0..0]), whole(0..0));
        }
    }

    #[test]
    fn text_in_parts_has_one_title_and_every_row() {
        let text = String::from_utf8(in_parts(Format::Table, [0..2, 2..5])).unwrap();
        assert_eq!((text.matches("Numbers").count(), text.matches("quoted").count()), (1, 5));
    }
}
