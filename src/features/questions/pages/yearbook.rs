//! The yearbook, which is the only question that belongs to no league.

use axum::{
    extract::Query as QueryString,
    response::{IntoResponse, Response},
};
use maud::html;

use super::{answer, asking};
use crate::{
    app::ReadContext,
    features::questions::Yearbook,
    forms::{Field, Typed},
    league::{BowlingYear, Code, Input},
    ui::{Download, PageResult, Urls, Visitor, form::Form, public_page::dressed},
};

pub const TITLE: &str = "Yearbook";
pub const ABOUT: &str = "Everyone's average in each league of a year, and their composite.";

pub async fn show(
    visitor: Visitor,
    QueryString(download): QueryString<Download>,
    typed: Typed,
) -> PageResult<Response> {
    let mut form = Form::new([
        Field::text("year", "Year").optional().hint("Such as 2025-26. Left empty, it is this one."),
        Field::text("bowler", "Name").optional().hint("Or a part of it."),
        Field::tick("may_be_one", "Only possible duplicates")
            .hint("Records in different leagues that may be the same person.")
            .rare(),
        Field::date("as_of", "As it was known on").rare(),
    ]);
    let asked = async {
        let answers = form.read(&typed)?;
        let wrong = |input| move |why: String| Code::InvalidValue.because(why).about(input);
        typed.get("year").map(str::parse::<BowlingYear>).transpose().map_err(wrong(Input::Year))?;
        let as_of = typed.get("as_of").map(str::parse).transpose().map_err(wrong(Input::AsOf))?;
        let read_context = ReadContext { as_of, ..ReadContext::default() };
        visitor.app.ask_as(&visitor.caller, read_context, &answers.parse::<Yearbook>()?).await
    };
    let document = match asked.await {
        Ok(document) if download.format.is_some() => return download.of(document, TITLE),
        Ok(document) => Some(document),
        Err(error) => form.refuse(error).map(|()| None)?,
    };
    let body = html! {
        div.page-head { div { h1 { (TITLE) } p { (ABOUT) " It has the leagues on this site that you can see." } } }
        (asking(&form, Vec::new(), document.is_some()))
        @if let Some(document) = document { (answer(document, &Urls::default())) }
    };
    Ok((form.status, dressed(visitor.page(TITLE, body))).into_response())
}
