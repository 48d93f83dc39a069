//! Spells out in Latin letters the words that no font can draw, and says which they are.

use std::collections::BTreeSet;

use crate::reports::{Block, Document, Value, listed};

/// The note lists at most this many names.
const MOST_LISTED: usize = 30;

/// Returns the document with a Latin spelling for each word that can't be drawn, and a note at its end.
pub fn drawable(mut document: Document, can_draw: impl Fn(char) -> bool) -> Document {
    let mut respelled = BTreeSet::new();
    for cell in
        document.blocks.iter_mut().flat_map(Block::tables_mut).flat_map(|it| it.rows.iter_mut().flatten())
    {
        if let Value::Text(name) = &mut cell.value
            && !name.chars().all(&can_draw)
        {
            *name = respell(name, &can_draw).0;
            respelled.insert(name.clone());
        }
    }
    for text in texts(&mut document) {
        let (latin, words) = respell(text, &can_draw);
        for word in words {
            if !respelled.iter().any(|name| name.contains(&word)) {
                respelled.insert(word);
            }
        }
        *text = latin;
    }
    if respelled.is_empty() {
        return document;
    }
    let mut names = Vec::from_iter(respelled);
    if names.len() > MOST_LISTED {
        let others = names.split_off(MOST_LISTED);
        names.push(format!("{} more", others.len()));
    }
    document.push(Block::Text(format!(
        "The computer that made this lacks a font for some letters, so these names are respelled in Latin letters: {}.",
        listed(names)
    )));
    document
}

/// Returns the text as it is to be printed, and the words in it that were respelled.
fn respell(text: &str, can_draw: &impl Fn(char) -> bool) -> (String, Vec<String>) {
    let mut words = Vec::new();
    let letters: Vec<char> = text.chars().collect();
    let mut result = String::new();
    for run in letters.chunk_by(|&a, &b| can_draw(a) == can_draw(b)) {
        let part: String = run.iter().collect();
        if run.iter().copied().all(can_draw) {
            result += &part;
        } else {
            let latin = deunicode::deunicode_with_tofu(&part, "?").trim().to_owned();
            result += &latin;
            words.push(latin);
        }
    }
    (result, words)
}

/// Returns every text of the document but its cells' values.
fn texts(document: &mut Document) -> Vec<&mut String> {
    let mut texts = vec![&mut document.title];
    texts.extend(&mut document.subtitles);
    texts.extend(&mut document.footer);
    for block in &mut document.blocks {
        match block {
            Block::Heading(text) | Block::Text(text) => texts.push(text),
            other => {
                for table in other.tables_mut() {
                    texts.extend(&mut table.caption);
                    texts.extend(&mut table.remark);
                    texts.extend(table.columns.iter_mut().map(|column| &mut column.label));
                    texts.extend(table.rows.iter_mut().flatten().filter_map(|cell| cell.detail.as_mut()));
                }
            }
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reports::{Table, row};

    #[test]
    fn a_name_that_no_font_has_is_spelled_out_and_listed_once() {
        let mut table = Table::new(["bowler"]).caption("#3 李明");
        table.push(row!["李明"]);
        table.push(row!["Ann Lee"]);
        let document = Document::new("Averages").with(table);

        let printed = drawable(document.clone(), |letter| letter.is_ascii());

        let [Block::Table(table), Block::Text(note)] = &printed.blocks[..] else { panic!("{printed:?}") };
        assert_eq!(table.caption.as_deref(), Some("#3 Li Ming"));
        assert_eq!(table.rows, [row!["Li Ming"], row!["Ann Lee"]]);
        assert!(note.ends_with("Latin letters: Li Ming."), "{note}");
        assert_eq!(drawable(document.clone(), |_| true), document);
    }
}
