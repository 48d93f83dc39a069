//! One font file, which turns text into glyphs.

use std::{cell::RefCell, collections::HashMap};

use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Script, ShapePlan, UnicodeBuffer};

pub struct Face {
    pub font: Font,
    /// The share of their own width at which this font's letters are drawn.
    pub narrowing: f32,
    shaper: rustybuzz::Face<'static>,
    plans: RefCell<HashMap<(Script, Direction), ShapePlan>>,
}

impl Face {
    /// Loads a font. `index` is its place in a file that has several.
    pub fn load(bytes: &'static [u8], index: u32, narrowing: f32) -> Option<Self> {
        Some(Self {
            font: Font::new(bytes.into(), index)?,
            narrowing,
            shaper: rustybuzz::Face::from_slice(bytes, index)?,
            plans: RefCell::default(),
        })
    }

    pub fn has(&self, letter: char) -> bool {
        self.shaper.glyph_index(letter).is_some()
    }

    /// Returns the glyphs from left to right, with their measures in ems.
    pub fn shape(&self, text: &str, is_right_to_left: bool) -> Vec<KrillaGlyph> {
        let direction = if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        buffer.set_script(script);
        let mut plans = self.plans.borrow_mut();
        let plan = plans
            .entry((script, direction))
            .or_insert_with(|| ShapePlan::new(&self.shaper, direction, Some(script), None, &[]));
        let shaped = rustybuzz::shape_with_plan(&self.shaper, plan, buffer);

        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let em = |units: i32| units as f32 / self.font.units_per_em();
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, at)| {
            let start = info.cluster as usize;
            let end =
                starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(text.len());
            let id = GlyphId::new(info.glyph_id);
            KrillaGlyph::new(id, em(at.x_advance), em(at.x_offset), em(at.y_offset), 0.0, start..end, None)
        });
        glyphs.collect()
    }
}
