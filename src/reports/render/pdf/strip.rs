//! Horizontal strips of content, and how they are distributed over pages.

use std::rc::Rc;

use super::fonts::TextStyle;

/// A color as red, green and blue. The named colors stay distinct on a black-and-white printer.
#[derive(Debug, Clone, Copy)]
pub struct Ink(pub u8, pub u8, pub u8);

impl Ink {
    pub const BLACK: Self = Self(20, 22, 26);
    pub const NAVY: Self = Self(24, 52, 94);
    pub const GRAY: Self = Self(84, 91, 102);
    pub const RULE: Self = Self(150, 158, 170);
    pub const HEADER: Self = Self(220, 228, 239);
    pub const STRIPE: Self = Self(243, 245, 249);
    pub const WINNER: Self = Self(255, 224, 138);
}

#[derive(Debug, Clone)]
pub enum DrawingStep {
    /// A rectangle of this width and height.
    Fill((f32, f32), Ink),
    /// Text, positioned by the start of its baseline.
    Text(String, TextStyle),
}

/// A piece of content that is never split between pages, such as a line of text or a table row.
#[derive(Debug, Clone, Default)]
pub struct Strip {
    pub height: f32,
    pub marks: Vec<((f32, f32), DrawingStep)>,
    /// The gap above the strip, which is left out at the top of a page.
    pub space_above: f32,
    pub stays_with_next: bool,
    /// The header of the strip's table, which is repeated above the strip if the strip starts a page.
    pub reminder: Option<Rc<Strip>>,
}

impl Strip {
    pub fn new(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    pub fn stacked<'a>(strips: impl IntoIterator<Item = &'a Strip>) -> Self {
        let mut stack = Self::default();
        strips.into_iter().for_each(|strip| stack.append(strip));
        stack
    }

    pub fn fill(&mut self, at: (f32, f32), size: (f32, f32), ink: Ink) {
        self.marks.push((at, DrawingStep::Fill(size, ink)));
    }

    /// Adds text that starts at `x`, with its capital letters centered vertically on `middle`.
    pub fn write(&mut self, (x, middle): (f32, f32), text: String, style: TextStyle) {
        if !text.is_empty() {
            self.marks.push(((x, middle + 0.35 * style.size), DrawingStep::Text(text, style)));
        }
    }

    pub fn place(&mut self, (left, top): (f32, f32), other: &Strip) {
        self.marks.extend(other.marks.iter().map(|((x, y), mark)| ((x + left, y + top), mark.clone())));
        self.height = self.height.max(top + other.height);
    }

    fn append(&mut self, other: &Strip) {
        let top = if self.height > 0.0 { self.height + other.space_above } else { 0.0 };
        self.place((0.0, top), other);
    }
}

fn height_of(strips: &[Strip]) -> f32 {
    strips.iter().map(|strip| strip.space_above + strip.height).sum()
}

fn all_but_fill(strips: &[Strip], page_height: f32) -> bool {
    height_of(strips) > 0.9 * page_height
}

/// Marks the strips to stay on one page, unless they would nearly fill it.
pub fn keep_together(strips: &mut [Strip], page_height: f32) {
    if !all_but_fill(strips, page_height) {
        strips.iter_mut().rev().skip(1).for_each(|strip| strip.stays_with_next = true);
    }
}

/// Distributes strips over pages. Strips that are marked to stay together move to a new page together, unless
/// they would nearly fill it.
pub fn deal(strips: &[Strip], page_height: f32) -> Vec<Strip> {
    let runs = strips.chunk_by(|strip, _| strip.stays_with_next);
    let runs = runs.flat_map(|run| run.chunks(if all_but_fill(run, page_height) { 1 } else { run.len() }));
    let mut pages = vec![];
    let mut page = Strip::default();
    for run in runs {
        if page.height > 0.0 && page.height + height_of(run) > page_height {
            let reminder = run.first().and_then(|strip| strip.reminder.as_deref());
            pages.push(std::mem::replace(&mut page, Strip::stacked(reminder)));
        }
        run.iter().for_each(|strip| page.append(strip));
    }
    pages.push(page);
    pages
}
