//! The page that gives the league's rules in sentences.

use maud::html;

use crate::{
    features::rules::RulesInWords,
    league::Refusal,
    reports::SeasonReport,
    ui::{
        blocks,
        public_page::{Content, PageContext},
    },
};

pub fn rules(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let document = RulesInWords { week: page_context.urls.week }.document(page_context.figures)?;
    Ok(Content::new(&document.title, html! { div.explanation { (blocks(&document, page_context.urls)) } }))
}
