//! Measures, fits and draws text. Roboto sets nearly everything. DejaVu adds Hebrew, Arabic and many symbols,
//! and the computer's own fonts supply the rest.

use std::{cell::RefCell, collections::HashMap, ops::Range, rc::Rc};

use damascene_fonts_roboto::{ROBOTO_BOLD, ROBOTO_REGULAR};
use krilla::{geom::Point, surface::Surface};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::{face::Face, glyph_run::GlyphRun, ink::Ink, system_fonts};
use crate::reports::render::layout::{one_line, wrap};

/// Roboto is drawn at this share of its width, which is about that of a condensed typeface.
const CONDENSED: f32 = 0.9;
/// The least `narrowing` that a line gets before it is cut short.
pub const SQUEEZE: f32 = 0.78;
/// Keeps a rounding error from cutting text that was measured to fit.
const TOLERANCE: f32 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    /// The share of their usual width that letters take. Text that is short of room gets narrower letters, which
    /// stay easier to read than smaller ones.
    pub narrowing: f32,
    pub bold: bool,
    pub ink: Ink,
}

impl TextStyle {
    pub const fn plain(size: f32) -> Self {
        Self { size, narrowing: 1.0, bold: false, ink: Ink::BLACK }
    }

    pub const fn heading(size: f32) -> Self {
        Self { size, narrowing: 1.0, bold: true, ink: Ink::NAVY }
    }

    pub const fn in_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}

pub struct Fonts {
    regular: Typeface,
    bold: Typeface,
}

impl Fonts {
    pub fn load() -> Option<Self> {
        use dejavu::sans_condensed::{bold, regular};
        Some(Self {
            regular: Typeface::load(ROBOTO_REGULAR, regular())?,
            bold: Typeface::load(ROBOTO_BOLD, bold())?,
        })
    }

    fn runs(&self, text: &str, style: TextStyle) -> Rc<[GlyphRun]> {
        if style.bold { self.bold.runs(text) } else { self.regular.runs(text) }
    }

    pub fn can_draw(&self, letter: char) -> bool {
        letter.is_ascii() || is_invisible(letter) || self.regular.face_for(letter).is_some()
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        if text.is_empty() {
            return 0.0;
        }
        self.runs(text, style).iter().map(|run| run.width).sum::<f32>() * style.size * style.narrowing
    }

