//! Draws a table as a row of large boxes across the page, which is how lane assignments are printed.

use super::{
    fonts::{Fonts, TextStyle},
    ink::Ink,
    strip::{HAIRLINE, Strip},
    type_size::SMALLEST_TYPE,
};
use crate::reports::{Cell, Table};

/// The size of strong cells, as a multiple of the others'.
const LARGE: f32 = 1.45;
/// The height of a line, in ems.
const LEADING: f32 = 1.22;
const PADDING: f32 = 2.0;

pub struct BannerSetter<'a> {
    pub fonts: &'a Fonts,
    pub table: &'a Table,
    pub width: f32,
    pub size: f32,
}

type BannerLines = Vec<(String, TextStyle)>;

impl BannerSetter<'_> {
    /// Returns a strip for the header and one for each row. They stay on one page.
    pub fn strips(&self) -> Vec<Strip> {
        let label_style = TextStyle::heading(self.size);
        let labels: Vec<BannerLines> =
            self.table.columns.iter().map(|column| vec![(column.label.clone(), label_style)]).collect();
        let rows: Vec<Vec<BannerLines>> = self.table.rows.iter().map(|cells| self.row(cells)).collect();

        let first_cells = rows.iter().chain([&labels]).filter_map(|row| row.first()).flatten();
        let widest = first_cells.map(|(text, style)| self.fonts.width(text, *style)).fold(0.0, f32::max);
        let first_width = (widest + 4.0 * PADDING).min(self.width / 4.0);

        let mut strips = vec![];
        if self.table.has_labels() {
            strips.push(self.boxes(&labels, first_width, Some(Ink::HEADER)));
        }
        strips.extend(rows.iter().map(|row| self.boxes(row, first_width, None)));
        if let Some(first) = strips.first_mut() {
            first.fill((0.0, 0.0), (self.width, HAIRLINE), Ink::NAVY);
        }
        strips.iter_mut().rev().skip(1).for_each(|strip| strip.stays_with_next = true);
        strips
    }

    fn row(&self, cells: &[Cell]) -> Vec<BannerLines> {
        // A box is at least three ems wide, which is what two team numbers need.
        let large = (self.size * LARGE).min(self.width / (3.0 * (cells.len() + 1) as f32)).max(self.size);
        let lines = |(index, cell): (usize, &Cell)| {
            let size = if cell.is_strong && index > 0 { large } else { self.size };
            let style = TextStyle { bold: cell.is_strong, ..TextStyle::plain(size) };
            let mut lines: BannerLines = cell.printed().lines().map(|line| (line.into(), style)).collect();
            let details = cell.detail.iter().flat_map(|detail| detail.lines());
            lines.extend(details.map(|line| (line.into(), TextStyle::plain(SMALLEST_TYPE))));
            lines
        };
        cells.iter().enumerate().map(lines).collect()
    }

    /// Draws one row. The columns after the first are equally wide, and every line is centered in its box.
    fn boxes(&self, cells: &[BannerLines], first_width: f32, shade: Option<Ink>) -> Strip {
        let height_of =
            |lines: &BannerLines| lines.iter().map(|(_, style)| style.size * LEADING).sum::<f32>();
        let height = cells.iter().map(height_of).fold(0.0, f32::max) + PADDING;
        let other_width = (self.width - first_width) / (cells.len() as f32 - 1.0).max(1.0);
        let mut strip = Strip::new(height);
        if let Some(ink) = shade {
            strip.fill((0.0, 0.0), (self.width, height), ink);
        }
        let mut left = 0.0;
        for (index, lines) in cells.iter().enumerate() {
            let width = if index == 0 { first_width } else { other_width };
            let mut top = if index == 0 { height - height_of(lines) } else { PADDING } / 2.0;
            for (text, style) in lines {
                let (text, style) = self.fonts.squeezed(text, *style, width - 2.0 * PADDING);
                let start = left + (width - self.fonts.width(&text, style)) / 2.0;
                strip.write((start, top + style.size * LEADING / 2.0), text, style);
                top += style.size * LEADING;
            }
            strip.fill((left, 0.0), (HAIRLINE, height), Ink::NAVY);
            left += width;
        }
        strip.fill((self.width - HAIRLINE, 0.0), (HAIRLINE, height), Ink::NAVY);
        strip.fill((0.0, height - HAIRLINE), (self.width, HAIRLINE), Ink::NAVY);
        strip
    }
}
