//! Values that are typed once, on the first row of the block of rows that they apply to.

use std::collections::{HashMap, HashSet};

use super::imported_table::{ImportedTable, Row};

/// For each row, the row that holds its value: the row itself, or the nearest one above that has a value. In a
/// wide table, each group of columns has its own blocks.
pub struct Blocks<'a> {
    table: &'a ImportedTable,
    /// For each row, the index of the row that holds its value.
    starts: Vec<usize>,
    /// The indexes of the rows whose value a later row takes.
    headings: HashSet<usize>,
}

impl<'a> Blocks<'a> {
    /// Fills a column's values down, but only if the column looks like blocks. In any other column, an empty
    /// cell stays empty.
    pub fn of(table: &'a ImportedTable, text: impl Fn(Row<'a>) -> &'a str) -> Self {
        let mut rows: Vec<_> = table.rows().collect();
        rows.sort_by_key(|row| row.group());
        let in_blocks = has_blocks(&rows.into_iter().map(&text).collect::<Vec<_>>());
        Self::filled_down(table, |row| !in_blocks || !text(row).is_empty())
    }

    pub fn filled_down(table: &'a ImportedTable, starts_block: impl Fn(Row<'a>) -> bool) -> Self {
        let mut blocks =
            Self { table, starts: Vec::with_capacity(table.rows().count()), headings: HashSet::new() };
        let mut start_by_group = HashMap::new();
        for row in table.rows() {
            let start = start_by_group.entry(row.group()).or_insert(row);
            if starts_block(row) {
                *start = row;
            } else if start.index != row.index {
                blocks.headings.insert(start.index);
            }
            blocks.starts.push(start.index);
        }
        blocks
    }

    pub fn start(&self, row: Row<'a>) -> Row<'a> {
        self.table.row(self.starts[row.index])
    }

    /// Returns whether the row below takes its value from this row.
    pub fn is_heading(&self, row: Row) -> bool {
        self.headings.contains(&row.index)
    }
}

/// Returns whether a column looks like blocks. Someone who types a value once per block never types it on two
/// rows running, and most blocks have a second row.
pub fn has_blocks(texts: &[&str]) -> bool {
    let below_filled = || texts.windows(2).filter(|pair| !pair[0].is_empty());
    let blocks = below_filled().filter(|pair| pair[1].is_empty()).count();
    blocks > 0 && blocks * 2 >= below_filled().count() && !below_filled().any(|pair| pair[0] == pair[1])
}
