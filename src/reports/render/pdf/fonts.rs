//! The regular and bold fonts, and the code that measures, fits and draws text in them.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use krilla::{
    geom::Point,
    surface::Surface,
    text::{Font, GlyphId, KrillaGlyph},
};
use rustybuzz::{Script, ShapePlan, UnicodeBuffer};

use super::strip::Ink;
use crate::reports::render::layout::{one_line, wrap};

/// The smallest scale to which text shrinks to fit before it is wrapped or cut.
pub const SQUEEZE: f32 = 0.82;
/// Keeps a rounding error from cutting text that was measured to fit.
const TOLERANCE: f32 = 0.01;

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
}

impl TextStyle {
    pub const fn plain(size: f32) -> Self {
        Self { size, bold: false, ink: Ink::BLACK }
    }

    pub const fn heading(size: f32) -> Self {
        Self { size, bold: true, ink: Ink::NAVY }
    }

    pub const fn in_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}

pub struct Fonts {
    regular: Face,
    bold: Face,
}

impl Fonts {
    pub fn load() -> Option<Self> {
        use dejavu::sans_condensed::{bold, regular};
        Some(Self { regular: Face::load(regular())?, bold: Face::load(bold())? })
    }

    fn face(&self, style: TextStyle) -> &Face {
        if style.bold { &self.bold } else { &self.regular }
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        self.face(style).glyphs(text).iter().map(|glyph| glyph.x_advance).sum::<f32>() * style.size
    }

    pub fn draw(&self, surface: &mut Surface<'_>, at: Point, text: &str, style: TextStyle) {
        let face = self.face(style);
        surface.draw_glyphs(at, &face.glyphs(text), face.font.clone(), text, style.size, false);
    }

    pub fn fits(&self, text: &str, style: TextStyle, room: f32) -> bool {
        self.width(text, style) <= room + TOLERANCE
    }

    /// Wraps `text` into lines that fit in `room`. A word that is longer than a line is broken.
    pub fn wrapped(&self, text: &str, style: TextStyle, room: f32) -> Vec<String> {
        let mut lines = vec![];
        for mut line in wrap(text, |line| self.fits(line, style, room)) {
            while !self.fits(&line, style, room) && line.chars().nth(1).is_some() {
                let rest = line.split_off(self.longest_start(&line, "", style, room));
                lines.push(std::mem::replace(&mut line, rest));
            }
            lines.push(line);
        }
        lines
    }

    /// Fits `text` on one line. It shrinks the font a little if necessary, and cuts the text short if that
    /// isn't enough.
    pub fn squeezed(&self, text: &str, style: TextStyle, room: f32) -> (String, TextStyle) {
        let text = one_line(text);
        let scale = (room / self.width(&text, style).max(TOLERANCE)).clamp(SQUEEZE, 1.0);
        let style = TextStyle { size: style.size * scale, ..style };
        if text.is_empty() || self.fits(&text, style, room) {
            return (text, style);
        }
        (format!("{}…", text[..self.longest_start(&text, "…", style, room)].trim_end()), style)
    }

    /// Returns the byte index at which to cut `text` so that it fits with `ending` appended. At least one
    /// character stays.
    fn longest_start(&self, text: &str, ending: &str, style: TextStyle, room: f32) -> usize {
        let cuts: Vec<_> = text.char_indices().map(|(at, _)| at).skip(1).take(400).collect();
        let fitting =
            cuts.partition_point(|&cut| self.fits(&format!("{}{ending}", &text[..cut]), style, room));
        cuts.get(fitting.saturating_sub(1)).copied().unwrap_or(text.len())
    }
}

/// A font with a cache of shaped text. The krilla crate can shape text but not measure it, so we shape each
/// text here, once.
struct Face {
    font: Font,
    shaper: rustybuzz::Face<'static>,
    plans: RefCell<HashMap<Script, ShapePlan>>,
    shaped: RefCell<HashMap<String, Rc<[KrillaGlyph]>>>,
}

impl Face {
    fn load(bytes: &'static [u8]) -> Option<Self> {
        let font = Font::new(bytes.into(), 0)?;
        let shaper = rustybuzz::Face::from_slice(bytes, 0)?;
        Some(Self { font, shaper, plans: RefCell::default(), shaped: RefCell::default() })
    }

    fn glyphs(&self, text: &str) -> Rc<[KrillaGlyph]> {
        self.shaped.borrow_mut().entry(text.into()).or_insert_with(|| self.shape(text)).clone()
    }

    fn shape(&self, text: &str) -> Rc<[KrillaGlyph]> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let direction = buffer.direction();
        buffer.set_script(script);
        let mut plans = self.plans.borrow_mut();
        let plan = plans
            .entry(script)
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
