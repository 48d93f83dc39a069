//! Layout rules that the human-readable formats share.

use crate::{
    league::Region,
    reports::{Block, Cell, Column, Document, Table, Value, words::lane_numbers},
};

/// How a column's cells line up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    Left,
    /// Right-aligned, with the units digits under each other. The value is the most decimal places that any
    /// cell has.
    Figures(u8),
}

impl Alignment {
    /// Chooses a column's alignment. A column is aligned as numbers unless most of its cells are text or dates.
    pub fn of<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let mut lead_of_figures = 0_isize;
        let mut most_places = 0;
        for cell in cells {
            most_places = most_places.max(places(&cell.value));
            lead_of_figures += match &cell.value {
                Value::Blank => 0,
                Value::Text(text) => -isize::from(!text.is_empty()),
                Value::Date(_) | Value::Respelled { .. } => -1,
                Value::Whole(_)
                | Value::Decimal { .. }
                | Value::Marked(..)
                | Value::Money(_)
                | Value::Written { .. } => 1,
            };
        }
        if lead_of_figures < 0 { Self::Left } else { Self::Figures(most_places) }
    }

    /// Returns the characters that `value` lacks compared with the column's longest fraction, such as `.0` for
    /// 32 under 32.5. Renderers leave blank space of that width.
    pub fn missing_fraction(self, value: &Value) -> String {
        match (self, places(value)) {
            (Self::Left | Self::Figures(0), _) => String::new(),
            (Self::Figures(most), 0) => format!(".{}", "0".repeat(most.into())),
            (Self::Figures(most), own) => "0".repeat(most.saturating_sub(own).into()),
        }
    }
}

fn places(value: &Value) -> u8 {
    match value {
        Value::Decimal { places, .. } | Value::Written { places, .. } => *places,
        Value::Money(_) => 2,
        _ => 0,
    }
}

impl Document {
    /// Returns the document with its cells as people in its region read them.
    pub(super) fn written(self) -> Self {
        // The data is only for programs, and freeing it leaves room for the pages.
        let mut written = Self { data: None, ..self };
        for table in written.blocks.iter_mut().flat_map(Block::tables_mut) {
            table.write_for_people(written.region);
        }
        written
    }

    /// Returns the title and the first subtitle, for the margin of every page.
    pub(super) fn running_title(&self) -> String {
        let titles = [&self.title].into_iter().chain(self.subtitles.first());
        titles.map(String::as_str).collect::<Vec<_>>().join(" · ")
    }
}

impl Table {
    /// Rewrites each cell as people in `region` read it. A pair of lanes or a run of games gets a dash.
    fn write_for_people(&mut self, region: Region) {
        for row in &mut self.rows {
            for (cell, column) in row.iter_mut().zip(&self.columns) {
                let write = if column.has_debts() { Value::written_as_a_debt } else { Value::written };
                cell.value = column.dashed(&cell.value).unwrap_or_else(|| write(&cell.value, region));
            }
        }
    }

    pub fn cells_of(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    pub fn has_labels(&self) -> bool {
        self.columns.iter().any(|column| !column.label.is_empty())
    }

    /// Returns the index of the first row of totals, or the number of rows if the table has no totals.
    pub fn first_total(&self) -> usize {
        self.rows.len().saturating_sub(self.total_rows)
    }
}

/// Returns the numbers of tables to try side by side, largest first. Pairs stay together: four tables split
/// into two and two, not three and one.
pub fn ways_abreast(most: usize) -> impl Iterator<Item = usize> {
    (1..=most).rev().filter(move |&across| across == 1 || across % 2 == 0 || most % 2 == 1)
}

/// Replaces control characters with spaces, so that the text stays on one line and a terminal can't act on it.
pub fn one_line(text: &str) -> String {
    if text.contains(char::is_control) { text.replace(char::is_control, " ") } else { text.to_owned() }
}

/// Breaks text at its newlines, and between words wherever a line would no longer fit.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = vec![];
    for paragraph in text.lines().map(one_line) {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.trim().is_empty() && !fits(format!("{line}{word}").trim_end()) {
                lines.push(std::mem::take(&mut line).trim_end().into());
            }
            line += word;
        }
        lines.push(line.trim_end().into());
    }
    lines
}

impl Column {
    /// Returns a pair of lanes or a run of games as people read it, if that is what this column and value hold.
    pub fn dashed(&self, value: &Value) -> Option<Value> {
        match (self.name.as_str(), value) {
            ("lanes" | "games", Value::Text(range)) => Some(Value::Text(lane_numbers(range))),
            _ => None,
        }
    }
}
