//! The page that loads a league that was downloaded or backed up on another computer.

use std::{
    env,
    fs::File,
    io::{Read, Seek, Write},
};

use axum::{
    extract::{DefaultBodyLimit, Multipart, multipart::MultipartRejection},
    response::{IntoResponse, Redirect, Response},
};
use maud::html;

use super::go_back;
use crate::{
    app::go_back::BACKUP_START,
    app::{self, Error, SystemError, Target, transfer},
    forms::{Control, Field, malformed},
    league::{Code, refusal},
    server::LARGEST_EXPORT,
    ui::{Page, PageResult, Urls, Visitor, confirm, form::Form, office::plain_page},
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
    match load(&visitor, file, league.clone()).await {
        Ok(next) => Ok(next),
        Err(error) => {
            let mut form = form(league);
            form.refuse(reworded(error))?;
            Ok((form.status, page(&visitor, &form)).into_response())
        }
    }
}

/// Loads an export immediately. A backup is only stored and shown, because going back to it replaces the data
/// that is here.
async fn load(visitor: &Visitor, mut file: File, league: Option<String>) -> Result<Response, Error> {
    let mut start = Vec::new();
    let read = (&file).take(BACKUP_START.len() as u64).read_to_end(&mut start);
    read.and_then(|_| file.rewind()).map_err(SystemError::file(env::temp_dir()))?;
    if start == BACKUP_START {
        let name = app::go_back::take_in_backup(&visitor.app, &visitor.caller, file).await?;
        return Ok(Redirect::to(&go_back::address(&name)).into_response());
    }
    let leagues =
        transfer::restore(&visitor.app, Target { league, season: None }, "the file".into(), file).await?;
    let names: Vec<_> = leagues.iter().map(|league| league.name.as_str()).collect();
    let next = if let [only] = &leagues[..] { Urls::of(only.id).page("") } else { "/".into() };
    Ok(confirm(&next, &format!("loaded {}", names.join(", "))))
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

/// Receives the whole upload into a temporary file before it is read, so that a slow upload blocks no other
/// write.
async fn receive(mut parts: Multipart) -> PageResult<(File, Option<String>)> {
    let scratch = |error| SystemError::file(env::temp_dir())(error);
    let mut file = tempfile::tempfile().map_err(scratch)?;
    let mut league = None;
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
        Field::new("file", "The league's file", Control::File)
            .hint("One that “Download the league” gave, or one of its backups."),
        Field::text(LEAGUE, "Only this league")
            .current(league)
            .rare()
            .hint("Its name, where the file has several."),
    ])
}

fn page(visitor: &Visitor, form: &Form) -> Page {
    let about = "From a backup, or the file that its secretary downloaded in the office. Nothing here is replaced unless you say so.";
    let body = html! { div.card.sheet { (form.sent_to("/restore", "Load the league", html! {})) } };
    plain_page(visitor, "Load a league", about, body)
}
