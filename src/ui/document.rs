//! A report's [`Document`] as HTML.

use maud::{Markup, html};

use super::Urls;
use crate::reports::{Alignment, Block, Cell, Document, Table};

/// If no text in a column has more characters than this, the column's cells don't wrap.
const SHORT: usize = 20;

/// Draws a document's blocks and footer. It leaves out the title and subtitles, which each page shows in its
/// own way.
pub fn blocks(document: &Document, urls: &Urls) -> Markup {
    html! {
        @for block in &document.blocks {
            @match block {
                Block::Heading(text) => h2 { (text) },
                Block::Text(text) => p.lines { (text) },
                Block::Table(one) => (table(one, urls)),
                Block::Abreast(count, tables) => div.abreast.thirds[*count > 2].whole[*count == 1] {
                    @for one in tables { (table(one, urls)) }
                },
                Block::PageBreak => div.page-break {},
            }
        }
        @if let Some(footer) = &document.footer { p.hint { (footer) } }
    }
}

/// Draws a table. A wide table scrolls sideways within its box, while the column that names its rows stays
/// visible. On a phone, `tables.js` makes the table fit.
pub fn table(table: &Table, urls: &Urls) -> Markup {
    let alignments: Vec<_> =
        (0..table.columns.len()).map(|column| Alignment::of(table.cells_of(column))).collect();
    let naming = alignments.iter().take(2).position(|alignment| *alignment == Alignment::Left);
    let classes: Vec<_> = (alignments.iter().enumerate())
        .map(|(column, alignment)| {
            let texts = || table.cells_of(column).map(|cell| cell.value.to_string());
            let length = match alignment {
                Alignment::Figures(_) => return "num".to_owned(),
                _ if texts().any(|text| text.chars().count() > SHORT) => "long",
                _ if texts().any(|text| text.contains(' ')) => "short",
                // This class stops a date from breaking at its hyphens, even on a phone.
                _ => "short word",
            };
            if naming == Some(column) { format!("name {length}") } else { length.to_owned() }
        })
        .collect();
    let class = |column: usize| classes.get(column);
    html! {
        div.table-box {
            @if let Some(caption) = &table.caption { h3 { (caption) } }
            div.scroll.report tabindex="0" role="group" aria-label=(table.caption.as_deref().unwrap_or("Table")) {
                table {
                    @if table.has_labels() {
                        thead { tr {
                            @for (index, column) in table.columns.iter().enumerate() {
                                th scope="col" class=[class(index)] data-column=(column.name) { (column.label) }
                            }
                        } }
                    }
                    tbody {
                        @for (number, row) in table.rows.iter().enumerate() {
                            tr class=[(number >= table.first_total()).then_some("total")] {
                                @for (index, cell) in row.iter().enumerate() {
                                    td class=[class(index)] { (content(cell, urls)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Draws a cell's value, as a link if the cell leads to a page that this reader can open.
pub fn content(cell: &Cell, urls: &Urls) -> Markup {
    let text = cell.value.to_string();
    let linked = html! {
        @if cell.is_entering { abbr.book title="An entering average" { "bk" } }
        @match cell.link.filter(|_| !text.is_empty()).and_then(|link| urls.to(link)) {
            Some(address) => a href=(address) { (text) },
            None => (text),
        }
    };
    html! { @if cell.won { strong.won { (linked) span.unseen { " (won)" } } } @else { (linked) } }
}
