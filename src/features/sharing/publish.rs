//! The page that refreshes the saved site in the league's own folder.

use std::path::Path;

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::saved::{SavedSite, SeasonsToSave};
use crate::{
    app::{Error, Result, SystemError, folders, gone, unusable},
    features::backups::page::folder_panel,
    forms::{Field, Typed},
    league::{Code, Refusal},
    server::attachment,
    ui::{
        Managing, Page, PageResult, Visit,
        form::Form,
        office::{heading, page, plain_urls},
        panels::{Panel, Panels},
    },
};

const TITLE: &str = "Publish";
const REPLACE: &str = "replace";

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let folder = folders::site_folder(&visit.app, &visit.access).await?;
    Ok(publish_page(&visit, panels(&visit, folder.as_deref(), false).markup()))
}

pub async fn submit(Managing(visit): Managing, typed: Typed) -> PageResult<Response> {
    let app = &visit.app;
    let visitor = &visit.visitor;
    let mut forms = panels(&visit, folders::site_folder(app, &visit.access).await?.as_deref(), false);
    let (mut sent, answers) = forms.read(&typed).await?;
    let is_confirmed = typed.get(REPLACE).is_some();
    let mut outcome = async {
        let is_newly_chosen = sent == "folder";
        if is_newly_chosen {
            folders::choose_site_folder(
                app,
                &visitor.caller,
                visitor.request_origin,
                &visit.access,
                &answers?.text("folder"),
            )
            .await?;
        }
        let Some(folder) = folders::site_folder(app, &visit.access).await? else {
            return Ok(forms.said("the league now has no folder"));
        };
        if !is_newly_chosen && !folder.is_dir() {
            return Err(gone(&folder).into());
        }
        let pages = publish(&visit, &folder, is_confirmed).await?;
        Ok(forms.said(format!("published {pages} pages")))
    }
    .await;
    if let Err(Error::Refused(refusals)) = &mut outcome
        && let [question @ Refusal { code: Code::NeedsConfirming, .. }] = &mut refusals[..]
    {
        question.fixes = vec!["check the box below to publish anyway".into()];
        forms = panels(&visit, folders::site_folder(app, &visit.access).await?.as_deref(), true);
        sent = "publish";
    }
    forms.answer(sent, outcome, |forms| publish_page(&visit, forms))
}

async fn publish(visit: &Visit, folder: &Path, is_confirmed: bool) -> Result<usize> {
    let read_context = visit.access.read_context(None, None);
    match SavedSite::publish(&visit.app, read_context, SeasonsToSave::All, folder, is_confirmed).await {
        Err(Error::System(fault @ (SystemError::File { .. } | SystemError::Taken(_)))) => {
            Err(unusable(fault))
        }
        published => published,
    }
}

pub async fn download(Managing(visit): Managing) -> PageResult<Response> {
    let site = SavedSite::of(&visit.app, visit.read_context(), SeasonsToSave::One).await?;
    let bytes = site.zipped().await.map_err(SystemError::internal)?;
    Ok((attachment("league-pages", "zip", "application/zip"), bytes).into_response())
}

fn panels(visit: &Visit, folder: Option<&Path>, asks_to_replace: bool) -> Panels {
    let refresh = folder.map(|folder| {
        let about =
            format!("Brings the pages in {} up to date. Its index.html is the first.", folder.display());
        let replace = Field::tick(REPLACE, "Replace what is in the folder");
        Panel::new(
            "publish",
            "Publish now",
            about,
            Form::new(Vec::from_iter(asks_to_replace.then_some(replace))),
        )
    });
    let about = "It is remembered, and the pages are saved there now. Only pinfall's own files in it are ever replaced.";
    let choose = folder_panel(&visit.visitor, about, folder, None)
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
