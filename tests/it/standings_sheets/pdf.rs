//! Writes small PDFs that are laid out as BLS lays out a sheet.

use std::fmt::Write;

const FONT_SIZE: f64 = 8.0;
const LINE_HEIGHT: f64 = 11.0;
const TOP: f64 = 760.0;

#[derive(Default)]
pub struct TestPdf {
    pages: Vec<String>,
    baseline: f64,
}

impl TestPdf {
    pub fn new_page(&mut self) {
        self.pages.push(String::new());
        self.baseline = TOP;
    }

    pub fn new_line(&mut self) {
        self.baseline -= LINE_HEIGHT;
    }

    pub fn text(&mut self, left: f64, text: &str) {
        self.draw(left, self.baseline, FONT_SIZE, text);
    }

    /// Right-aligns a figure, and prints nothing for an empty one. Helvetica's digits are 0.556 of its size wide.
    pub fn figure(&mut self, right: f64, figure: impl ToString) {
        let text = figure.to_string();
        let width = |letter| match letter {
            '.' => 0.278,
            'k' => 0.5,
            _ => 0.556,
        };
        self.text(right - FONT_SIZE * text.chars().map(width).sum::<f64>(), &text);
    }

    /// Draws a title three times, slightly apart, which is how BLS makes it bold.
    pub fn title(&mut self, left: f64, text: &str) {
        for offset in [0.0, 0.7, 1.4] {
            self.draw(left + offset, self.baseline - offset, 11.0, text);
        }
        self.new_line();
        self.new_line();
    }

    /// Numbers the page, on top of its last row.
    pub fn footer(&mut self, printed_on: &str, of: usize) {
        let baseline = self.baseline + LINE_HEIGHT + 1.0;
        self.draw(20.0, baseline, 6.0, &format!("{printed_on}  9:58 pm  Page {} of {of}", self.pages.len()));
        self.draw(400.0, baseline, 6.0, "BLS-2024 licensed to a made-up league");
    }

    fn draw(&mut self, x: f64, y: f64, size: f64, text: &str) {
        let text = text.replace('½', "\\275");
        writeln!(self.pages.last_mut().unwrap(), "BT /F {size} Tf {x:.2} {y:.2} Td ({text}) Tj ET").unwrap();
    }

    pub fn bytes(&self) -> Vec<u8> {
        pdf_of(self.pages.iter().map(|page| ("", page.as_bytes())).collect(), "")
    }
}

/// Makes a PDF from each page's filter and content. `trailer` has any further entries of the trailer.
pub fn pdf_of(pages: Vec<(&str, &[u8])>, trailer: &str) -> Vec<u8> {
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 4 + 2 * page)).collect();
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Count {} /Kids [{}] >>", pages.len(), kids.join(" ")).into_bytes(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".to_vec(),
    ];
    for (filter, content) in pages {
        let page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>";
        objects.push(format!("<< {page} /Contents {} 0 R >>", objects.len() + 2).into_bytes());
        let start = format!("<< {filter} /Length {} >>\nstream\n", content.len());
        objects.push([start.as_bytes(), content, b"\nendstream"].concat());
    }
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut table = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (index, object) in objects.iter().enumerate() {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        file.extend([format!("{} 0 obj\n", index + 1).as_bytes(), object, b"\nendobj\n"].concat());
    }
    let size = objects.len() + 1;
    let end =
        format!("trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, table.into_bytes(), end.into_bytes()].concat()
}
