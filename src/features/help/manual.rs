//! Turns the manual's Markdown files into HTML, and their links into the site's addresses.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html::push_html};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "docs"]
struct ManualFiles;

/// The guide's first page.
pub const CONTENTS: &str = "guide/README.md";

/// Returns the file for an address under `/help/`. The guide's pages are at the top.
pub fn file_at(path: &str) -> String {
    if path.starts_with("reference/") { format!("{path}.md") } else { format!("guide/{path}.md") }
}

pub fn picture(path: &str) -> Option<Cow<'static, [u8]>> {
    let name = path.strip_prefix("pictures/")?;
    Some(ManualFiles::get(&format!("guide/pictures/{name}"))?.data)
}

/// Returns a file's address, or `None` if Help doesn't serve it.
fn address_of(file: &str) -> Option<String> {
    if file == CONTENTS {
        return Some("/help".into());
    }
    let path = if file.starts_with("reference/") { file } else { file.strip_prefix("guide/")? };
    Some(format!("/help/{}", path.trim_end_matches(".md")))
}

/// Returns the file and the `#anchor` that a link in the file `from` leads to, or `None` for another site.
fn target_of<'a>(link: &'a str, from: &str) -> Option<(String, &'a str)> {
    if link.contains("://") {
        return None;
    }
    let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    if path.is_empty() {
        return Some((from.into(), anchor));
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        if part == ".." && !parts.is_empty() {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    Some((parts.join("/"), anchor))
}

pub struct ManualPage {
    pub title: String,
    pub html: String,
}

impl ManualPage {
    pub fn of(file: &str) -> Option<Self> {
        let text = String::from_utf8(ManualFiles::get(file)?.data.into_owned()).ok()?;
        let events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
        let address = |link: &str| match target_of(link, file) {
            Some((target, anchor)) => Some(address_of(&target)? + anchor),
            None => Some(link.to_owned()),
        };
        let mut shown = Vec::new();
        let mut is_link_dropped = false;
        for (index, mut event) in events.iter().cloned().enumerate() {
            match &mut event {
                Event::Start(Tag::Heading { id, .. }) => {
                    *id = Some(anchor(&heading(&events[index..])).into())
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    // A link to a file that Help doesn't have, such as the changelog, becomes plain text.
                    let Some(address) = address(dest_url) else {
                        is_link_dropped = true;
                        continue;
                    };
                    *dest_url = address.into();
                }
                Event::End(TagEnd::Link | TagEnd::Image) if is_link_dropped => {
                    is_link_dropped = false;
                    continue;
                }
                // A wide table or example scrolls in a box, which the keyboard must be able to reach.
                Event::Start(Tag::Table(_) | Tag::CodeBlock(_)) => {
                    shown.push(Event::Html(r#"<div class="wide" tabindex="0">"#.into()));
                }
                _ => {}
            }
            let closes_a_box = matches!(event, Event::End(TagEnd::Table | TagEnd::CodeBlock));
            shown.push(event);
            if closes_a_box {
                shown.push(Event::Html("</div>".into()));
            }
        }
        let mut html = String::new();
        push_html(&mut html, shown.into_iter());
        Some(Self { title: heading(&events), html })
    }
}

/// Returns the text of the heading with which `events` start.
fn heading(events: &[Event<'_>]) -> String {
    let mut words = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => words += text,
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    words
}

/// Returns a heading's anchor as GitHub makes it, so that one link works both there and here.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_in_the_manual_leads_to_a_file_and_a_heading_that_exist() {
        let mut broken = Vec::new();
        for file in ManualFiles::iter().filter(|file| file.ends_with(".md")) {
            let text = std::fs::read_to_string(format!("docs/{file}")).unwrap();
            for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
                let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                    continue;
                };
                let Some((target, anchor)) = target_of(&dest_url, &file) else { continue };
                let has_anchor = match (anchor.strip_prefix('#'), ManualPage::of(&target)) {
                    (Some(id), Some(page)) => page.html.contains(&format!(" id=\"{id}\"")),
                    _ => true,
                };
                if !has_anchor || !std::path::Path::new("docs").join(&target).exists() {
                    broken.push(format!("{file}: {dest_url}"));
                }
            }
        }
        assert_eq!(broken, [""; 0]);
    }
}
