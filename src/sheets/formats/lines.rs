//! Lines of cells, which are the same whichever kind of file they came from.

use std::ops::Range;

use crate::{
    league::{Refusal, refuse},
    sheets::source::LARGEST_FILE,
};

pub const MOST_LINES: usize = 500_000;
pub const MOST_COLUMNS: usize = 500;
pub const MOST_CELLS: usize = 5_000_000;

/// A line of a file that is not empty.
#[derive(Debug, Clone, Default)]
pub struct FileLine {
    /// The line's number, as an editor or a spreadsheet shows it.
    pub number: usize,
    /// The number of cells typed, including empty ones. It is known only in delimited text.
    pub width: Option<usize>,
    /// The range of columns of each cell that a workbook has merged across several.
    pub merged: Vec<Range<usize>>,
    /// The text of all the cells, up to the last filled one.
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
}

impl FileLine {
    pub fn new(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn of(number: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Refusal> {
        let mut line = Self::new(number);
        cells.into_iter().enumerate().try_for_each(|(index, text)| line.put(index, text.as_ref()))?;
        Ok(line)
    }

    /// Returns the index and text of the line's filled cell, if it has exactly one.
    pub fn lone(&self) -> Option<(usize, &str)> {
        let mut filled = self.filled();
        match (filled.next(), filled.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    pub fn cell(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..end]
    }

    /// Returns the cells up to the last filled one.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.cell(index))
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells().enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Sets the cell at `index`. Cells must be set from left to right.
    pub fn put(&mut self, index: usize, text: &str) -> Result<(), Refusal> {
        let text = text.trim_matches(is_blank);
        if text.is_empty() {
            return Ok(());
        }
        if index >= MOST_COLUMNS {
            refuse!(TooLarge, "it has more than {MOST_COLUMNS} columns", "delete those that are not needed");
        }
        self.ends.resize(index.max(self.ends.len()), self.text.len());
        self.text += text;
        self.ends.push(self.text.len());
        Ok(())
    }
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// Counts how much has been read from a file, to enforce the size limits. A small file can expand to a great
/// many cells.
#[derive(Default)]
pub struct SizeCounter {
    lines: usize,
    cells: usize,
    bytes: usize,
}

impl SizeCounter {
    pub fn count_line(&mut self, line: &FileLine) -> Result<(), Refusal> {
        self.count(1, line.ends.len(), line.text.len())
    }

    pub fn count(&mut self, lines: usize, cells: usize, bytes: usize) -> Result<(), Refusal> {
        self.lines = self.lines.saturating_add(lines);
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        let excess = if self.lines > MOST_LINES {
            format!("{MOST_LINES} rows")
        } else if self.cells > MOST_CELLS {
            format!("{MOST_CELLS} cells")
        } else if self.bytes > LARGEST_FILE {
            format!("{} MB of text", LARGEST_FILE >> 20)
        } else {
            return Ok(());
        };
        refuse!(TooLarge, "it has more than {excess}", "split it, or delete stray cells far from the table")
    }
}
