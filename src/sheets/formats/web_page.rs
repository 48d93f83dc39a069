//! Reads the tables of a web page, which is also what many web sites save under the ending `.xls`.
//!
//! The page is read as a spreadsheet would open it: the tables lie under one another, with their headings.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::lines::{FileLine, MOST_COLUMNS, SizeCounter};
use crate::{league::Refusal, sheets::source::Source};

pub fn has_a_table(text: &str) -> bool {
    text.trim_start().starts_with('<')
        && text.as_bytes().windows(6).any(|tag| tag.eq_ignore_ascii_case(b"<table"))
}

pub fn lines(source: &Source, text: &str) -> Result<Vec<FileLine>, Refusal> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = WebPageReader::default();
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        page.read(token).map_err(|refusal| refusal.at(source.place()))?;
    }
    page.end_row().map_err(|refusal| refusal.at(source.place()))?;
    Ok(page.lines)
}

struct WebPageCell {
    text: String,
    columns: usize,
    rows: usize,
}

#[derive(Default)]
struct WebPageReader {
    lines: Vec<FileLine>,
    line_number: usize,
    row: Vec<WebPageCell>,
    is_in_cell: bool,
    is_in_script: bool,
    /// For each column, the text of a cell that reaches down from a row above, and how many more rows it covers.
    from_above: Vec<(String, usize)>,
    size: SizeCounter,
}

impl WebPageReader {
    fn read(&mut self, token: Token) -> Result<(), Refusal> {
        match token {
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"table" | b"tr" => self.end_row()?,
                b"td" | b"th" => self.start_cell(&tag)?,
                b"caption" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" if !self.is_in_cell => {
                    self.end_row()?;
                    self.start_cell(&tag)?;
                }
                b"script" | b"style" => self.is_in_script = true,
                b"br" | b"p" | b"div" => self.add_text(" "),
                _ => {}
            },
            Token::EndTag(tag) => match tag.name.as_slice() {
                b"table" => {
                    self.end_row()?;
                    self.from_above.clear();
                    self.line_number += 1;
                }
                b"td" | b"th" | b"tr" | b"caption" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" => {
                    self.is_in_cell = false
                }
                b"script" | b"style" => self.is_in_script = false,
                _ => {}
            },
            Token::String(text) => self.add_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
        Ok(())
    }

    fn start_cell(&mut self, tag: &StartTag<()>) -> Result<(), Refusal> {
        let span = |name: &[u8]| {
            let typed = tag.attributes.get(name).and_then(|span| String::from_utf8_lossy(span).parse().ok());
            typed.unwrap_or(1_usize).max(1)
        };
        let columns = span(b"colspan").min(MOST_COLUMNS);
        self.row.push(WebPageCell { text: String::new(), columns, rows: span(b"rowspan") });
        self.is_in_cell = true;
        self.size.count(0, 1, 0)
    }

    fn add_text(&mut self, text: &str) {
        if self.is_in_cell
            && !self.is_in_script
            && let Some(cell) = self.row.last_mut()
        {
            cell.text.push_str(text);
        }
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        self.is_in_cell = false;
        if self.row.is_empty() {
            return Ok(());
        }
        self.line_number += 1;
        self.from_above.resize(MOST_COLUMNS, (String::new(), 0));
        let mut line = FileLine::new(self.line_number);
        let mut cells = std::mem::take(&mut self.row).into_iter();
        let mut column = 0;
        loop {
            if let Some((text, rows @ 1..)) = self.from_above.get_mut(column) {
                line.put(column, text)?;
                *rows -= 1;
                column += 1;
                continue;
            }
            let Some(cell) = cells.next() else { break };
            let text = cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
            line.put(column, &text)?;
            if cell.columns > 1 {
                line.merged.push(column..column + cell.columns);
            }
            for (offset, below) in self.from_above.iter_mut().skip(column).take(cell.columns).enumerate() {
                *below = (if offset == 0 { text.clone() } else { String::new() }, cell.rows - 1);
            }
            column += cell.columns;
        }
        self.size.count_line(&line)?;
        if !line.is_empty() {
            self.lines.push(line);
        }
        Ok(())
    }
}