    /// Draws texts on one baseline, each from its own left edge.
    pub fn draw<'t>(
        &self,
        surface: &mut Surface<'_>,
        baseline: f32,
        texts: impl Iterator<Item = (f32, &'t str)>,
        style: TextStyle,
    ) {
        let em = style.size * style.narrowing;
        let mut joined: Vec<(f32, GlyphRun)> = Vec::new();
        for (mut left, text) in texts {
            for run in self.runs(text, style).iter().filter(|run| !run.glyphs.is_empty()) {
                match joined.last_mut() {
                    Some((start, last)) if last.can_join(run) => last.join(run, (left - *start) / em),
                    _ => joined.push((left, run.clone())),
                }
                left += run.width * em;
            }
        }
        for (start, run) in joined {
            run.draw(surface, Point::from_xy(start, baseline), style.size, style.narrowing);
        }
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

    /// Fits `text` on one line. It narrows the letters if necessary, and cuts the text short if that isn't
    /// enough.
    pub fn squeezed(&self, text: &str, style: TextStyle, room: f32) -> (String, TextStyle) {
        let text = one_line(text);
        if self.fits(&text, style, room) {
            return (text, style);
        }
        let needed = style.narrowing * room / self.width(&text, style).max(TOLERANCE);
        let style = TextStyle { narrowing: needed.max(SQUEEZE), ..style };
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

/// The fonts of one weight, with a cache of shaped lines. The krilla crate can shape text but not measure it,
/// so we shape each line here, once.
struct Typeface {
    main: Rc<Face>,
    /// The fonts for letters that the main one lacks, in the order in which they are tried.
    others: RefCell<Vec<Rc<Face>>>,
    shaped: RefCell<HashMap<String, Rc<[GlyphRun]>>>,
}

impl Typeface {
    fn load(main: &'static [u8], other: &'static [u8]) -> Option<Self> {
        Some(Self {
            main: Rc::new(Face::load(main, 0, CONDENSED)?),
            others: RefCell::new(vec![Rc::new(Face::load(other, 0, 1.0)?)]),
            shaped: RefCell::default(),
        })
    }

    fn face_for(&self, letter: char) -> Option<Rc<Face>> {
        if self.main.has(letter) {
            return Some(self.main.clone());
        }
        let mut others = self.others.borrow_mut();
        if let Some(face) = others.iter().find(|face| face.has(letter)) {
            return Some(face.clone());
        }
        let (bytes, index) = system_fonts::with_letter(letter)?;
        let face = Rc::new(Face::load(bytes, index, 1.0)?);
        others.push(face.clone());
        Some(face)
    }

    fn runs(&self, text: &str) -> Rc<[GlyphRun]> {
        if let Some(runs) = self.shaped.borrow().get(text) {
            return runs.clone();
        }
        let runs: Rc<[GlyphRun]> = self.shape(text).into();
        self.shaped.borrow_mut().insert(text.into(), runs.clone());
        runs
    }

    /// Returns a line's runs from left to right.
    fn shape(&self, text: &str) -> Vec<GlyphRun> {
        let mut runs = vec![];
        for (range, is_right_to_left) in directional_runs(text) {
            let mut parts = self.by_face(&text[range]);
            if is_right_to_left {
                parts.reverse();
            }
            for (face, text) in parts {
                let glyphs = face.shape(&text, is_right_to_left);
                let width = glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>() * face.narrowing;
                runs.push(GlyphRun { face, text, glyphs, is_right_to_left, width });
            }
        }
        runs
    }

    /// Splits text wherever its letters need another font. An accent or a joiner stays with its letter.
    fn by_face(&self, text: &str) -> Vec<(Rc<Face>, String)> {
        let mut parts: Vec<(Rc<Face>, String)> = vec![];
        for letter in text.chars() {
            if let Some((face, part)) = parts.last_mut() {
                let is_an_accent = bidi_class(letter) == BidiClass::NSM && face.has(letter);
                if is_an_accent || is_invisible(letter) {
                    part.push(letter);
                    continue;
                }
            }
            let face = if is_invisible(letter) { None } else { self.face_for(letter) };
            let face = face.unwrap_or_else(|| self.main.clone());
            match parts.last_mut() {
                Some((last, part)) if Rc::ptr_eq(last, &face) => part.push(letter),
                _ => parts.push((face, letter.into())),
            }
        }
        parts
    }
}

/// Returns a line's parts in the order in which they stand on the page, and whether each is read from the
/// right. The printouts are in English, so a line starts on the right only if it has no left-to-right letter.
fn directional_runs(text: &str) -> Vec<(Range<usize>, bool)> {
    if text.is_empty() {
        return vec![];
    }
    let is_mixed = text.chars().any(|letter| bidi_class(letter) == BidiClass::L);
    let base = if is_mixed { Some(Level::ltr()) } else { None };
    let (levels, ranges) = ParagraphBidiInfo::new(text, base).visual_runs(0..text.len());
    ranges.into_iter().map(|range| (range.clone(), levels[range.start].is_rtl())).collect()
}

/// Returns whether a character only steers its neighbors, as joiners, direction marks and variation selectors do.
fn is_invisible(letter: char) -> bool {
    use BidiClass::{B, BN, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
    matches!(bidi_class(letter), B | BN | FSI | LRE | LRI | LRO | PDF | PDI | RLE | RLI | RLO)
        || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The letters as they stand on the page, from left to right.
    fn drawn(text: &str) -> String {
        let runs = Fonts::load().unwrap().runs(text, TextStyle::plain(10.0));
        assert!(runs.iter().flat_map(|run| &run.glyphs).all(|glyph| glyph.glyph_id.to_u32() != 0), "{text}");
        let letters = |run: &GlyphRun| -> String {
            run.glyphs.iter().map(|glyph| &run.text[glyph.text_range.clone()]).collect()
        };
        runs.iter().map(letters).collect::<String>().replace(is_invisible, "")
    }

    #[test]
    fn a_hebrew_name_runs_from_the_right_and_its_number_from_the_left() {
        assert_eq!(drawn("אבג 12"), "12 גבא");
        assert_eq!(drawn("#12 \u{2068}אבג\u{2069}"), "#12 גבא");
        assert_eq!(drawn("אבג against Owls 12"), "גבא against Owls 12");
    }

    #[test]
    fn a_long_name_gets_narrower_letters_and_never_smaller_ones() {
        let fonts = Fonts::load().unwrap();
        let style = TextStyle::plain(8.0);
        let room = 0.8 * fonts.width("Gutter Geese", style);
        let (text, squeezed) = fonts.squeezed("Gutter Geese", style, room);
        assert_eq!((text.as_str(), squeezed.size), ("Gutter Geese", 8.0));
        assert!(fonts.fits(&text, squeezed, room));
    }
}
