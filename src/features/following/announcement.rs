//! Draws the secretary's announcement for a week.

use maud::{Markup, html};

use crate::{league::Week, ui::public_page::PageContext};

/// Draws the coming night's announcement once it is written, and until then the last night's.
pub fn announcement(page_context: PageContext<'_>, coming: Week) -> Markup {
    let of = |week| page_context.figures.season.nights.get(&week)?.announcement.as_deref();
    let text = of(coming).or_else(|| of(page_context.week().ok()?));
    html! { @if let Some(text) = text { p.notice.lines { (text) } } }
}
