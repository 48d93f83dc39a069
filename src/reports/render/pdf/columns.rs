//! Calculates the widths of a table's columns, which decide how large its font can be.

use super::fonts::{Fonts, TextStyle};
use crate::reports::{
    Cell, Fit, Table, Value,
    render::layout::{Alignment, one_line},
};

// These lengths are in ems, that is, multiples of the font size.
const PADDING: f32 = 0.4;
const DENSE_PADDING: f32 = 0.25;
/// The indent of a text column that follows a number column. Without it, the number would seem to belong to the
/// text.
const AFTER_A_FIGURE: f32 = 0.9;
/// The indent of a score that has no heading and follows a name. It keeps the score nearer to its own name,
/// which comes next. It also sets the standings' points apart from the figure before them.
const BEFORE_A_SCORE: f32 = 0.7;
/// The width that holds all but the longest names.
const ROOMY_TEXT: f32 = 12.5;
/// The width to which a text column can be narrowed.
const NARROW_TEXT: f32 = 8.5;
/// The least width of a form's blank column, which leaves room to write by hand.
const FORM_COLUMN: f32 = 4.2;
/// The limit on a column's share of the spare width. More space would make a row hard to follow.
const MOST_SPARE: f32 = 7.0;

/// The least `narrowing` of a whole table's letters. Beyond it, text columns are narrowed and their cells wrap.
pub const TIGHTEST: f32 = 0.86;

/// The width that each column needs, in ems.
pub struct ColumnWidths(Vec<ColumnWidth>, Fit);

struct ColumnWidth {
    alignment: Alignment,
    indent: f32,
    fraction: f32,
    least: f32,
    /// The width that shows every cell in full.
    cells: f32,
    /// The width that also fits the label on one line.
    label: f32,
}

pub struct ColumnLayout {
    pub size: f32,
    pub narrowing: f32,
    /// The padding on each side of a cell.
    pub padding: f32,
    pub columns: Vec<GridColumn>,
    pub width: f32,
}

pub struct GridColumn {
    pub left: f32,
    /// The space to the left of the column's padding.
    pub indent: f32,
    /// The space to the right of the units digits, which the longest fraction takes.
    pub fraction: f32,
    pub width: f32,
    pub alignment: Alignment,
}

impl ColumnWidths {
    /// Measures `tables` together. They must have the same columns, and they get the same widths so that they
    /// look alike.
    pub fn of(tables: &[&Table], fonts: &Fonts) -> Self {
        let Some(first) = tables.first() else { return Self(vec![], Fit::Usual) };
        let mut needs: Vec<ColumnWidth> = Vec::new();
        for (index, column) in first.columns.iter().enumerate() {
            let alignment = Alignment::of(tables.iter().flat_map(|table| table.cells_of(index)));
            let follows_its_score = index > 0 && first.columns[index - 1].label.is_empty();
            let is_main_figure = first.fit == Fit::Lead && first.cells_of(index).all(|cell| cell.is_strong);
            let indent = match (needs.last().map(|before| before.alignment), alignment) {
                (Some(Alignment::Figures(_)), Alignment::Left) if first.fit == Fit::Usual => AFTER_A_FIGURE,
                (Some(Alignment::Figures(_)), Alignment::Left) if !follows_its_score => AFTER_A_FIGURE / 2.0,
                (Some(Alignment::Left), Alignment::Figures(_)) if column.label.is_empty() => BEFORE_A_SCORE,
                (Some(Alignment::Figures(_)), Alignment::Figures(_)) if is_main_figure => BEFORE_A_SCORE,
                _ => 0.0,
            };
            needs.push(ColumnWidth::of(tables, index, alignment, (indent, padding(first.fit)), fonts));
        }
        Self(needs, first.fit)
    }

    pub fn least(&self) -> f32 {
        self.0.iter().map(|need| need.least).sum()
    }

    pub fn in_full(&self) -> f32 {
        self.0.iter().map(|need| need.cells).sum()
    }

