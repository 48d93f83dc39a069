//! A league's public pages as files, which need no server.

mod folder;

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, Cursor, Write},
    sync::Arc,
};

use maud::{Render, html};
use tokio::task::yield_now;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    Content, SCRIPT, STYLE, Scene, bowler, dressed, games, heading::Heading, questions::QUESTIONS, tab_of,
    tables, team,
};
use crate::{
    app::{App, Audience, Moment, Query, Result, Snapshot, Target, Viewpoint},
    league::{BowlerId, Refusal, SeasonId, Week, refusal},
    projections::Career,
    reports::{Achievements, Block, Document, Link, Outlook, Records, SeasonReport, Targets, money::Prizes},
    web::frame::{Page, SavedFiles, Spot, Tab, Urls, assets, sentence},
};

const ASSETS: [&str; 6] = ["icon.svg", "site.css", "site.js", "tables.js", SCRIPT, STYLE];
/// The list of the files, by which a later save knows which ones are its own to replace.
const MANIFEST: &str = "pinfall-files.txt";
/// How the name of another season's folder begins.
const SEASON: &str = "season-";

pub struct SavedSite {
    /// Each file's text, by its path.
    files: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seasons {
    One,
    /// The others too, each in a folder within the first one's.
    All,
}

/// What the pages need that no one season has.
struct AllTime {
    careers: HashMap<BowlerId, Career>,
    /// With no links, which would lead to one season's pages.
    records: Document,
    /// Of the seasons that show theirs.
    prizes: HashMap<SeasonId, Document>,
}

impl SavedSite {
    /// Always as the public sees it, and all from one moment.
    pub async fn of(app: &App, viewpoint: Viewpoint, seasons: Seasons) -> Result<Self> {
        let first = app.snapshot(&Viewpoint { audience: Audience::Public, ..viewpoint }).await?;
        let viewpoint = Viewpoint {
            target: Target { league: Some(first.head.id.to_string()), season: None },
            as_of: Some(Moment::Entry(first.head.entry)),
            audience: Audience::Public,
            within: None,
        };
        let ids: Vec<_> = first.state().league.seasons.iter().map(|season| season.id).collect();
        let mut snapshots = vec![first];
        for id in ids.into_iter().filter(|_| seasons == Seasons::All) {
            if id != snapshots[0].season_id {
                snapshots.push(app.reading(&viewpoint).await?.snapshot(id).await?);
            }
        }
        let bowlers_of = |snapshot: &Snapshot| {
            snapshot.figures().bowlers(Week::LAST).iter().map(|season| season.person.id).collect::<Vec<_>>()
        };
        let careers = app.careers(&viewpoint, snapshots.iter().flat_map(bowlers_of).collect()).await?;
        let mut records = Records::default().answer(app, &viewpoint).await?;
        let cells = records.blocks.iter_mut().flat_map(Block::tables_mut).flat_map(|table| &mut table.rows);
        cells.flatten().for_each(|cell| cell.link = None);
        let mut prizes = HashMap::new();
        for snapshot in &snapshots {
            let season = snapshot.state().league.season(snapshot.season_id).map(|season| season.name.clone());
            let viewpoint =
                Viewpoint { target: Target { season, ..viewpoint.target.clone() }, ..viewpoint.clone() };
            if app.shows_prizes(&viewpoint).await? {
                prizes.insert(snapshot.season_id, Prizes {}.answer(app, &viewpoint).await?);
            }
        }
        Ok(Self::render(&snapshots, &AllTime { careers, records, prizes }).await)
    }

    async fn render(snapshots: &[Snapshot], all_time: &AllTime) -> Self {
        let folder = |(index, snapshot): (usize, &Snapshot)| {
            (
                snapshot.season_id,
                if index == 0 { String::new() } else { format!("{SEASON}{}/", snapshot.season_id.0) },
            )
        };
        let folders: Vec<_> = snapshots.iter().enumerate().map(folder).collect();
        let mut files = BTreeMap::new();
        for (snapshot, (_, own)) in snapshots.iter().zip(&folders) {
            let up = if own.is_empty() { "" } else { "../" };
            let seasons =
                folders.iter().map(|(id, folder)| (*id, format!("{up}{folder}index.html"))).collect();
            files.extend(
                Self::season(snapshot, seasons, all_time)
                    .await
                    .into_iter()
                    .map(|(name, text)| (format!("{own}{name}"), text)),
            );
        }
        files.insert(MANIFEST.into(), manifest(files.keys()));
        Self { files }
    }

