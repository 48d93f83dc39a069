//! Gets the words of a PDF, each with its position on the page.

use std::{
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt,
    font::{Glyph, GlyphRun},
    hayro_cmap::BfString,
    hayro_syntax::{LoadPdfError, Pdf},
    interpret_page,
    kurbo::{BezPath, Point, Rect},
};

use super::{
    refusals::{damaged, too_large},
    unpacked_size,
};
use crate::league::{Refusal, refusal, refuse};
use crate::sheets::source::Source;

const LARGEST_PDF: usize = 8 << 20;
const MOST_PAGES: usize = 40;
const MOST_LETTERS_ON_A_PAGE: usize = 40_000;
const LONGEST_READING: Duration = Duration::from_secs(20);

/// hayro measures a glyph in thousandths of the font's size.
const GLYPH_UNITS: f64 = 1000.0;
/// Gaps between letters, as shares of the font's size. A space is about a quarter of it.
const GAP_BETWEEN_WORDS: f64 = 0.17;
const GAP_BETWEEN_PHRASES: f64 = 0.36;

/// Positions are in points, from the page's top left corner.
#[derive(Debug, Clone)]
pub struct PrintedWord {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Words that were drawn one after another, with only spaces between them, share this number.
    pub phrase: usize,
}

impl PrintedWord {
    pub fn middle(&self) -> f64 {
        f64::midpoint(self.left, self.right)
    }
}

/// Whether the file is a PDF. Some programs put a few bytes before the mark, and PDF readers allow that.
pub fn is_pdf(source: &Source) -> bool {
    source.bytes.windows(5).take(1024).any(|bytes| bytes == b"%PDF-")
}

/// Returns each page's words, in the order in which they were drawn.
pub fn of_pdf(source: &Source) -> Result<Vec<Vec<PrintedWord>>, Refusal> {
    if !is_pdf(source) {
        refuse!(UnreadableFile, "this is not a PDF", "choose the standings sheet that BLS saved as a PDF");
    }
    if source.bytes.len() > LARGEST_PDF {
        return Err(too_large(format!("is larger than {} MB", LARGEST_PDF >> 20)));
    }
    let pages = match panic::catch_unwind(AssertUnwindSafe(|| read_pages(&source.bytes))) {
        Ok(pages) => pages?,
        Err(cause) => return Err(cause.downcast::<Refusal>().map_or_else(|_| damaged(), |limit| *limit)),
    };
    if pages.iter().all(Vec::is_empty) {
        refuse!(
            UnreadableFile,
            "this PDF has no text, so it is probably a scan or a photo",
            "save the sheet as a PDF from BLS itself"
        );
    }
    Ok(pages)
}

fn read_pages(bytes: &[u8]) -> Result<Vec<Vec<PrintedWord>>, Refusal> {
    let deadline = Instant::now() + LONGEST_READING;
    unpacked_size::check_before_opening(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            refusal!(UnreadableFile, "this PDF is locked with a password", "save a copy without one")
        }
        LoadPdfError::Invalid => damaged(),
    })?;
    if pdf.pages().is_empty() {
        return Err(damaged());
    }
    if pdf.pages().len() > MOST_PAGES {
        return Err(too_large(format!("has more than {MOST_PAGES} pages")));
    }
    unpacked_size::check_streams(&pdf)?;

    let cache = InterpreterCache::new();
    let mut pages = Vec::new();
    for page in pdf.pages().iter() {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
        let mut context =
            Context::new(page.initial_transform(true).to_kurbo(), area, &cache, pdf.xref(), settings);
        let mut collector = WordCollector::new(deadline);
        interpret_page(page, &mut context, &mut collector);
        pages.push(collector.words);
    }
    Ok(pages)
}

struct WordCollector {
    words: Vec<PrintedWord>,
    /// Where the last letter or space ended.
    pen: Point,
    is_in_a_word: bool,
    phrase: usize,
    letters: usize,
    deadline: Instant,
}

impl WordCollector {
    fn new(deadline: Instant) -> Self {
        Self { words: Vec::new(), pen: Point::ZERO, is_in_a_word: false, phrase: 0, letters: 0, deadline }
    }

    fn add(&mut self, text: &str, start: Point, end: Point, size: f64) {
        let gap = (start.x - self.pen.x).abs() / size;
        let is_on_the_line = (start.y - self.pen.y).abs() < size / 4.0;
        if !is_on_the_line || gap > GAP_BETWEEN_PHRASES {
            self.phrase += 1;
            self.is_in_a_word = false;
        } else if gap > GAP_BETWEEN_WORDS && start.x > self.pen.x {
            self.is_in_a_word = false;
        }
        self.pen = end;
        if text.chars().all(|letter| letter.is_whitespace() || letter.is_control()) {
            self.is_in_a_word = false;
            return;
        }
        match self.words.last_mut() {
            Some(word) if self.is_in_a_word => {
                word.text.push_str(text);
                word.right = end.x;
            }
            _ => self.words.push(PrintedWord {
                text: text.to_owned(),
                left: start.x,
                right: end.x,
                baseline: start.y,
                size,
                phrase: self.phrase,
            }),
        }
        self.is_in_a_word = true;
    }

    /// hayro gives a device no way to stop it, so a page that is past a limit unwinds to [`of_pdf`].
    fn check_limits(&self) {
        let how = if self.letters > MOST_LETTERS_ON_A_PAGE {
            format!("has more than {MOST_LETTERS_ON_A_PAGE} letters on a page")
        } else if Instant::now() > self.deadline {
            format!("takes more than {} seconds to read", LONGEST_READING.as_secs())
        } else {
            return;
        };
        panic::resume_unwind(Box::new(too_large(how)));
    }
}

impl Device<'_> for WordCollector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        self.letters += run.glyphs().len();
        self.check_limits();
        for glyph in run.glyphs() {
            let width = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.to_string(),
                Some(BfString::String(letters)) => letters,
                None => String::new(),
            };
            let to_page = props.transform * glyph.transform();
            let start = to_page * Point::ZERO;
            let end = to_page * Point::new(width.unwrap_or_default().into(), 0.0);
            let size = start.distance(to_page * Point::new(0.0, GLYPH_UNITS));
            let is_upright = (end.y - start.y).abs() < size / 10.0;
            if is_upright && start.is_finite() && end.is_finite() {
                self.add(&text, start, end, size);
            }
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {
        self.check_limits();
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.check_limits();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.check_limits();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {
        self.check_limits();
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
