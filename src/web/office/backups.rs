//! The backups that there are, where they go, and making one now. They hold every league, so they are the
//! administrator's.

use std::path::Path;

use axum::response::Response;
use chrono::{DateTime, Local};
use maud::{Markup, html};

use super::{
    form::{Field, Form, Typed},
    panels::{Outcome, Panel, Panels},
    plain_page,
};
use crate::{
    app::{Error, Result, Shelf, unusable},
    store::Backup,
    web::frame::{Page, PageResult, Visitor, sentence},
};

pub async fn show(visitor: Visitor) -> PageResult<Page> {
    visitor.caller.check_administrator()?;
    let shelf = visitor.app.shelf().await?;
    Ok(page(&visitor, shelf.as_ref(), panels(&visitor, shelf.as_ref()).markup()))
}

pub async fn submit(visitor: Visitor, typed: Typed) -> PageResult<Response> {
    visitor.caller.check_administrator()?;
    let (app, shelf) = (&visitor.app, visitor.app.shelf().await?);
    let mut panels = panels(&visitor, shelf.as_ref());
    let outcome = match panels.read(&typed).await? {
        (sent @ "folder", answers) => {
            let chosen = async {
                app.choose_backup_folder(&visitor.caller, visitor.whence, &answers?.text("folder")).await
            };
            (sent, chosen.await.map(made))
        }
        (sent, _) => (sent, back_up(&visitor).await),
    };
    panels.answer(outcome.0, outcome.1, |forms| page(&visitor, None, forms))
}

pub(super) async fn back_up(visitor: &Visitor) -> Result<Outcome> {
    visitor.caller.check_administrator()?;
    match visitor.app.back_up(None).await {
        Err(Error::Fault(fault)) => Err(unusable(fault)),
        attempt => attempt.map(made),
    }
}

fn made(backup: Backup) -> Outcome {
    Outcome::Shown(html! {
        div.notice.good.sheet { "The copy is made and checked:" code.secret { (backup.file.display()) } }
        @for damage in &backup.damage { p.notice.bad.sheet { (sentence(&damage.to_string())) } }
    })
}

pub(super) fn back_up_panel() -> Panel {
    let about = "Copies every league and account into a folder on the computer that runs pinfall.";
    Panel::new("back-up", "Back up now", about, Form::new([]))
}

/// `None` for a visitor who may not name one.
pub(super) fn folder_panel(visitor: &Visitor, about: &str, folder: Option<&Path>) -> Option<Panel> {
    visitor.caller.check_may_name_folders(visitor.whence).ok()?;
    let field = Field::text("folder", "The folder's whole path")
        .current(folder.map(Path::display))
        .optional()
        .hint("Open it in your file manager, and copy its address. It is made if it is missing.");
    Some(Panel::new("folder", "Choose the folder", about, Form::new([field])))
}

fn panels(visitor: &Visitor, shelf: Option<&Shelf>) -> Panels {
    let about = "A stick, or a folder that is synced, keeps your leagues if this computer is lost. A backup is made there \
                 now, as a test. Leave it empty for the folder beside the leagues' file.";
    let choose = shelf
        .filter(|shelf| !shelf.is_folder_fixed)
        .and_then(|shelf| folder_panel(visitor, about, Some(&shelf.folder)));
    let panels = shelf.map(|_| back_up_panel()).into_iter().chain(choose.map(Panel::folded)).collect();
    Panels { address: "/backups".into(), panels }
}

pub(super) fn when(time: DateTime<impl chrono::TimeZone>) -> String {
    time.with_timezone(&Local).format("%A %-d %B %Y, %H:%M").to_string()
}

/// For the office's own pages. Nothing on Postgres.
pub(super) async fn last_good(visitor: &Visitor) -> Result<Markup> {
    let Some(shelf) = visitor.app.shelf().await? else { return Ok(html! {}) };
    Ok(html! {
        p.hint {
            @match shelf.last_good() {
                Some(file) => { "Last good backup: " (when(file.made)) "." },
                None => "There is no backup yet.",
            }
            @if visitor.caller.is_administrator() { " " a href="/backups" { "See the backups" } "." }
        }
    })
}

fn page(visitor: &Visitor, shelf: Option<&Shelf>, forms: Markup) -> Page {
    let body = html! {
        @if forms.0.is_empty() { p.notice { "This database is on Postgres, which has backups of its own." } }
        @if let Some(shelf) = shelf { p { "They are kept in " code { (shelf.folder.display()) } "." } }
        (forms)
        @if let Some(shelf) = shelf {
            section.card.sheet {
                h2 { "Go back to a backup" }
                p { "Choose one to see what it holds, or " a href="/restore" { "bring one from elsewhere" } ". Nothing changes yet." }
                ul.tasks {
                    @for file in &shelf.files {
                        li { a href=(super::go_back::address(&file.name)) { (when(file.made)) } " " span.hint { (file.name) } }
                    }
                }
            }
        }
    };
    plain_page(
        visitor,
        "Backups",
        "One is made on each day that pinfall runs, and the last 30 of those are kept.",
        body,
    )
}
