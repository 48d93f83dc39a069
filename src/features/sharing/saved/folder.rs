//! Writing a saved site into a folder, replacing what an earlier save put there.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use futures_util::future::BoxFuture;
use uuid::Uuid;

use super::{ASSETS, MANIFEST, SEASON, SavedSite, SeasonsToSave};
use crate::{
    app::{
        App, Existing, Published, ReadContext, Result, SystemError, Unfinished, WrittenFiles, digest_of,
        digest_of_file, published,
    },
    league::{Input, Refusal, refusal},
    store::scratch_folder_in,
    ui::APP_MANIFEST,
};

/// The prefix of the manifest line that says which league the pages belong to.
const LEAGUE_LINE: &str = "# league ";

/// The record of what an earlier save left in the folder.
struct Manifest {
    /// The league that the pages belong to. A manifest from an older release doesn't name it.
    league: Option<Uuid>,
    files: WrittenFiles,
}

/// The changes that saving would make in the folder.
#[derive(Default)]
struct Changes {
    /// The digest of each of the site's files.
    digests: BTreeMap<String, String>,
    /// The files to write. Only files that differ are written, because a synced folder would upload every file
    /// that was touched.
    written: BTreeSet<String>,
    removed: BTreeSet<String>,
    /// The files in `written` or `removed` that someone has edited.
    edited: BTreeSet<String>,
}

impl SavedSite {
    /// Saves the pages in the folder, and returns the number of pages. It replaces only files that an earlier
    /// save put there. It asks for confirmation before losing an edit, another league's pages or another
    /// season's pages.
    pub async fn publish(
        app: &App,
        read_context: ReadContext,
        seasons: SeasonsToSave,
        folder: &Path,
        is_confirmed: bool,
    ) -> Result<usize> {
        let reading = app.reading(&read_context).await?;
        let league = reading.head.clone();
        let season = reading.season_of(&read_context)?;
        drop(reading);
        let as_of = read_context.as_of.map(|_| league.entry);
        let site = Self::of(app, read_context, seasons).await?;

        let earlier = Manifest::read(folder)?;
        let changes = site.changes(folder, &earlier)?;
        if !is_confirmed && let Some(question) = question(folder, league.id, seasons, &earlier, &changes) {
            return Err(question.into());
        }
        site.write(folder, league.id, earlier, &changes)?;
        let folder = path::absolute(folder).map_err(SystemError::file(folder))?;
        let published = Published { folder, season, has_all_seasons: seasons == SeasonsToSave::All, as_of };
        published::remember_published(app, &league, published).await;
        Ok(site.pages())
    }

    /// Publishes the pages again after an erasure. Returns the pages that were left unchanged because someone
    /// has edited them.
    pub fn publish_again(
        app: App,
        read_context: ReadContext,
        published: Published,
    ) -> BoxFuture<'static, Result<Vec<PathBuf>>> {
        Box::pin(async move {
            let folder = &published.folder;
            let league = app.league(&read_context.target).await?.id;
            let earlier = Manifest::read(folder)?;
            // The pages may have been removed since, or replaced by another league's pages.
            if earlier.files.names().next().is_none() || earlier.league.is_some_and(|other| other != league) {
                return Ok(Vec::new());
            }
            let seasons = if published.has_all_seasons { SeasonsToSave::All } else { SeasonsToSave::One };
            let site = Self::of(&app, read_context, seasons).await?;
            let mut changes = site.changes(folder, &earlier)?;
            changes.written.retain(|name| !changes.edited.contains(name));
            changes.removed.retain(|name| !changes.edited.contains(name));
            site.write(folder, league, earlier, &changes)?;
            let pages = changes.edited.iter().filter(|name| name.ends_with(".html"));
            Ok(pages.map(|name| folder.join(name)).collect())
        })
    }

    /// Compares the site with the folder, and returns what saving would change. Fails if a file that pinfall
    /// didn't write is in the way of one of the site's files.
    fn changes(&self, folder: &Path, earlier: &Manifest) -> Result<Changes, SystemError> {
        let mut changes = Changes::default();
        for name in self.names() {
            let file = folder.join(name);
            let new = digest_of(&self.files.read(name).map_err(SystemError::file(&file))?);
            let found = digest_of_file(&file)?;
            if found.as_ref() != Some(&new) {
                match earlier.files.judge(name, found.as_deref()) {
                    Existing::Unknown => return Err(SystemError::Taken(file)),
                    Existing::Edited => _ = changes.edited.insert(name.into()),
                    Existing::Nothing | Existing::AsWritten => {}
                }
                changes.written.insert(name.into());
            }
            changes.digests.insert(name.into(), new);
        }
        for name in earlier.files.names().filter(|&name| is_page(name) && !changes.digests.contains_key(name))
        {
            let file = folder.join(name);
            if earlier.files.judge(name, digest_of_file(&file)?.as_deref()) == Existing::Edited {
                changes.edited.insert(name.into());
            }
            if file.exists() {
                changes.removed.insert(name.into());
            }
        }
        Ok(changes)
    }

    /// Applies the changes to the folder. Every page is written in full before any is renamed into place, so a
    /// full disk leaves the old site intact.
    fn write(
        &self,
        folder: &Path,
        league: Uuid,
        earlier: Manifest,
        changes: &Changes,
    ) -> Result<(), SystemError> {
        fs::create_dir_all(folder).map_err(SystemError::file(folder))?;
        let scratch = scratch_folder_in(folder)?;
        let mut staged = Vec::new();
        for (number, name) in changes.written.iter().enumerate() {
            let new = scratch.path().join(number.to_string());
            let file = folder.join(name);
            self.files
                .read(name)
                .and_then(|contents| fs::write(&new, contents))
                .map_err(SystemError::file(&file))?;
            staged.push((new, file));
        }
        // The manifest first lists both the old and the new files, so that an interrupted save can be run
        // again.
        let mut manifest = Manifest { league: Some(league), files: earlier.files };
        if !staged.is_empty() {
            let mut both = Manifest { league: manifest.league, files: manifest.files.clone() };
            changes.digests.iter().for_each(|(name, digest)| both.files.add(name, digest));
            both.write(folder)?;
        }
        for (new, file) in staged {
            let placed =
                fs::create_dir_all(file.parent().unwrap_or(folder)).and_then(|()| fs::rename(new, &file));
            placed.map_err(SystemError::file(&file))?;
        }
        for file in changes.removed.iter().map(|name| folder.join(name)) {
            fs::remove_file(&file).map_err(SystemError::file(&file))?;
        }
        // An edited page that was left in place stays in the manifest, so that the next save asks about it.
        let was_left = |name: &str| {
            changes.edited.contains(name)
                && !changes.written.contains(name)
                && !changes.removed.contains(name)
        };
        manifest.files.retain(was_left);
        changes.digests.iter().for_each(|(name, digest)| manifest.files.add(name, digest));
        manifest.write(folder)
    }
}

