//! Calculates the widths of a table's columns, which decide how large its font can be.

use super::fonts::{Fonts, TextStyle};
use crate::reports::{
    Fit, Table, Value,
    render::layout::{Alignment, one_line},
};

// These lengths are in ems, that is, multiples of the font size.
const PADDING: f32 = 0.4;
const DENSE_PADDING: f32 = 0.25;
/// The indent of a text column that follows a number column. Without it, the number would seem to belong to the
/// text.
const AFTER_A_FIGURE: f32 = 0.9;
/// The width to which a text column can be narrowed.
const NARROW_TEXT: f32 = 8.5;
/// The least width of a form's blank column, which leaves room to write by hand.
const FORM_COLUMN: f32 = 4.2;
/// The limit on a column's share of the spare width. More space would make a row hard to follow.
const MOST_SPARE: f32 = 7.0;

/// The factor by which a table's font may shrink to avoid narrowing its text columns.
const SHRINK: f32 = 0.88;
/// A font doesn't shrink below this size just to avoid narrowing text columns.
const SMALL_TYPE: f32 = 7.0;

/// The width that each column needs, in ems.
pub struct ColumnWidths(Vec<ColumnWidth>, Fit);

struct ColumnWidth {
    alignment: Alignment,
    indent: f32,
    least: f32,
    /// The width that shows every cell in full.
    cells: f32,
    /// The width that also fits the label on one line.
    label: f32,
}

pub struct ColumnLayout {
    pub size: f32,
    /// The padding on each side of a cell.
    pub padding: f32,
    pub columns: Vec<GridColumn>,
    pub width: f32,
}

pub struct GridColumn {
    pub left: f32,
    /// The space to the left of the column's padding.
    pub indent: f32,
    pub width: f32,
    pub alignment: Alignment,
}

impl ColumnWidths {
    /// Measures `tables` together. They must have the same columns, and they get the same widths so that they
    /// look alike.
    pub fn of(tables: &[&Table], fonts: &Fonts) -> Self {
        let (columns, fit) =
            tables.first().map_or((&[][..], Fit::Usual), |table| (&table.columns, table.fit));
        let mut needs: Vec<ColumnWidth> = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let follows_a_figure = needs.last().is_some_and(|before| before.alignment != Alignment::Left);
            // The standings have room for the indent everywhere except between a place and its team.
            let has_room = fit == Fit::Usual || fit == Fit::Lead && index > 1;
            let indent = if follows_a_figure && has_room { AFTER_A_FIGURE } else { 0.0 };
            needs.push(ColumnWidth::of(tables, index, &column.label, (indent, padding(fit)), fonts));
        }
        Self(needs, fit)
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
        let spared = (room / self.in_full()).max(size * SHRINK).max(SMALL_TYPE).min(size);
        let size = if self.1 == Fit::Lead { size } else { spared }.min(room / self.least());
        let mut widths: Vec<f32> = self.0.iter().map(|need| need.least).collect();
        let mut spare = room / size - self.least();
        self.grow(&mut widths, &mut spare, |need| need.cells);
        self.grow(&mut widths, &mut spare, |need| need.label);

        let shares = |need: &ColumnWidth| if need.alignment == Alignment::Left { 2.0 } else { 1.0 };
        let share = spare / self.0.iter().map(shares).sum::<f32>();
        let share = if stretch { share } else { share.min(MOST_SPARE) };
        let mut grid = ColumnLayout { size, padding: padding(self.1) * size, columns: vec![], width: 0.0 };
        for (need, width) in self.0.iter().zip(widths) {
            let width = (width + share * shares(need)) * size;
            let left = grid.width;
            let indent = need.indent * size;
            grid.columns.push(GridColumn { left, indent, width, alignment: need.alignment });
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

fn padding(fit: Fit) -> f32 {
    if fit == Fit::Usual { PADDING } else { DENSE_PADDING }
}

impl ColumnWidth {
    fn of(
        tables: &[&Table],
        index: usize,
        label: &str,
        (indent, padding): (f32, f32),
        fonts: &Fonts,
    ) -> Self {
        let alignment = Alignment::of(tables.iter().flat_map(|table| table.cells_of(index)));
        let indent = if alignment == Alignment::Left { indent } else { 0.0 };
        let ems =
            |text: &str, bold| fonts.width(&one_line(text), TextStyle { bold, ..TextStyle::plain(1.0) });
        let mut widest = label.split(' ').map(|word| ems(word, true)).fold(0.0, f32::max);
        let longest_word = widest;
        for table in tables {
            for (row, cell) in table.cells_of(index).enumerate() {
                let text = cell.value.to_string() + &alignment.missing_fraction(&cell.value);
                widest = widest.max(ems(&text, cell.won || row >= table.first_total()));
            }
            if table.is_form
                && table.cells_of(index).take(table.first_total()).any(|it| it.value == Value::Blank)
            {
                widest = widest.max(FORM_COLUMN - 2.0 * padding);
            }
        }
        let padded = |width: f32| indent + width + 2.0 * padding;
        Self {
            alignment,
            indent,
            least: padded(widest.min(NARROW_TEXT.max(longest_word))),
            cells: padded(widest),
            label: padded(widest.max(ems(label, true))),
        }
    }
}
