//! Turns a table into strips: one for its caption and header, and then one for each row.

use std::rc::Rc;

use super::{
    columns::{ColumnLayout, GridColumn},
    fonts::{Fonts, SQUEEZE, TextStyle},
    strip::{Ink, Strip},
};
use crate::reports::{
    Cell, Column, Fit, Table,
    render::layout::{Alignment, one_line},
};

/// A table with up to this many rows is never split.
const SMALL_TABLE: usize = 12;
/// When a longer table is split, at least this many of its rows go on a page.
const FEWEST_ROWS: usize = 3;
const FORM_ROW_HEIGHT: f32 = 23.0;
const HAIRLINE: f32 = 0.5;
/// The distance from one line of a cell to the next, in ems.
const LEADING: f32 = 1.15;

pub struct TableSetter<'a> {
    pub fonts: &'a Fonts,
    pub table: &'a Table,
    pub grid: ColumnLayout,
    pub caption_size: f32,
    pub row_height: f32,
    /// A cell that needs more lines than this is cut short.
    pub most_lines: usize,
}

type StyledLines = Vec<(String, TextStyle)>;

impl TableSetter<'_> {
    pub fn strips(&self) -> Vec<Strip> {
        let count = self.table.rows.len();
        let first_total = self.table.first_total();
        let reminder = Rc::new(self.head(" (continued)"));
        let rows = self.table.rows.iter().enumerate().map(|(index, cells)| {
            let near_an_end = index + 1 < FEWEST_ROWS || index + FEWEST_ROWS >= first_total;
            let stays_with_next = index + 1 < count && (count <= SMALL_TABLE || near_an_end);
            Strip { stays_with_next, reminder: Some(reminder.clone()), ..self.row(index, cells) }
        });
        [Strip { stays_with_next: count > 0, ..self.head("") }].into_iter().chain(rows).collect()
    }

    fn head(&self, note: &str) -> Strip {
        let caption = self.table.caption.as_ref().map(|caption| {
            let mut strip = Strip::new(self.caption_size * 1.45);
            let style = TextStyle::heading(self.caption_size);
            let inset = self.grid.padding;
            let (text, style) =
                self.fonts.squeezed(&format!("{caption}{note}"), style, self.grid.width - inset);
            strip.write((inset, self.caption_size * 0.65), text, style);
            strip
        });
        Strip::stacked(caption.iter().chain([&self.header()]))
    }

    fn header(&self) -> Strip {
        let style = TextStyle::heading(self.grid.size);
        let label = |(column, at): (&Column, _)| -> StyledLines {
            self.fonts
                .wrapped(&column.label, style, self.room(at))
                .into_iter()
                .map(|line| (line, style))
                .collect()
        };
        let labels: Vec<_> = self.table.columns.iter().zip(&self.grid.columns).map(label).collect();
        let height =
            if self.table.has_labels() { self.height_for(&labels, self.row_height + 1.0) } else { HAIRLINE };
        let mut strip = Strip::new(height);
        strip.fill((0.0, 0.0), (self.grid.width, height), Ink::HEADER);
        for (lines, column) in labels.into_iter().zip(&self.grid.columns) {
            self.write(&mut strip, column, lines, 0.0);
        }
        if self.table.is_form {
            self.rule_in(&mut strip);
            strip.fill((0.0, 0.0), (self.grid.width, HAIRLINE), Ink::GRAY);
        }
        strip.fill((0.0, height - HAIRLINE), (self.grid.width, HAIRLINE), Ink::NAVY);
        strip
    }

    fn row(&self, index: usize, cells: &[Cell]) -> Strip {
        let table = self.table;
        let width = self.grid.width;
        let is_total = index >= table.first_total();
        let placed = || cells.iter().zip(&self.grid.columns);
        let style =
            |cell: &Cell| TextStyle { bold: cell.won || is_total, ..TextStyle::plain(self.grid.size) };
        let texts: Vec<_> =
            placed().map(|(cell, at)| self.lines(&cell.value.to_string(), style(cell), at)).collect();
        let height = self.height_for(&texts, if table.is_form { FORM_ROW_HEIGHT } else { self.row_height });

        let mut strip = Strip::new(height);
        if index % 2 == 1 && !is_total && !table.is_form {
            strip.fill((0.0, 0.0), (width, height), Ink::STRIPE);
        }
        for ((cell, column), lines) in placed().zip(texts) {
            let inset = self.fonts.width(&column.alignment.missing_fraction(&cell.value), style(cell));
            if cell.won {
                self.highlight(&mut strip, column, &lines, inset);
            }
            self.write(&mut strip, column, lines, inset);
        }
        if table.is_form {
            self.rule_in(&mut strip);
        } else if index + 1 == table.rows.len() {
            strip.fill((0.0, height - HAIRLINE), (width, HAIRLINE), Ink::RULE);
        }
        if index == table.first_total() {
            strip.fill((0.0, -HAIRLINE), (width, 2.0 * HAIRLINE), Ink::NAVY);
        }
        strip
    }

    fn room(&self, column: &GridColumn) -> f32 {
        column.width - column.indent - 2.0 * self.grid.padding
    }

    fn lines(&self, text: &str, style: TextStyle, column: &GridColumn) -> StyledLines {
        let room = self.room(column);
        let squeeze = if self.table.fit == Fit::Lead { 1.0 } else { SQUEEZE.sqrt() };
        if self.most_lines == 1 || !text.contains('\n') && self.fonts.fits(text, style, room / squeeze) {
            return vec![self.fonts.squeezed(text, style, room)];
        }
        let mut lines = self.fonts.wrapped(text, style, room);
        if lines.len() > self.most_lines {
            // The last line takes the rest of the original text. Joining the wrapped lines wouldn't do,
            // because a long word may have been broken.
            lines.truncate(self.most_lines - 1);
            let whole = one_line(text);
            let rest = lines.iter().fold(whole.as_str(), |rest, line| {
                rest.strip_prefix(line.as_str()).unwrap_or(rest).trim_start()
            });
            lines.push(rest.into());
        }
        lines.iter().map(|line| self.fonts.squeezed(line, style, room)).collect()
    }

    fn height_for(&self, cells: &[StyledLines], one_line: f32) -> f32 {
        let more_lines = cells.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(1);
        one_line.max(self.row_height + more_lines as f32 * LEADING * self.grid.size)
    }

    /// Returns the x position at which text of this width starts. A number ends `inset` short of the column's
    /// right edge.
    fn start(&self, column: &GridColumn, width: f32, inset: f32) -> f32 {
        let left = column.left + column.indent + self.grid.padding;
        match column.alignment {
            Alignment::Left => left,
            Alignment::Figures(_) => left + (self.room(column) - width - inset).max(0.0),
        }
    }

    fn write(&self, strip: &mut Strip, column: &GridColumn, lines: StyledLines, inset: f32) {
        let leading = LEADING * self.grid.size;
        let mut middle = (strip.height - leading * (lines.len() as f32 - 1.0)) / 2.0;
        for (text, style) in lines {
            strip.write((self.start(column, self.fonts.width(&text, style), inset), middle), text, style);
            middle += leading;
        }
    }

    fn highlight(&self, strip: &mut Strip, column: &GridColumn, lines: &StyledLines, inset: f32) {
        let width = lines.iter().map(|(text, style)| self.fonts.width(text, *style)).fold(0.0, f32::max);
        let margin = 0.75 * self.grid.padding;
        let corner = (self.start(column, width, inset) - margin, HAIRLINE);
        strip.fill(corner, (width + 2.0 * margin, strip.height - 2.0 * HAIRLINE), Ink::WINNER);
    }

    /// Draws a box around each cell in a row of a form.
    fn rule_in(&self, strip: &mut Strip) {
        for x in self.grid.columns.iter().map(|column| column.left).chain([self.grid.width - HAIRLINE]) {
            strip.fill((x, 0.0), (HAIRLINE, strip.height), Ink::GRAY);
        }
        strip.fill((0.0, strip.height - HAIRLINE), (self.grid.width, HAIRLINE), Ink::GRAY);
    }
}
