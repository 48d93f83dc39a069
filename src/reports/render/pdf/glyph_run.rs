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

#[cfg(test)]
mod tests {
    use damascene_fonts_roboto::ROBOTO_REGULAR;

    use super::*;

    #[test]
    fn a_joined_text_starts_at_its_offset_and_keeps_its_letters() {
        let face = Rc::new(Face::load(ROBOTO_REGULAR, 0, 0.9).unwrap());
        let run = |text: &str| {
            let glyphs = face.shape(text, false);
            let width = glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>() * face.narrowing;
            GlyphRun { face: face.clone(), text: text.into(), glyphs, is_right_to_left: false, width }
        };
        let mut row = run("Zoë");

        row.join(&run("187"), 6.0);
        row.join(&run("9"), 10.0);

        let start_of = |index| row.glyphs[..index].iter().map(|glyph| glyph.x_advance).sum::<f32>() * 0.9;
        assert!((start_of(3) - 6.0).abs() < 0.001 && (start_of(6) - 10.0).abs() < 0.001);
        let letters: Vec<_> = row.glyphs.iter().map(|glyph| &row.text[glyph.text_range.clone()]).collect();
        assert_eq!(letters, ["Z", "o", "ë", "1", "8", "7", "9"]);
        assert!(!row.can_join(&GlyphRun { is_right_to_left: true, ..run("1") }));
    }
}
