//! Values that are typed once, on the first row of the block that they stand for.

use super::table::{Row, Table};

/// For each row, the row that holds its value: itself, or the nearest one above that has any.
pub struct Blocks<'a>(Vec<Row<'a>>);

impl<'a> Blocks<'a> {
    /// Fills down only a column that has the shape of blocks. In any other, an empty cell is just empty.
    pub fn of(table: &'a Table, text: impl Fn(Row<'a>) -> &'a str) -> Self {
        let texts: Vec<_> = table.rows().map(text).collect();
        let in_blocks = has_blocks(&texts);
        Self::filled_down(table, |row| !in_blocks || !texts[row.index].is_empty())
    }

    pub fn filled_down(table: &'a Table, starts_block: impl Fn(Row<'a>) -> bool) -> Self {
        let mut start = None;
        let holder = |row| {
            start = start.filter(|_| !starts_block(row)).or(Some(row));
            start.unwrap_or(row)
        };
        Self(table.rows().map(holder).collect())
    }

    pub fn start(&self, row: Row<'a>) -> Row<'a> {
        self.0[row.index]
    }

    /// Whether the row below takes its value from this one.
    pub fn is_heading(&self, row: Row) -> bool {
        self.0.get(row.index + 1).is_some_and(|start| start.index == row.index)
    }
}

/// Nobody who types a value once per block types it twice running, and most blocks have a second row.
pub fn has_blocks(texts: &[&str]) -> bool {
    let below_filled = || texts.windows(2).filter(|pair| !pair[0].is_empty());
    let blocks = below_filled().filter(|pair| pair[1].is_empty()).count();
    blocks > 0 && blocks * 2 >= below_filled().count() && !below_filled().any(|pair| pair[0] == pair[1])
}
