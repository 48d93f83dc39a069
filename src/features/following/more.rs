//! The links to the public pages that have no tab.

use maud::{Markup, html};

use crate::ui::{Icon, Tab, Urls};

const PAGES: [(Tab, &str, Icon); 4] = [
    (Tab::Leaders, "Leaders", Icon::STAR),
    (Tab::Scoreboard, "Live", Icon::LIVE),
    (Tab::Rules, "Rules", Icon::BOOK),
    (Tab::Print, "Print", Icon::PRINTER),
];

pub fn other_pages(urls: &Urls) -> Markup {
    html! {
        nav.shortcuts aria-label="Other pages" {
            @for (tab, label, icon) in PAGES {
                @if let Some(address) = urls.to(tab) { a.card href=(address) { (icon) (label) } }
            }
        }
    }
}
