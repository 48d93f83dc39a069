//! What the formats for people agree on.

use crate::reports::{Cell, Document, Table, Value};

/// How a column's cells line up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    Left,
    /// To the right, with the units under each other. The longest fraction has this many places.
    Figures(u8),
}

impl Alignment {
    /// A column is one of figures unless most of it is text.
    pub fn of<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let (mut lead_of_figures, mut most_places) = (0_isize, 0);
        for cell in cells {
            most_places = most_places.max(places(&cell.value));
            lead_of_figures += match &cell.value {
                Value::Blank => 0,
                Value::Text(text) => -isize::from(!text.is_empty()),
                Value::Date(_) => -1,
                Value::Whole(_) | Value::Decimal { .. } | Value::Marked(..) => 1,
            };
        }
        if lead_of_figures < 0 { Self::Left } else { Self::Figures(most_places) }
    }

    /// What `value` lacks of the column's longest fraction: `.0` for 32 under 32.5. Room is left for it.
    pub fn missing_fraction(self, value: &Value) -> String {
        match (self, places(value)) {
            (Self::Left | Self::Figures(0), _) => String::new(),
            (Self::Figures(most), 0) => format!(".{}", "0".repeat(most.into())),
            (Self::Figures(most), own) => "0".repeat(most.saturating_sub(own).into()),
        }
    }
}

fn places(value: &Value) -> u8 {
    if let Value::Decimal { places, .. } = value { *places } else { 0 }
}

impl Document {
    /// For the margin of every page.
    pub(super) fn running_title(&self) -> String {
        let titles = [&self.title].into_iter().chain(self.subtitles.first());
        titles.map(String::as_str).collect::<Vec<_>>().join(" · ")
    }
}

impl Table {
    pub fn cells_of(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    pub fn has_labels(&self) -> bool {
        self.columns.iter().any(|column| !column.label.is_empty())
    }

    /// The index of the first row of totals, or the number of rows where there are none.
    pub fn first_total(&self) -> usize {
        self.rows.len().saturating_sub(self.total_rows)
    }
}

/// How many tables can stand abreast, most first. Pairs stay together: four become two and two, not three and one.
pub fn ways_abreast(most: usize) -> impl Iterator<Item = usize> {
    (1..=most).rev().filter(move |&across| across == 1 || across % 2 == 0 || most % 2 == 1)
}

/// Text on one line, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Breaks text at its line ends, and between words wherever a line would no longer fit.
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
