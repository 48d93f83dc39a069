//! Draws shaped text. The cells of a row are joined and drawn at once, because the PDF library's cost, and the
//! file's size, depend mostly on the number of separate texts.

use std::rc::Rc;

use krilla::{
    geom::{Point, Transform},
    surface::Surface,
    text::KrillaGlyph,
};

use super::face::Face;

/// A part of a line that has one font and one direction.
#[derive(Clone)]
pub struct GlyphRun {
    pub face: Rc<Face>,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub is_right_to_left: bool,
    /// The width in ems.
    pub width: f32,
}

impl GlyphRun {
    /// Returns whether `next` can be joined to this run. A PDF marks a whole run as read from the right, so such a
    /// run stays alone.
    pub fn can_join(&self, next: &Self) -> bool {
        Rc::ptr_eq(&self.face, &next.face) && !self.is_right_to_left && !next.is_right_to_left
    }

    /// Adds `next`, so that it starts `offset` ems after the start of this run.
    pub fn join(&mut self, next: &Self, offset: f32) {
        if let Some(last) = self.glyphs.last_mut() {
            last.x_advance += (offset - self.width) / self.face.narrowing;
        }
        let shift = self.text.len();
        self.glyphs.extend(next.glyphs.iter().map(|glyph| KrillaGlyph {
            text_range: glyph.text_range.start + shift..glyph.text_range.end + shift,
            ..glyph.clone()
        }));
        self.text += &next.text;
        self.width = offset + next.width;
    }

    /// Draws the run from `start`, which is on its baseline.
    pub fn draw(&self, surface: &mut Surface<'_>, start: Point, size: f32, narrowing: f32) {
        let narrowing = narrowing * self.face.narrowing;
        surface.push_transform(&Transform::from_row(narrowing, 0.0, 0.0, 1.0, start.x, start.y));
        let origin = Point::from_xy(0.0, 0.0);
        surface.draw_glyphs(origin, &self.glyphs, self.face.font.clone(), &self.text, size, false);
        surface.pop();
    }
}
