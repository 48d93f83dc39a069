//! API tokens, for lane systems and scripts. A token can do what its account can, until it is revoked.

use serde::Serialize;

use super::{Caller, Secret, accounts};
pub use crate::store::Token;
use crate::{
    app::{App, Result},
    league::{names, refuse},
    store::{AccountKey, accounts_credentials},
};

#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct NewToken {
    pub id: i64,
    /// It is shown only this once.
    pub token: Secret,
}

/// Each of these methods takes an account's name, which must be the caller's own unless the caller is an
/// administrator.
pub async fn tokens(app: &App, caller: &Caller, account: &str) -> Result<Vec<Token>> {
    let account = own_or_administered(app, caller, account).await?;
    Ok(accounts_credentials::tokens(&mut app.store.read().await?, account).await?)
}

pub async fn create_token(app: &App, caller: &Caller, account: &str, label: &str) -> Result<NewToken> {
    let account = own_or_administered(app, caller, account).await?;
    let label = names::tidy(label)?;
    let mut tx = app.store.write().await?;
    let (id, token) = Secret::token(&mut tx, account, &label).await?;
    tx.commit().await?;
    Ok(NewToken { id, token })
}

pub async fn revoke_token(app: &App, caller: &Caller, account: &str, id: i64) -> Result<()> {
    let key = own_or_administered(app, caller, account).await?;
    let mut tx = app.store.write().await?;
    if !accounts_credentials::remove_token(&mut tx, key, id).await? {
        refuse!(UnknownToken, "{account} has no token {id}", "see the list of its tokens");
    }
    Ok(tx.commit().await?)
}

async fn own_or_administered(app: &App, caller: &Caller, name: &str) -> Result<AccountKey> {
    // A token would go on working after wifi access is switched off.
    caller.check_not_on_wifi()?;
    match caller.account().filter(|own| names::key(&own.name) == names::key(name)) {
        Some(own) => Ok(own.key),
        None => Ok(accounts::administered(app, caller, name).await?.key),
    }
}
