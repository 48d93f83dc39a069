//! Loading a league that was downloaded on another computer.

use std::{
    env,
    fs::File,
    io::{Seek, Write},
};

use axum::{
    extract::{DefaultBodyLimit, Multipart, multipart::MultipartRejection},
    response::{IntoResponse, Response},
};
use maud::html;

use super::{
    form::{Control, Field, Form, malformed},
    styled,
};
use crate::{
    app::{Error, Fault, Target},
    league::{Code, refusal},
    server::LARGEST_EXPORT,
    web::frame::{Page, PageResult, Urls, Visitor, confirm},
};

const LEAGUE: &str = "league";

pub fn room() -> DefaultBodyLimit {
    DefaultBodyLimit::max(LARGEST_EXPORT)
}

pub async fn show(visitor: Visitor) -> PageResult<Page> {
    visitor.caller.check_administrator()?;
    Ok(page(&visitor, &form(None)))
}

pub async fn submit(visitor: Visitor, parts: Result<Multipart, MultipartRejection>) -> PageResult<Response> {
    visitor.caller.check_administrator()?;
    let (file, league) = receive(parts.map_err(malformed)?).await?;
    match visitor.app.restore(Target { league: league.clone(), season: None }, "the file".into(), file).await
    {
        Ok(leagues) => {
            let names: Vec<_> = leagues.iter().map(|league| league.name.as_str()).collect();
            let next = if let [only] = &leagues[..] { Urls::of(only.id).page("") } else { "/".into() };
            Ok(confirm(&next, &format!("loaded {}", names.join(", "))))
        }
        Err(error) => {
            let mut form = form(league);
            form.refuse(reworded(error))?;
            Ok((form.status, page(&visitor, &form)).into_response())
        }
    }
}

fn reworded(error: Error) -> Error {
    match error {
        Error::Refused(why) if why.iter().all(|refusal| refusal.code == Code::AlreadyExists) => refusal!(
            AlreadyExists,
            "that league, or one of its name, is already here, and is never overwritten",
            "open it from the front page. If the file has other leagues too, name the one to load"
        )
        .into(),
        other => other,
    }
}

/// Whole before it is read, so that a slow upload holds up no other write.
async fn receive(mut parts: Multipart) -> PageResult<(File, Option<String>)> {
    let scratch = |error| Fault::file(env::temp_dir())(error);
    let (mut file, mut league) = (tempfile::tempfile().map_err(scratch)?, None);
    while let Some(mut part) = parts.next_field().await.map_err(malformed)? {
        if part.name() == Some(LEAGUE) {
            league = Some(part.text().await.map_err(malformed)?).filter(|name| !name.trim().is_empty());
            continue;
        }
        while let Some(chunk) = part.chunk().await.map_err(malformed)? {
            file.write_all(&chunk).map_err(scratch)?;
        }
    }
    file.rewind().map_err(scratch)?;
    Ok((file, league))
}

fn form(league: Option<String>) -> Form {
    Form::new([
        Field::new("file", "The league's file", Control::File).hint("Its name ends in .jsonl."),
        Field::text(LEAGUE, "Only this league")
            .current(league)
            .rare()
            .hint("Its name, where the file has several."),
    ])
}

fn page(visitor: &Visitor, form: &Form) -> Page {
    let body = html! {
        div.page-head { div {
            h1 { "Load a league" }
            p { "From the file that its secretary downloaded in the office. It never overwrites a league that is here." }
        } }
        div.card.sheet { (form.sent_to("/restore", "Load the league", html! {})) }
    };
    styled(visitor.page("Load a league", body))
}
