//! Values that are typed once, on the first row of the block of rows that they apply to.

use super::imported_table::{ImportedTable, Row};

/// For each row, the row that holds its value: the row itself, or the nearest one above that has a value.
pub struct Blocks<'a>(Vec<Row<'a>>);

impl<'a> Blocks<'a> {
    /// Fills a column's values down, but only if the column looks like blocks. In any other column, an empty
    /// cell stays empty.
    pub fn of(table: &'a ImportedTable, text: impl Fn(Row<'a>) -> &'a str) -> Self {
        let texts: Vec<_> = table.rows().map(text).collect();
        let in_blocks = has_blocks(&texts);
        Self::filled_down(table, |row| !in_blocks || !texts[row.index].is_empty())
    }

    pub fn filled_down(table: &'a ImportedTable, starts_block: impl Fn(Row<'a>) -> bool) -> Self {
        let mut start = None;
        let holder = |row| {
            if start.is_none() || starts_block(row) {
                start = Some(row);
            }
            start.unwrap_or(row)
        };
        Self(table.rows().map(holder).collect())
    }

    pub fn start(&self, row: Row<'a>) -> Row<'a> {
        self.0[row.index]
    }

    /// Returns whether the row below takes its value from this row.
    pub fn is_heading(&self, row: Row) -> bool {
        self.0.get(row.index + 1).is_some_and(|start| start.index == row.index)
    }
}

/// Returns whether a column looks like blocks. Someone who types a value once per block never types it on two
/// rows running, and most blocks have a second row.
pub fn has_blocks(texts: &[&str]) -> bool {
    let below_filled = || texts.windows(2).filter(|pair| !pair[0].is_empty());
    let blocks = below_filled().filter(|pair| pair[1].is_empty()).count();
    blocks > 0 && blocks * 2 >= below_filled().count() && !below_filled().any(|pair| pair[0] == pair[1])
}
