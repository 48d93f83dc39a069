//! Authenticates a caller by a password, a one-time link, a session or an API token.

use chrono::TimeDelta;
use serde::Deserialize;

use super::{Caller, RequestOrigin, Secret, rights::not_signed_in, secrets::digest};
use crate::{
    app::{App, Result},
    league::{Refusal, names, refusal, refuse},
    store::{Account, Credential, CredentialKind, Tx},
};

const MOST_ATTEMPTS: i64 = 10;
pub const ATTEMPT_WINDOW: TimeDelta = TimeDelta::minutes(15);

/// Sign in with a name and a password
#[derive(Debug, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    pub name: String,
    pub password: Secret,
}

/// Set or change your own password, which ends your other sessions
#[derive(Debug, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    /// Not needed while the account has none
    pub current: Option<Secret>,
    pub new: Secret,
}

impl App {
    /// Returns the caller that a session belongs to. A session that has ended is not an error: the caller is
    /// just anonymous.
    pub async fn caller_of_session(&self, session: &Secret, request_origin: RequestOrigin) -> Result<Caller> {
        self.caller_of(session.as_session(request_origin), request_origin).await
    }

    pub async fn caller_of_token(&self, token: &Secret, request_origin: RequestOrigin) -> Result<Caller> {
        let caller = self.caller_of(token.as_credential(CredentialKind::Token), request_origin).await?;
        let Some(account) = caller.account() else {
            refuse!(NotSignedIn, "that API token is unknown or revoked", "make a new one")
        };
        check_may_come_from(account, request_origin)?;
        Ok(caller)
    }

    async fn caller_of(&self, credential: Credential, request_origin: RequestOrigin) -> Result<Caller> {
        let holder = self.store.glance().await?.holder(&credential).await?;
        Ok(match holder {
            Some(account) if request_origin.is_wifi() => Caller::OnWifi(account, credential),
            Some(account) => Caller::SignedIn(account, credential),
            None => Caller::Anonymous,
        })
    }

    /// Returns the same caller with their current roles, or an anonymous caller if their credential has ended.
    pub(super) async fn refreshed(&self, caller: &Caller) -> Result<Caller> {
        let (Caller::SignedIn(_, credential) | Caller::OnWifi(_, credential)) = caller else {
            return Ok(caller.clone());
        };
        let holder = self.store.glance().await?.holder(credential).await?;
        Ok(match (holder, caller) {
            (Some(account), Caller::OnWifi(..)) => Caller::OnWifi(account, credential.clone()),
            (Some(account), _) => Caller::SignedIn(account, credential.clone()),
            (None, _) => Caller::Anonymous,
        })
    }

    /// Checks a name and a password, and returns a new session.
    pub async fn sign_in(
        &self,
        SignIn { name, password }: &SignIn,
        request_origin: RequestOrigin,
    ) -> Result<Secret> {
        // The origin is checked before the password, so that the wifi can't be used to guess an
        // administrator's password.
        let named = self.store.glance().await?.account(name).await?;
        if let Some(account) = named {
            check_may_come_from(&account, request_origin)?;
        }
        let account = self.check_password(name, password).await?;
        start_session(self.store.write().await?, &account, request_origin).await
    }

    /// Uses up the link, and returns a new session. An account that has no password can then set one.
    pub async fn sign_in_by_link(&self, link: &Secret, request_origin: RequestOrigin) -> Result<Secret> {
        self.use_link(link, None, request_origin).await
    }

    /// Signs in by a link, and sets the password if the account has none. The link is used up only if the
    /// password is acceptable.
    pub async fn accept_invitation(
        &self,
        link: &Secret,
        password: &Secret,
        request_origin: RequestOrigin,
    ) -> Result<Secret> {
        self.link_holder(link, request_origin).await?;
        self.use_link(link, Some(password.hash_as_password().await?), request_origin).await
    }

    /// Returns the account that a link belongs to, without using up the link.
    pub async fn link_holder(&self, link: &Secret, request_origin: RequestOrigin) -> Result<Account> {
        let holder = self.store.glance().await?.holder(&link.as_credential(CredentialKind::Link)).await?;
        let account = holder.ok_or_else(dead_link)?;
        check_may_come_from(&account, request_origin)?;
        Ok(account)
    }