    /// From the standings, through every link.
    async fn season(
        snapshot: &Snapshot,
        seasons: BTreeMap<SeasonId, String>,
        all_time: &AllTime,
    ) -> BTreeMap<String, String> {
        let figures = snapshot.figures();
        let saved = Arc::new(SavedFiles::new(figures.current_week(), figures.next_week(), seasons));
        let shows_prizes = all_time.prizes.contains_key(&snapshot.season_id);
        let home = Urls { saved: Some(saved.clone()), shows_prizes, ..Urls::default() };
        let mut files = BTreeMap::new();
        home.to(Tab::Standings);
        while let Some(file) = saved.next_unwritten() {
            // Here the work ends, if whoever asked for it has hung up.
            yield_now().await;
            let (urls, spot) = (home.at_week(file.week), file.spot);
            let scene = Scene { figures, urls: &urls };
            let content = content(scene, spot, all_time).unwrap_or_else(|refusal| {
                Content::new("Nothing to show", html! { p.empty { (sentence(&refusal.problem)) } })
            });
            let body =
                Heading { scene, spot, shown: &snapshot.head, newest: snapshot.head.entry }.over(&content);
            // An explanation's week may be one that the tabs have no page for.
            let tabs = if tab_of(spot).is_some() { &urls } else { &home };
            let page = dressed(Page::saved(&content.title, body, &figures.league.name, tabs));
            let page = tab_of(spot).into_iter().fold(page, Page::tab).render().into_string();
            // A copy has no room to spare, and a large league has thousands of pages.
            files.insert(file.name, page.as_str().to_owned());
        }
        files.extend(
            ASSETS.map(|name| (format!("assets/{name}"), assets::text_of(name).unwrap_or_default().into())),
        );
        files
    }

    pub fn pages(&self) -> usize {
        self.files.keys().filter(|name| name.ends_with(".html")).count()
    }

    pub async fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in &self.files {
            yield_now().await;
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// The path of each file, but for the list of them.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|&name| name != MANIFEST)
    }

    fn contents(&self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.files.get(name).ok_or(io::ErrorKind::NotFound)?.clone().into_bytes())
    }
}

fn content(scene: Scene<'_>, spot: Spot, all_time: &AllTime) -> Result<Content, Refusal> {
    match spot {
        Spot::Tab(tab) => {
            let Some(question) = QUESTIONS.iter().find(|question| question.tab == tab) else {
                return scene.tab(tab);
            };
            let document = match tab {
                Tab::Targets => Targets::default().document(scene.figures)?,
                Tab::Outlook => Outlook::default().document(scene.figures)?,
                Tab::Achievements => {
                    Achievements { whole_season: true, ..Default::default() }.document(scene.figures)?
                }
                Tab::Prizes => all_time.prizes.get(&scene.figures.season_id).cloned().unwrap_or_default(),
                _ => all_time.records.clone(),
            };
            Ok(question.on_file(document, scene.urls))
        }
        Spot::Link(Link::Team(team)) => team::page(scene, team),
        Spot::Link(Link::Game { bowler, .. }) => games::page(scene, bowler),
        Spot::Link(Link::Bowler(bowler)) => {
            let career = all_time.careers.get(&scene.person(bowler)?.id);
            bowler::page(
                scene,
                bowler,
                career.ok_or_else(|| refusal!(UnknownBowler, "they aren't in this season"))?,
                None,
            )
        }
        Spot::Link(link) => {
            let explained = tables::question(scene, link)?.explain(scene.figures)?;
            Ok(tables::explanation(scene, link, &explained.without_corrections()))
        }
    }
}

fn manifest(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().flat_map(|name| [name.as_ref().to_owned(), "\n".into()]).collect()
}
