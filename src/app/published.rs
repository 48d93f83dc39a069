//! The folders that a league's pages have been saved in, which an erasure must reach.

use std::path::PathBuf;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    App, Moment, ReadContext, Result, Target,
    erasure_warnings::{left_behind, out_of_reach},
    folders,
};
use crate::{
    league::{EntryNumber, SeasonId, Warning, warning},
    store::{Head, SiteSetting, settings},
};

/// What was saved in one folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Published {
    pub folder: PathBuf,
    /// The season on the site's first page.
    pub season: SeasonId,
    pub has_all_seasons: bool,
    /// The moment that was asked for, if it was not the present.
    pub as_of: Option<EntryNumber>,
}

/// A function that saves the pages again, and returns those that it left alone because someone has edited them.
/// Pages are rendered above this layer, so whoever opens the app supplies the function.
pub type Republish = fn(App, ReadContext, Published) -> BoxFuture<'static, Result<Vec<PathBuf>>>;

impl App {
    pub fn republishing_with(self, republish: Republish) -> Self {
        Self { republish: Some(republish), ..self }
    }
}

/// Remembers where the league was published. Errors are ignored, so that a read-only database can still be
/// published.
pub async fn remember_published(app: &App, league: &Head, published: Published) {
    let folder = published.folder.clone();
    _ = folders::add_to_list(app, SiteSetting::Published(league.key), published, |it| it.folder != folder)
        .await;
}

/// Saves all the league's published sites again, and returns a warning for each folder or page that still
/// has the old text.
pub(super) async fn publish_again(app: &App, league: Uuid) -> Result<Vec<Warning>> {
    let Some(republish) = app.republish else { return Ok(Vec::new()) };
    let target = Target { league: Some(league.to_string()), season: None };
    let mut reading = app.reading(&target.clone().into()).await?;
    let head = reading.head.clone();
    let league = reading.league.clone();
    let mut sites: Vec<Published> = settings::list(&mut reading.tx, SiteSetting::Published(head.key)).await?;
    // An earlier release kept only the folder that was chosen in the office.
    if let Some(folder) =
        settings::setting(&mut reading.tx, SiteSetting::SiteFolder(head.key)).await?.map(PathBuf::from)
        && sites.iter().all(|site| site.folder != folder)
        && let Ok(newest) = league.find_season(None)
    {
        sites.push(Published { folder, season: newest.id, has_all_seasons: true, as_of: None });
    }
    drop(reading);

    let mut warnings = Vec::new();
    for site in sites {
        let folder = site.folder.clone();
        if !folder.is_dir() {
            warnings.push(out_of_reach(&folder));
            continue;
        }
        let season = league.season(site.season).map(|season| season.name.clone());
        let as_of = site.as_of.map(|entry| Moment::Entry(entry.min(head.entry)));
        let read_context = ReadContext { as_of, ..Target { season, ..target.clone() }.into() };
        match republish(app.clone(), read_context, site).await {
            Ok(edited) => warnings.extend(edited.iter().map(|page| {
                let problem = format!("{} was edited, so it was left as it is", page.display());
                warning!(Unchanged, problem, "take the erased person out of it yourself")
            })),
            Err(error) => warnings.push(left_behind(&folder.display().to_string(), &error)),
        }
    }
    Ok(warnings)
}
