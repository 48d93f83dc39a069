//! Turns a table into strips: one for its caption and header, and then one for each row.

use std::rc::Rc;

use super::{
    columns::{ColumnLayout, GridColumn, fraction_of},
    fonts::{Fonts, SQUEEZE, TextStyle},
    ink::Ink,
    strip::{HAIRLINE, Strip},
};
use crate::reports::{
    Cell, Column, Fit, Table,
    render::layout::{Alignment, one_line},
};

/// A table with up to this many rows is never split.
const SMALL_TABLE: usize = 12;
/// The same for one of the tables in a list, such as a team's roster.
const SMALL_PART: usize = 8;
/// When a longer table is split, at least this many of its rows go on a page.
pub const FEWEST_ROWS: usize = 3;
const CONTINUED: &str = " (continued)";
const FORM_ROW_HEIGHT: f32 = 23.0;
/// The distance from one line of a cell to the next, in ems.
const LEADING: f32 = 1.1;

pub struct TableSetter<'a> {
    pub fonts: &'a Fonts,
    pub table: &'a Table,
    pub grid: &'a ColumnLayout,
    pub caption_size: f32,
    pub row_height: f32,
    /// A cell that needs more lines than this is cut short.
    pub most_lines: usize,
}

type StyledLines = Vec<(String, TextStyle)>;

impl TableSetter<'_> {
    pub fn strips(&self) -> Vec<Strip> {
        let head = |note| Strip::stacked(self.caption(note).iter().chain([&self.header()]));
        let mut strips = vec![Strip { stays_with_next: !self.table.rows.is_empty(), ..head("") }];
        strips.extend(self.rows(Rc::new(head(CONTINUED)), SMALL_TABLE));
        strips
    }

    /// Returns the caption and the rows of a table that shares its header with others. The header is drawn only
    /// at the top of a column.
    pub fn part_of_a_list(&self, has_other_parts: bool) -> Vec<Strip> {
        let header = self.header();
        let reminder = Strip::stacked([&header].into_iter().chain(&self.caption(CONTINUED)));
        let mut strips = vec![];
        if let Some(caption) = self.caption("") {
            let stays_with_next = !self.table.rows.is_empty();
            strips.push(Strip { stays_with_next, reminder: Some(Rc::new(header)), ..caption });
        }
        strips.extend(self.rows(Rc::new(reminder), if has_other_parts { SMALL_PART } else { 0 }));
        strips
    }

    /// Returns the rows, which all stay together if there are at most `most_unsplit`.
    fn rows(&self, reminder: Rc<Strip>, most_unsplit: usize) -> impl Iterator<Item = Strip> {
        let count = self.table.rows.len();
        let first_total = self.table.first_total();
        self.table.rows.iter().enumerate().map(move |(index, cells)| {
            let near_an_end = index + 1 < FEWEST_ROWS || index + FEWEST_ROWS >= first_total;
            let stays_with_next = index + 1 < count && (count <= most_unsplit || near_an_end);
            Strip { stays_with_next, reminder: Some(reminder.clone()), ..self.row(index, cells) }
        })
    }

    /// Returns the caption, with the table's remark at the right end of its line.
    fn caption(&self, note: &str) -> Option<Strip> {
        let caption = format!("{}{note}", self.table.caption.as_ref()?);
        let height =
            if self.table.fit == Fit::Usual { self.caption_size * 1.45 } else { self.row_height + 2.0 };
        let middle = height - self.caption_size * 0.62;
        let inset = self.grid.padding;
        let mut strip = Strip::new(height);
        let mut end = self.grid.width - inset;
        if let Some(remark) = &self.table.remark {
            let (text, style) = self.fonts.squeezed(remark, TextStyle::heading(self.grid.size), 0.7 * end);
            end -= self.fonts.width(&text, style);
            strip.write((end, middle), text, style);
            end -= self.grid.size;
        }
        let (text, style) = self.fonts.squeezed(&caption, TextStyle::heading(self.caption_size), end - inset);
        strip.write((inset, middle), text, style);
        Some(strip)
    }

    fn header(&self) -> Strip {
        let style = TextStyle { narrowing: self.grid.narrowing, ..TextStyle::heading(self.grid.size) };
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
        let style = |cell: &Cell| TextStyle {
            bold: cell.won || cell.is_strong || is_total,
            narrowing: self.grid.narrowing,
            ..TextStyle::plain(self.grid.size)
        };
        let texts: Vec<_> = placed().map(|(cell, at)| self.lines(&cell.printed(), style(cell), at)).collect();
        let height = self.height_for(&texts, if table.is_form { FORM_ROW_HEIGHT } else { self.row_height });

        let mut strip = Strip::new(height);
        let stripe = if table.group_starts.is_empty() {
            index
        } else {
            table.group_starts.partition_point(|&start| start <= index) + 1
        };
        if stripe % 2 == 1 && !is_total && !table.is_form {
            strip.fill((0.0, 0.0), (width, height), Ink::STRIPE);
        }
        for ((cell, column), lines) in placed().zip(texts) {
            let inset = column.fraction - self.fonts.width(&fraction_of(cell, column.alignment), style(cell));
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
        let narrowest = TextStyle { narrowing: SQUEEZE, ..style };
        if self.most_lines == 1 || !text.contains('\n') && self.fonts.fits(text, narrowest, room) {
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