    async fn use_link(
        &self,
        link: &Secret,
        hash: Option<String>,
        request_origin: RequestOrigin,
    ) -> Result<Secret> {
        let link = link.as_credential(CredentialKind::Link);
        let mut tx = self.store.write().await?;
        let account = tx.holder(&link).await?.ok_or_else(dead_link)?;
        check_may_come_from(&account, request_origin)?;
        if !tx.remove_credential(&link).await? {
            return Err(dead_link().into());
        }
        if let Some(hash) = hash.filter(|_| !account.has_password) {
            tx.set_password_hash(account.key, Some(&hash)).await?;
            tx.sign_out_everywhere(account.key, None).await?;
        }
        start_session(tx, &account, request_origin).await
    }

    /// Ends the caller's session, if the caller was authenticated by one.
    pub async fn sign_out(&self, caller: &Caller) -> Result<()> {
        if let Caller::SignedIn(_, credential) | Caller::OnWifi(_, credential) = caller
            && credential.kind == CredentialKind::Session
        {
            let mut tx = self.store.write().await?;
            tx.remove_credential(credential).await?;
            tx.commit().await?;
        }
        Ok(())
    }

    pub async fn change_password(&self, caller: &Caller, change: &ChangePassword) -> Result<()> {
        let (Caller::SignedIn(account, credential) | Caller::OnWifi(account, credential)) = caller else {
            return Err(not_signed_in().into());
        };
        // A scorer who was invited at the lanes chooses their first password on the wifi.
        if account.has_password || account.is_administrator {
            caller.check_not_on_wifi()?;
        }
        if account.has_password {
            let missing = || refusal!(WrongPassword, "give your current password too");
            self.check_password(&account.name, change.current.as_ref().ok_or_else(missing)?).await?;
        } else if credential.kind == CredentialKind::Token {
            refuse!(Forbidden, "an API token can't give its account a password", "sign in by a link");
        }
        self.replace_password(account, Some(&change.new), Some(credential)).await
    }

    /// Sets or removes the account's password, and ends its sessions and links except `kept`. Also clears its
    /// failed attempts, so that it can sign in at once.
    pub(super) async fn replace_password(
        &self,
        account: &Account,
        password: Option<&Secret>,
        kept: Option<&Credential>,
    ) -> Result<()> {
        let hash = match password {
            Some(password) => Some(password.hash_as_password().await?),
            None => None,
        };
        let mut tx = self.store.write().await?;
        tx.set_password_hash(account.key, hash.as_deref()).await?;
        tx.sign_out_everywhere(account.key, kept).await?;
        tx.forget_attempts(&attempts_key(&account.name)).await?;
        Ok(tx.commit().await?)
    }

    /// Returns the account if the password is right. The attempt is counted before the check, so that parallel
    /// attempts can't get around the limit.
    async fn check_password(&self, name: &str, password: &Secret) -> Result<Account> {
        let mut tx = self.store.write().await?;
        if tx.count_attempt(&attempts_key(name), ATTEMPT_WINDOW).await? > MOST_ATTEMPTS {
            let minutes = ATTEMPT_WINDOW.num_minutes();
            refuse!(
                TooManyAttempts,
                "too many wrong passwords",
                "wait {minutes} minutes, or ask for a reset"
            );
        }
        let account = tx.account(name).await?;
        let hash = match &account {
            Some(account) => tx.password_hash(account.key).await?,
            None => None,
        };
        tx.commit().await?;
        match (password.is_password(hash).await?, account) {
            (true, Some(account)) => Ok(account),
            _ => refuse!(WrongPassword, "the name or the password is wrong", "try again"),
        }
    }
}

fn dead_link() -> Refusal {
    refusal!(NotSignedIn, "that link has been used, or has expired", "ask for a new one")
}

/// Refuses an administrator on the wifi. Anyone on the wifi can read what is sent over it, so no
/// administrator's credential is accepted there.
fn check_may_come_from(account: &Account, request_origin: RequestOrigin) -> Result<(), Refusal> {
    if account.is_administrator && request_origin.is_wifi() {
        refuse!(
            Forbidden,
            "an administrator can sign in only at the computer that runs pinfall, because the wifi isn't encrypted",
            "to score on this device, invite yourself there as a secretary, under another name and password"
        );
    }
    Ok(())
}

async fn start_session(mut tx: Tx, account: &Account, request_origin: RequestOrigin) -> Result<Secret> {
    tx.forget_attempts(&attempts_key(&account.name)).await?;
    let session = Secret::session(&mut tx, account.key, request_origin).await?;
    tx.commit().await?;
    Ok(session)
}

/// Returns the key under which sign-in attempts are counted. It is the same for every spelling that finds the
/// account.
fn attempts_key(name: &str) -> String {
    digest(&names::key(&name.replace(char::is_control, " ")))
}
