//! Lays out a document's blocks on pages, in the largest font size that suits them.

use super::{
    columns::{ColumnLayout, ColumnWidths},
    fonts::{Fonts, TextStyle},
    strip::{Ink, Strip, deal, keep_together},
    table::TableSetter,
};
use crate::reports::{Block, Document, Fit, Table, render::layout::ways_abreast};

const LARGEST_TYPE: f32 = 10.5;
const SMALLEST_TYPE: f32 = 8.5;
/// The smallest font size for a page with many small tables, such as the standings with their lists of high
/// scores.
const SMALLEST_CROWDED_TYPE: f32 = 6.25;
/// At this font size or below, rows get no extra spacing.
const TIGHT_TYPE: f32 = 7.0;
/// If a handout would need a smaller font than this, its page break between front and back may move.
const EASY_TYPE: f32 = 7.5;
const LEAD_TYPE: f32 = 10.0;
const TYPE_STEP: f32 = 0.25;
/// If side-by-side tables would need a smaller font than this, fewer of them go in each row.
const SMALLEST_ABREAST: f32 = 6.0;
const BETWEEN_TABLES: f32 = 10.0;
const MOST_LINES_IN_A_CELL: usize = 30;

/// Lays out the document as pages. The blocks between two page breaks get a smaller font, within limits, if
/// that keeps them on one page.
pub fn pages(document: &Document, fonts: &Fonts, (width, height): (f32, f32)) -> Vec<Strip> {
    // Returns the largest font size that fits the blocks on `most` pages, and those pages. If no size fits,
    // the size is `None` and the blocks take more pages.
    let fitted = |masthead, blocks: &[Block], most: usize| {
        let is_crowded = document.is_handout || blocks.iter().any(|it| matches!(it, Block::Abreast(3.., _)));
        let set = |size| deal(&Setter { fonts, size, width, height }.strips(masthead, blocks), height);
        let smallest = if is_crowded { SMALLEST_CROWDED_TYPE } else { SMALLEST_TYPE };
        let pages = set(smallest);
        if pages.len() > most {
            // The blocks need another page in any case, so the very smallest font would gain nothing.
            return (None, if is_crowded { set(TIGHT_TYPE) } else { pages });
        }
        let sizes =
            (0..).map(|step| smallest + TYPE_STEP * step as f32).take_while(|&size| size <= LARGEST_TYPE);
        let sizes: Vec<_> = sizes.collect();
        let size = sizes[sizes.partition_point(|&size| set(size).len() <= most).saturating_sub(1)];
        (Some(size), set(size))
    };
    let mut sections = document.blocks.split(|block| *block == Block::PageBreak).filter(|it| !it.is_empty());
    let first = (Some(document), sections.next().unwrap_or_default());
    let sections = [first].into_iter().chain(sections.map(|blocks| (None, blocks)));
    let (sizes, pages): (Vec<_>, Vec<_>) =
        sections.map(|(masthead, blocks)| fitted(masthead, blocks, 1)).unzip();
    let smallest = sizes.into_iter().reduce(|a, b| if a < b { a } else { b }).flatten();
    if document.is_handout && smallest < Some(EASY_TYPE) {
        let (size, flowed) = fitted(Some(document), &document.blocks, 2);
        if size > smallest || flowed.len() < pages.concat().len() {
            return flowed;
        }
    }
    pages.concat()
}

struct Setter<'a> {
    fonts: &'a Fonts,
    size: f32,
    width: f32,
    height: f32,
}