/// Returns a request for confirmation if saving would lose anything.
fn question(
    folder: &Path,
    league: Uuid,
    seasons: SeasonsToSave,
    earlier: &Manifest,
    changes: &Changes,
) -> Option<Refusal> {
    let go_ahead = Input::Yes.purpose("to replace them");
    let place = folder.display();
    if earlier.league.is_some_and(|other| other != league) {
        let problem = format!("{place} has another league's pages");
        return Some(refusal!(NeedsConfirming, problem, "give each league a folder of its own", go_ahead));
    }
    if let Some(first) = changes.edited.first() {
        let problem = match changes.edited.len() - 1 {
            0 => format!("the file {first} in {place} has been changed since pinfall wrote it"),
            more => format!(
                "the file {first} and {more} more in {place} have been changed since pinfall wrote them"
            ),
        };
        return Some(refusal!(NeedsConfirming, problem, "move the changed files away", go_ahead));
    }
    if seasons == SeasonsToSave::One && changes.removed.iter().any(|name| in_a_season(name).is_some()) {
        let problem = format!("{place} has the pages of other seasons, which this save leaves out");
        return Some(refusal!(NeedsConfirming, problem, "save all the seasons", go_ahead));
    }
    None
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self, SystemError> {
        let list = folder.join(MANIFEST);
        let text = match fs::read_to_string(&list) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(SystemError::file(&list))?,
        };
        let league = text.lines().find_map(|line| line.strip_prefix(LEAGUE_LINE)?.parse().ok());
        let mut files = WrittenFiles::parse(&text);
        files.retain(|name| !name.starts_with(LEAGUE_LINE));
        Ok(Self { league, files })
    }

    fn write(&self, folder: &Path) -> Result<(), SystemError> {
        let list = folder.join(MANIFEST);
        let heading = self.league.map(|league| format!("{LEAGUE_LINE}{league}\n")).unwrap_or_default();
        let text = format!("{heading}{}", self.files);
        if fs::read(&list).is_ok_and(|there| there == text.as_bytes()) {
            return Ok(());
        }
        let unfinished = Unfinished::new(&list)?;
        unfinished.create()?.write_all(text.as_bytes()).map_err(SystemError::file(&list))?;
        unfinished.replace()
    }
}

/// If the path is in another season's folder, returns the part after that folder.
fn in_a_season(name: &str) -> Option<&str> {
    let (id, rest) = name.strip_prefix(SEASON)?.split_once('/')?;
    id.parse::<u64>().is_ok().then_some(rest)
}

/// Returns whether a file may be removed. Whatever the manifest lists, only pages, calendars and known assets qualify, in
/// the site's own folder or in a season's folder.
fn is_page(name: &str) -> bool {
    let name = in_a_season(name).unwrap_or(name);
    name.strip_prefix("assets/").is_some_and(|asset| ASSETS.contains(&asset))
        || name == APP_MANIFEST
        || name.split_once('.').is_some_and(|(stem, extension)| {
            ["html", "ics"].contains(&extension)
                && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        })
}