    /// Fits the columns into the width `room`, with a font no larger than `size`. With `stretch`, the columns
    /// fill the whole width.
    pub fn grid(&self, size: f32, room: f32, stretch: bool) -> ColumnLayout {
        let narrowing = (room / (size * self.in_full())).clamp(TIGHTEST, 1.0);
        let size = size.min(room / (narrowing * self.least()));
        let em = size * narrowing;
        let mut widths: Vec<f32> = self.0.iter().map(|need| need.least).collect();
        let mut spare = room / em - self.least();
        self.grow(&mut widths, &mut spare, |need| need.cells);
        // A lead table's labels take two lines, which leaves its figures evenly spaced.
        if self.1 != Fit::Lead {
            self.grow(&mut widths, &mut spare, |need| need.label);
        }

        let shares = |need: &ColumnWidth| if need.alignment == Alignment::Left { 2.0 } else { 1.0 };
        let share = spare / self.0.iter().map(shares).sum::<f32>();
        let share = if stretch { share } else { share.min(MOST_SPARE) };
        let mut grid =
            ColumnLayout { size, narrowing, padding: padding(self.1) * em, columns: vec![], width: 0.0 };
        for (need, width) in self.0.iter().zip(widths) {
            let width = (width + share * shares(need)) * em;
            grid.columns.push(GridColumn {
                left: grid.width,
                indent: need.indent * em,
                fraction: need.fraction * em,
                width,
                alignment: need.alignment,
            });
            grid.width += width;
        }
        grid
    }

    /// Shares `spare` evenly among the columns that are narrower than `wanted`. What one column doesn't need
    /// passes to the others.
    fn grow(&self, widths: &mut [f32], spare: &mut f32, wanted: fn(&ColumnWidth) -> f32) {
        let lacks = self.0.iter().zip(widths).map(|(need, width)| ((wanted(need) - *width).max(0.0), width));
        let mut lacks: Vec<_> = lacks.collect();
        lacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        while let Some((lack, width)) = lacks.pop() {
            let given = lack.min(*spare / (lacks.len() + 1) as f32);
            *width += given;
            *spare -= given;
        }
    }
}

/// Returns what is printed after a number's units digit, such as `.25` or `½`.
pub fn fraction_of(cell: &Cell, alignment: Alignment) -> String {
    let length = match alignment {
        Alignment::Left | Alignment::Figures(0) => return String::new(),
        _ if cell.as_fraction().is_some() => 1,
        Alignment::Figures(places) => usize::from(places) + 1 - alignment.missing_fraction(&cell.value).len(),
    };
    let printed = cell.printed();
    printed.chars().skip(printed.chars().count().saturating_sub(length)).collect()
}

fn padding(fit: Fit) -> f32 {
    if fit == Fit::Usual { PADDING } else { DENSE_PADDING }
}

impl ColumnWidth {
    fn of(
        tables: &[&Table],
        index: usize,
        alignment: Alignment,
        (indent, padding): (f32, f32),
        fonts: &Fonts,
    ) -> Self {
        let label = tables.first().map_or("", |table| &table.columns[index].label);
        let ems =
            |text: &str, bold| fonts.width(&one_line(text), TextStyle { bold, ..TextStyle::plain(1.0) });
        let mut widest = label.split(' ').map(|word| ems(word, true)).fold(0.0, f32::max);
        let longest_word = widest;
        let mut whole: f32 = 0.0;
        let mut fraction: f32 = 0.0;
        for table in tables {
            let mut above = None;
            for (row, cell) in table.cells_of(index).enumerate() {
                let bold = cell.won || cell.is_strong || row >= table.first_total();
                // Most cells of a long list repeat the one above, which is already measured.
                if above.replace((cell, bold)) == Some((cell, bold)) {
                    continue;
                }
                let own_fraction = ems(&fraction_of(cell, alignment), bold);
                whole = whole.max(ems(&cell.printed(), bold) - own_fraction);
                fraction = fraction.max(own_fraction);
            }
            widest = widest.max(whole + fraction);
            if table.is_form
                && table.cells_of(index).take(table.first_total()).any(|it| it.value == Value::Blank)
            {
                widest = widest.max(FORM_COLUMN - 2.0 * padding);
            }
        }
        // In a crowded table, one very long name wraps, so that it doesn't cramp every row.
        if tables.iter().any(|table| table.fit != Fit::Usual) {
            widest = widest.min(ROOMY_TEXT.max(longest_word));
        }
        let padded = |width: f32| indent + width + 2.0 * padding;
        Self {
            alignment,
            indent,
            fraction,
            least: padded(widest.min(NARROW_TEXT.max(longest_word))),
            cells: padded(widest),
            label: padded(widest.max(ems(label, true))),
        }
    }
}
