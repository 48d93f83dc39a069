//! Refreshing the saved site in the league's own folder.

use std::path::Path;

use axum::response::Response;
use maud::{Markup, html};

use super::{
    backups::folder_panel,
    form::{Form, Typed},
    heading, page,
    panels::{Outcome, Panel, Panels},
    plain_urls,
};
use crate::{
    app::{Fault, Result, unusable},
    server::attachment,
    web::{
        SavedSite, Seasons,
        frame::{Managing, Page, PageResult, Visit},
    },
};
use axum::response::IntoResponse;

const TITLE: &str = "Publish";

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let folder = visit.app.site_folder(&visit.access).await?;
    Ok(publish_page(&visit, panels(&visit, folder.as_deref()).markup()))
}

pub async fn submit(Managing(visit): Managing, typed: Typed) -> PageResult<Response> {
    let (app, visitor) = (&visit.app, &visit.visitor);
    let mut panels = panels(&visit, app.site_folder(&visit.access).await?.as_deref());
    let (sent, answers) = panels.read(&typed).await?;
    let outcome = async {
        if sent == "folder" {
            app.choose_site_folder(&visitor.caller, visitor.whence, &visit.access, &answers?.text("folder"))
                .await?;
        }
        publish(&visit, &panels).await
    }
    .await;
    panels.answer(sent, outcome, |forms| publish_page(&visit, forms))
}

async fn publish(visit: &Visit, panels: &Panels) -> Result<Outcome> {
    let Some(folder) = visit.app.site_folder(&visit.access).await? else {
        return Ok(panels.said("the league now has no folder"));
    };
    let site = SavedSite::of(&visit.app, visit.access.viewpoint(None, None), Seasons::All).await?;
    site.write_to(&folder).map_err(unusable)?;
    Ok(panels.said(format!("published {} pages", site.pages())))
}

pub async fn download(Managing(visit): Managing) -> PageResult<Response> {
    let site = SavedSite::of(&visit.app, visit.viewpoint(), Seasons::One).await?;
    let bytes = site.zipped().await.map_err(Fault::internal)?;
    Ok((attachment("league-pages", "zip", "application/zip"), bytes).into_response())
}

fn panels(visit: &Visit, folder: Option<&Path>) -> Panels {
    let refresh = folder.map(|folder| {
        let about =
            format!("Brings the pages in {} up to date. Its index.html is the first.", folder.display());
        Panel::new("publish", "Publish now", about, Form::new([]))
    });
    let about = "It is remembered, and the pages are saved there now. Only pinfall's own files in it are ever replaced.";
    let choose = folder_panel(&visit.visitor, about, folder)
        .map(|panel| if folder.is_some() { panel.folded() } else { panel });
    Panels {
        address: plain_urls(visit).page("/office/publish"),
        panels: refresh.into_iter().chain(choose).collect(),
    }
}

fn publish_page(visit: &Visit, forms: Markup) -> Page {
    let about = "Saves every season's public pages as plain files, in a folder that you copy or sync to any web host. \
                 They hold no member numbers, contact details or reasons.";
    let urls = plain_urls(visit);
    let body = html! {
        (heading(&urls, None, TITLE, about))
        (forms)
        p.hint {
            "Only an administrator at the computer that runs pinfall can choose the folder. From anywhere, you can "
            a href=(urls.page("/publish")) { "download this season's pages" } "."
        }
    };
    page(visit, TITLE, body)
}
