//! Sign-in links for whoever started the program. Print such a link or open it on that computer, and never send
//! it in a response.
//!
//! The owner is the administrator who set up the database. Starting the program by a double click signs in that
//! account or none, because the history names whoever is signed in, and the person at the computer is not known
//! to be anyone else.

use super::{Secret, secrets::link_and_commit};
use crate::{
    app::{App, Result},
    league::{Action, refuse},
    store::{Account, AccountKey, SiteSetting, Tx, accounts, settings},
};

/// Returns a one-time link for the oldest administrator, but only while no administrator has a password.
pub async fn first_administrator_link(app: &App) -> Result<Option<Secret>> {
    let accounts = accounts::accounts(&mut app.store.read().await?).await?;
    if accounts.iter().any(|account| account.is_administrator && account.has_password) {
        return Ok(None);
    }
    let mut tx = app.store.write().await?;
    let oldest = accounts::accounts(&mut tx).await?.into_iter().find(|account| account.is_administrator);
    let administrator = match oldest {
        Some(account) => account.key,
        None => add_owner(&mut tx).await?,
    };
    link_and_commit(tx, administrator).await.map(Some)
}

/// Returns a one-time link for the owner, first creating the owner if there is no administrator. Returns
/// `None` once the owner has stepped down.
pub async fn double_click_link(app: &App) -> Result<Option<Secret>> {
    let mut tx = app.store.write().await?;
    remember_owner(&mut tx).await?;
    let mut administrators = accounts::accounts(&mut tx).await?;
    administrators.retain(|account| account.is_administrator);
    let remembered = settings::setting(&mut tx, SiteSetting::Owner).await?;
    let is_owner = |account: &&Account| remembered == Some(account.key.to_string());
    let owner = match administrators.iter().find(is_owner) {
        Some(account) => account.key,
        None if administrators.is_empty() => add_owner(&mut tx).await?,
        None => return Ok(None),
    };
    link_and_commit(tx, owner).await.map(Some)
}

/// Records who the owner is, if that is not yet known. Call this before anything changes who is an
/// administrator.
///
/// If the oldest administrator has a password and is not the oldest account, they may have taken over before
/// owners were recorded, so they are not treated as the owner.
pub(super) async fn remember_owner(tx: &mut Tx) -> Result<()> {
    if settings::setting(tx, SiteSetting::Owner).await?.is_some() {
        return Ok(());
    }
    let accounts = accounts::accounts(tx).await?;
    let Some(oldest_administrator) = accounts.iter().find(|account| account.is_administrator) else {
        return Ok(());
    };
    let owner = if oldest_administrator.has_password { &accounts[0] } else { oldest_administrator };
    Ok(settings::set(tx, SiteSetting::Owner, Some(&owner.key.to_string())).await?)
}

async fn add_owner(tx: &mut Tx) -> Result<AccountKey> {
    let other_names = (2..100).map(|number| format!("admin {number}"));
    for name in std::iter::once("admin".to_owned()).chain(other_names) {
        if let Some(owner) = accounts::add_account(tx, &name, true).await? {
            settings::set(tx, SiteSetting::Owner, Some(&owner.to_string())).await?;
            return Ok(owner);
        }
    }
    refuse!(UnknownAccount, "there is no administrator", Action::AccountAdd.purpose("to add one"))
}
