//! Makes the one zip file that holds the whole site: a folder for each league, and a first page that lists them.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Write},
};

use maud::{DOCTYPE, html};
use serde::{Deserialize, Serialize};
use uuid::Uuid;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::comparison::{ComparedLeague, as_the_public};
use crate::{
    app::{
        App, Result, SystemError,
        website::{Edition, Website},
    },
    features::{sharing::saved::SavedSite, standings::StandingsSheet},
    league::refuse,
    reports::{Format, render},
    ui::assets,
};

/// The file by which pinfall knows a site for its own, when it is connected again or from another computer.
pub const CONTENTS: &str = "pinfall-site.json";
/// The most files that Netlify takes from one zip.
const MOST_FILES: usize = 25_000;
/// The files that are in no league's folder.
const FILES_OF_THE_SITE_ITSELF: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    pub leagues: BTreeMap<Uuid, ListedLeague>,
}

#[derive(Serialize, Deserialize)]
pub struct ListedLeague {
    pub name: String,
    pub folder: String,
    pub edition: Edition,
}

struct Zip(ZipWriter<Cursor<Vec<u8>>>);

impl Zip {
    fn add(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), SystemError> {
        let started = self.0.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from);
        started.and_then(|()| self.0.write_all(contents.as_ref())).map_err(SystemError::internal)
    }
}

/// Returns the zip, and the list of what is in it.
pub async fn whole_site(
    app: &App,
    website: &Website,
    leagues: &[ComparedLeague],
) -> Result<(Vec<u8>, Contents)> {
    let mut zip = Zip(ZipWriter::new(Cursor::new(Vec::new())));
    let mut contents = Contents::default();
    let stylesheet = assets::bytes_of("site.css").unwrap_or_default();
    zip.add("site.css", stylesheet)?;
    let mut count = 0;
    for (head, edition) in leagues.iter().filter_map(|league| league.wanted.as_ref()) {
        let Some(folder) = website.leagues.get(&head.id).map(|league| league.folder.clone()) else {
            continue;
        };
        let sheet = app.ask(&as_the_public(head), &StandingsSheet::default()).await?;
        let sheet = render(sheet, Format::Pdf, None).map_err(SystemError::internal)?;
        let pages = SavedSite::with_sheet(app, as_the_public(head), sheet).await?;
        for name in pages.names() {
            zip.add(&format!("{folder}/{name}"), pages.read(name).map_err(SystemError::internal)?)?;
            count += 1;
        }
        contents
            .leagues
            .insert(head.id, ListedLeague { name: head.name.clone(), folder, edition: edition.clone() });
        if count + FILES_OF_THE_SITE_ITSELF > MOST_FILES {
            refuse!(TooLarge, "the site has more than {MOST_FILES} files", "take a league off it");
        }
    }
    zip.add("index.html", list_of_leagues("Leagues", &contents))?;
    zip.add("404.html", list_of_leagues("That page is no longer here", &contents))?;
    zip.add("_headers", headers(&contents))?;
    zip.add(CONTENTS, serde_json::to_vec(&contents).map_err(SystemError::internal)?)?;
    Ok((zip.0.finish().map_err(SystemError::internal)?.into_inner(), contents))
}

fn list_of_leagues(title: &str, contents: &Contents) -> String {
    let mut leagues: Vec<_> = contents.leagues.values().collect();
    leagues.sort_by_key(|league| league.name.to_lowercase());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                title { (title) }
                link rel="stylesheet" href="/site.css";
            }
            body {
                main {
                    h1 { (title) }
                    @if leagues.is_empty() { p.empty { "No league is shared here." } }
                    div.cards {
                        @for league in leagues {
                            section.card { h2 { a href={ "/" (league.folder) "/" } { (league.name) } } }
                        }
                    }
                }
                footer.colophon { "Scores kept with pinfall" }
            }
        }
    };
    page.into_string()
}

/// Returns Netlify's file of extra headers. A PDF or a calendar can't itself ask search engines to leave it out.
fn headers(contents: &Contents) -> String {
    let unlisted = contents.leagues.values().filter(|league| !league.edition.allows_indexing);
    let paths = unlisted.map(|league| format!("{}/*", league.folder)).chain([CONTENTS.to_owned()]);
    paths.flat_map(|path| ["/".to_owned(), path, "\n  X-Robots-Tag: noindex\n".to_owned()]).collect()
}
