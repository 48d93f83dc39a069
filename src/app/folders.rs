//! Handles folders on this machine that a user names on a page.

use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    App, Error, Result, SystemError,
    access::{Access, Caller, RequestOrigin},
};
use crate::{
    league::{Refusal, refusal, refuse},
    store::{SiteSetting, settings},
};

/// Checks a folder's path as typed on a page, and returns it trimmed, or `None` if nothing was typed.
pub(super) fn chosen_folder<'a>(
    caller: &Caller,
    request_origin: RequestOrigin,
    typed: &'a str,
) -> Result<Option<&'a str>, Refusal> {
    caller.check_may_name_folders(request_origin)?;
    // Windows's "Copy as path" adds the quotes.
    let folder = typed.trim().trim_matches('"');
    if !folder.is_empty() && (!Path::new(folder).is_absolute() || folder.contains(char::is_control)) {
        let example = if cfg!(windows) { r"E:\Bowling" } else { "/Users/pat/Bowling" };
        refuse!(InvalidValue, "\"{folder}\" is not a folder's whole path", "give one such as {example}");
    }
    Ok(if folder.is_empty() { None } else { Some(folder) })
}

/// Returns the refusal for a missing folder. The folder is not created again, because it would then be on this
/// computer's own disk.
pub fn gone(folder: &Path) -> Refusal {
    refusal!(
        InvalidValue,
        format!("the folder {} is missing", folder.display()),
        "plug its drive in",
        "choose a folder again",
        "make it again yourself"
    )
}

/// Turns a failure to write to a folder into a refusal, because the person who named the folder is the one who
/// can fix it.
pub fn unusable(fault: SystemError) -> Error {
    match fault {
        SystemError::File { .. }
        | SystemError::Output(_)
        | SystemError::Database(_)
        | SystemError::During(..)
            if !fault.is_passing() =>
        {
            refusal!(
                InvalidValue,
                "the folder can't be written to ({fault})",
                "check that its drive is plugged in and has room, or choose another"
            )
            .into()
        }
        SystemError::Taken(file) => {
            let problem = format!("{} is not pinfall's, and is never overwritten", file.display());
            refusal!(AlreadyExists, problem, "move it, or choose another folder").into()
        }
        other => other.into(),
    }
}

/// Adds to a setting that is a list, and drops the items that are no longer wanted.
pub(super) async fn add_to_list<T: Serialize + DeserializeOwned + Send + Sync>(
    app: &App,
    setting: SiteSetting,
    item: T,
    is_kept: impl Fn(&T) -> bool + Send,
) -> Result<(), SystemError> {
    let mut tx = app.store.write().await?;
    let mut list: Vec<T> = settings::list(&mut tx, setting).await?;
    list.retain(is_kept);
    list.push(item);
    settings::set_list(&mut tx, setting, &list).await?;
    tx.commit().await
}

/// Returns the folder where the league's saved site goes.
pub async fn site_folder(app: &App, access: &Access) -> Result<Option<PathBuf>> {
    Ok(settings::setting(&mut app.store.read().await?, SiteSetting::SiteFolder(access.league.key))
        .await?
        .map(PathBuf::from))
}

/// Sets the folder for the league's saved site. An empty name clears the setting.
pub async fn choose_site_folder(
    app: &App,
    caller: &Caller,
    request_origin: RequestOrigin,
    access: &Access,
    folder: &str,
) -> Result<()> {
    let folder = chosen_folder(caller, request_origin, folder)?;
    let mut tx = app.store.write().await?;
    for other in
        settings::leagues_in_use(&mut tx).await?.iter().filter(|other| other.key != access.league.key)
    {
        let theirs = settings::setting(&mut tx, SiteSetting::SiteFolder(other.key)).await?;
        if folder.is_some() && theirs.as_ref().map(Path::new) == folder.map(Path::new) {
            refuse!(
                AlreadyExists,
                format!("{} is published there", other.name),
                "give each league a folder of its own"
            );
        }
    }
    settings::set(&mut tx, SiteSetting::SiteFolder(access.league.key), folder).await?;
    Ok(tx.commit().await?)
}
