//! Horizontal strips of content, from which pages are made.

use std::rc::Rc;

use super::{fonts::TextStyle, ink::Ink};

pub const HAIRLINE: f32 = 0.5;

#[derive(Debug, Clone)]
pub enum DrawingStep {
    /// A rectangle of this width and height.
    Fill((f32, f32), Ink),
    /// Text, positioned by the start of its baseline.
    Text(String, TextStyle),
}

/// Something to draw, with its position.
pub type Mark = ((f32, f32), DrawingStep);

impl DrawingStep {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text, _) => Some(text),
            Self::Fill(..) => None,
        }
    }
}

/// A piece of content that is never split between pages, such as a line of text or a table row.
#[derive(Debug, Clone, Default)]
pub struct Strip {
    pub height: f32,
    pub marks: Vec<Mark>,
    /// The gap above the strip, which is left out at the top of a page.
    pub space_above: f32,
    pub stays_with_next: bool,
    /// The header of the strip's table, which is repeated above the strip if the strip starts a page or a column.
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

    pub fn append(&mut self, other: &Strip) {
        let top = if self.height > 0.0 { self.height + other.space_above } else { 0.0 };
        self.place((0.0, top), other);
    }
}

pub fn height_of(strips: &[Strip]) -> f32 {
    strips.iter().map(|strip| strip.space_above + strip.height).sum()
}
