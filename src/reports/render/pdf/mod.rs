//! Renders a document as a PDF. Blocks become page-wide strips, the strips are distributed over pages, and only
//! then is anything drawn. Lengths are in points, measured from the top left corner.

mod banner;
mod blocks;
mod columns;
mod face;
mod fitting;
mod fonts;
mod glyph_run;
mod ink;
mod pages;
mod qr_code;
mod respelling;
mod slips;
mod strip;
mod system_fonts;
mod table;
#[cfg(test)]
mod tests;
mod type_size;

use std::io;

use fonts::{Fonts, TextStyle};
use ink::Ink;
use krilla::{
    color::rgb,
    geom::{PathBuilder, Rect},
    metadata::Metadata,
    page::PageSettings,
    paint::Fill,
    surface::Surface,
};
use strip::{DrawingStep, Mark, Strip};

use super::Paper;
use crate::reports::{Block, Document, Fit};

const MARGIN: f32 = 30.0;
const FOOTER_HEIGHT: f32 = 12.0;
const FOOTER: TextStyle = TextStyle::plain(type_size::SMALLEST_TYPE).in_ink(Ink::GRAY);
/// The page turns to landscape if a table would otherwise need a smaller font than this.
const SMALLEST_UPRIGHT: f32 = 7.0;

pub fn render(document: Document, paper: Paper) -> io::Result<Vec<u8>> {
    let fonts = Fonts::load().ok_or_else(|| io::Error::other("the built-in fonts can't be read"))?;
    let document = &respelling::drawable(document, |letter| fonts.can_draw(letter));
    let (width, height) = page_size(document, paper, &fonts);
    let room = room((width, height));
    let pages = fitting::pages(document, &fonts, room);

    let mut pdf = krilla::Document::new();
    pdf.set_metadata(Metadata::new().title(document.title.clone()).creator("pinfall".into()));
    for (body, number) in pages.iter().zip(1..) {
        let mut page = pdf.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        let footer = footer(document, &format!("Page {number} of {}", pages.len()), room.0, &fonts);
        if number > 1 && document.footer.is_some() {
            draw(&mut surface, &header(document, room.0, &fonts), MARGIN - FOOTER_HEIGHT, &fonts);
        }
        draw(&mut surface, body, MARGIN, &fonts);
        draw(&mut surface, &footer, height - MARGIN - FOOTER_HEIGHT, &fonts);
    }
    pdf.finish().map_err(|error| io::Error::other(format!("the PDF can't be written: {error:?}")))
}

fn page_size(document: &Document, paper: Paper, fonts: &Fonts) -> (f32, f32) {
    let (short, long) = match paper {
        Paper::Letter => (612.0, 792.0),
        Paper::A4 => (595.28, 841.89),
    };
    let too_wide = |block: &Block| match block {
        Block::Table(table) if table.fit == Fit::Usual => {
            let least = columns::ColumnWidths::of(&[table], fonts).least() * columns::TIGHTEST;
            least * SMALLEST_UPRIGHT > short - 2.0 * MARGIN
        }
        _ => false,
    };
    if document.blocks.iter().any(too_wide) { (long, short) } else { (short, long) }
}

/// Returns the width and height that remain for blocks inside a page's margins and footer.
fn room((width, height): (f32, f32)) -> (f32, f32) {
    (width - 2.0 * MARGIN, height - 2.0 * MARGIN - FOOTER_HEIGHT)
}

/// Returns a header with the running title. It is needed when the document's own footer takes the title's usual
/// place.
fn header(document: &Document, width: f32, fonts: &Fonts) -> Strip {
    let mut strip = Strip::new(FOOTER_HEIGHT);
    let (text, style) = fonts.squeezed(&document.running_title(), FOOTER, width);
    strip.write((0.0, 5.0), text, style);
    strip
}

fn footer(document: &Document, page: &str, width: f32, fonts: &Fonts) -> Strip {
    let mut strip = Strip::new(FOOTER_HEIGHT);
    let page_at = width - fonts.width(page, FOOTER);
    // The footer defaults to the title, so that a loose page can still be identified.
    let text = document.footer.clone().unwrap_or_else(|| document.running_title());
    let (text, style) = fonts.squeezed(&text, FOOTER, page_at - 12.0);
    strip.fill((0.0, 3.0), (width, 0.4), Ink::RULE);
    strip.write((0.0, 10.0), text, style);
    strip.write((page_at, 10.0), page.into(), FOOTER);
    strip
}

fn draw(surface: &mut Surface<'_>, strip: &Strip, top: f32, fonts: &Fonts) {
    for marks in strip.marks.chunk_by(are_texts_of_one_line) {
        let ((x, y), first) = &marks[0];
        let (DrawingStep::Fill(_, Ink(red, green, blue))
        | DrawingStep::Text(_, TextStyle { ink: Ink(red, green, blue), .. })) = first;
        surface
            .set_fill(Some(Fill { paint: rgb::Color::new(*red, *green, *blue).into(), ..Fill::default() }));
        match first {
            DrawingStep::Text(_, style) => {
                let texts = marks.iter().filter_map(|((x, _), mark)| Some((x + MARGIN, mark.text()?)));
                fonts.draw(surface, y + top, texts, *style);
            }
            DrawingStep::Fill((width, height), _) => {
                let mut path = PathBuilder::new();
                if let Some(rect) = Rect::from_xywh(x + MARGIN, y + top, *width, *height) {
                    path.push_rect(rect);
                }
                if let Some(path) = path.finish() {
                    surface.draw_path(&path);
                }
            }
        }
    }
}

/// Returns whether two marks are texts in one style on one baseline, as the cells of a row usually are.
fn are_texts_of_one_line(((_, y), mark): &Mark, ((_, next_y), next): &Mark) -> bool {
    match (mark, next) {
        (DrawingStep::Text(_, style), DrawingStep::Text(_, next_style)) => y == next_y && style == next_style,
        _ => false,
    }
}
