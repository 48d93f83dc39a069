//! Putting a saved site into a folder.

use std::{collections::BTreeSet, fs, io::ErrorKind, path::Path};

use super::{ASSETS, MANIFEST, SEASON, SavedSite, manifest};
use crate::app::Fault;

impl SavedSite {
    /// Replaces what an earlier save put in the folder, and touches nothing else.
    pub fn write_to(&self, folder: &Path) -> Result<(), Fault> {
        let list = folder.join(MANIFEST);
        let earlier = match fs::read_to_string(&list) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(Fault::file(&list))?,
        };
        let current: BTreeSet<&str> = self.names().collect();
        let mut ours: BTreeSet<&str> =
            earlier.lines().filter(|name| is_page(name) || current.contains(name)).collect();
        if let Some(taken) = self.names().find(|name| !ours.contains(name) && folder.join(name).exists()) {
            return Err(Fault::Taken(folder.join(taken)));
        }
        let write = |name: &str, text: &[u8]| {
            let file = folder.join(name);
            // A folder that is synced would upload every file that was touched.
            if fs::read(&file).is_ok_and(|there| there == text) {
                return Ok(());
            }
            fs::create_dir_all(file.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&file, text))
                .map_err(Fault::file(&file))
        };
        fs::create_dir_all(folder).map_err(Fault::file(folder))?;
        // Listed before they are written, so that a save which is cut short can be run again.
        ours.extend(self.names());
        write(MANIFEST, manifest(&ours).as_bytes())?;
        for stale in ours.iter().filter(|&&name| !current.contains(name)).map(|name| folder.join(name)) {
            if stale.exists() {
                fs::remove_file(&stale).map_err(Fault::file(&stale))?;
            }
        }
        for name in self.names() {
            write(name, &self.contents(name).map_err(Fault::file(name))?)?;
        }
        write(MANIFEST, manifest(&current).as_bytes())
    }
}

/// Whatever the list says, nothing is removed but a page in the folder itself, or in a season's.
fn is_page(name: &str) -> bool {
    let in_a_season = name
        .strip_prefix(SEASON)
        .and_then(|rest| rest.split_once('/'))
        .filter(|(id, _)| id.parse::<u64>().is_ok());
    let name = in_a_season.map_or(name, |(_, name)| name);
    name.strip_prefix("assets/").is_some_and(|asset| ASSETS.contains(&asset))
        || name
            .strip_suffix(".html")
            .is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'))
}