impl Setter<'_> {
    fn strips(&self, masthead: Option<&Document>, blocks: &[Block]) -> Vec<Strip> {
        let mut strips = masthead.map(|document| self.masthead(document)).unwrap_or_default();
        for section in blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
            let mut set = self.section(section);
            if matches!(section, [Block::Heading(_), ..]) {
                keep_together(&mut set, self.height);
            }
            strips.extend(set);
        }
        strips
    }

    fn section(&self, blocks: &[Block]) -> Vec<Strip> {
        let mut strips = vec![];
        let mut under_heading = false;
        for block in blocks {
            let (space, set) = match block {
                Block::Heading(text) => (1.1, self.heading(text)),
                Block::Text(text) => (0.8, self.prose(text, TextStyle::plain(self.size))),
                Block::Table(table) => (0.9, self.table(table)),
                Block::Abreast(most, tables) => (0.9, self.abreast(*most, tables)),
                Block::PageBreak => continue,
            };
            strips.extend(self.spaced(if under_heading { 0.15 } else { space }, set));
            under_heading = matches!(block, Block::Heading(_));
        }
        strips
    }

    fn spaced(&self, ems: f32, mut strips: Vec<Strip>) -> Vec<Strip> {
        if let Some(first) = strips.first_mut() {
            first.space_above = ems * self.size;
        }
        strips
    }

    fn masthead(&self, document: &Document) -> Vec<Strip> {
        let mut strips = self.prose(&document.title, TextStyle::heading(self.size + 9.0));
        let subtitle = TextStyle::plain(self.size + 0.5).in_ink(Ink::GRAY);
        strips.extend(document.subtitles.iter().flat_map(|line| self.prose(line, subtitle)));
        let mut rule = Strip::new(4.5);
        rule.fill((0.0, 3.0), (self.width, 1.5), Ink::NAVY);
        strips.push(rule);
        strips
    }

    fn heading(&self, text: &str) -> Vec<Strip> {
        let lines = self.prose(text, TextStyle::heading(self.size * 1.3));
        lines.into_iter().map(|line| Strip { stays_with_next: true, ..line }).collect()
    }

    fn prose(&self, text: &str, style: TextStyle) -> Vec<Strip> {
        let line = |text| {
            let mut strip = Strip::new(style.size * 1.3);
            strip.write((0.0, style.size * 0.6), text, style);
            strip
        };
        self.fonts.wrapped(text, style, self.width).into_iter().map(line).collect()
    }

    fn table(&self, table: &Table) -> Vec<Strip> {
        let grid =
            ColumnWidths::of(&[table], self.fonts).grid(self.size_of(table), self.width, table.is_form);
        self.table_setter(table, grid, MOST_LINES_IN_A_CELL).strips()
    }

    fn table_setter<'a>(
        &'a self,
        table: &'a Table,
        grid: ColumnLayout,
        most_lines: usize,
    ) -> TableSetter<'a> {
        let size = self.size_of(table);
        // A larger font also gets more space between rows.
        let row_height = (1.36 * self.size + 0.45 * (self.size - TIGHT_TYPE).max(0.0)).max(1.27 * size);
        TableSetter { fonts: self.fonts, table, grid, caption_size: size * 1.05, row_height, most_lines }
    }

    fn size_of(&self, table: &Table) -> f32 {
        if table.fit == Fit::Lead { self.size.max(LEAD_TYPE) } else { self.size }
    }

    fn abreast(&self, most: usize, tables: &[Table]) -> Vec<Strip> {
        let needs_of = |table: &Table| {
            let alike: Vec<_> = tables.iter().filter(|other| other.columns == table.columns).collect();
            ColumnWidths::of(&alike, self.fonts)
        };
        let needs: Vec<_> = tables.iter().map(needs_of).collect();
        let room = |across: usize| self.width - BETWEEN_TABLES * (across as f32 - 1.0);
        let least = needs.iter().map(ColumnWidths::least).fold(0.0, f32::max) * SMALLEST_ABREAST;
        let across = ways_abreast(most).find(|&across| least * across as f32 <= room(across)).unwrap_or(1);
        // In a single full row, each table's width is proportional to what it needs. Otherwise the widths are
        // equal, so that the rows line up.
        let share = |own: &ColumnWidths| {
            if tables.len() == across {
                own.in_full() / needs.iter().map(ColumnWidths::in_full).sum::<f32>()
            } else {
                1.0 / across as f32
            }
        };

        let mut strips = vec![];
        for (tables, needs) in tables.chunks(across).zip(needs.chunks(across)) {
            let mut row = Strip::default();
            let mut left = 0.0;
            for (table, needs) in tables.iter().zip(needs) {
                let width = room(across) * share(needs);
                let grid = needs.grid(self.size_of(table), width, true);
                let most_lines = if table.is_form || table.fit == Fit::Lead { 2 } else { 1 };
                let set = self.table_setter(table, grid, most_lines).strips();
                row.place((left, 0.0), &Strip::stacked(&set));
                left += width + BETWEEN_TABLES;
            }
            if row.height <= 0.8 * self.height {
                strips.extend(self.spaced(0.8, vec![row]));
            } else {
                strips.extend(tables.iter().flat_map(|table| self.spaced(0.9, self.table(table))));
            }
        }
        strips
    }
}
