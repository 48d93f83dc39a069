//! A league's officials, and whether it is public.

use serde::{Deserialize, Serialize};

use super::{Caller, Profile, Right, Secret, accounts};
use crate::{
    app::{App, Result},
    league::refuse,
    store::{AccountKey, Grant, Head, Post, Tx},
};

#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct Role {
    pub league: String,
    /// `secretary`, `treasurer`, `auditor` or `scorer`.
    pub role: &'static str,
    /// A scorer's season.
    pub season: Option<String>,
    /// A scorer's team.
    pub team: Option<String>,
}

/// Make an account a secretary, a treasurer or an auditor of the league, or a scorer for one team in one season
#[derive(Debug, Clone, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GrantRole {
    pub account: String,
    pub role: RoleName,
    /// A scorer's team
    #[arg(long)]
    pub team: Option<String>,
    /// Add the account too, and make its one-time link
    #[arg(long)]
    #[serde(default)]
    pub invite: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoleName {
    Secretary,
    Scorer,
    Treasurer,
    Auditor,
}

/// Make an account the league's only secretary
#[derive(Debug, Clone, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HandOver {
    pub account: String,
    /// Add the account too, and make its one-time link
    #[arg(long)]
    #[serde(default)]
    pub invite: bool,
}

impl App {
    /// The league's officials, with only their roles in it.
    pub async fn officials(&self, caller: &Caller, league: &str) -> Result<Vec<Profile>> {
        let league = self.access(caller, league, Right::Manage).await?.league.key;
        let mut accounts = self.store.read().await?.accounts().await?;
        accounts.retain_mut(|account| {
            account.grants.retain(|grant| grant.league == league);
            !account.grants.is_empty()
        });
        self.profiles(accounts).await
    }

    /// Gives the link of an account that was invited.
    pub async fn grant(
        &self,
        caller: &Caller,
        league: &str,
        season: Option<String>,
        grant: &GrantRole,
    ) -> Result<Option<Secret>> {
        let access = self.access(caller, league, Right::Manage).await?;
        let post = match (grant.role, &grant.team) {
            (RoleName::Secretary, None) => Post::Secretary,
            (RoleName::Treasurer, None) => Post::Treasurer,
            (RoleName::Auditor, None) => Post::Auditor,
            (RoleName::Scorer, Some(team)) => {
                let snapshot = self.snapshot(&access.viewpoint(season, None)).await?;
                Post::Scorer(snapshot.season_id, snapshot.season().find_team(team)?.id)
            }
            (_, Some(_)) => refuse!(InvalidValue, "only a scorer has a team", "leave it out"),
            (RoleName::Scorer, None) => refuse!(InvalidValue, "a scorer is one team's", "name the team"),
        };
        let mut tx = self.store.write().await?;
        let (account, link) = find_or_invite(&mut tx, &grant.account, grant.invite).await?;
        tx.add_grant(account, Grant { league: access.league.key, post }).await?;
        tx.commit().await?;
        Ok(link)
    }

    /// Ends an invitation's links and sessions, and gives a new link. It lets the caller in as that account, so
    /// the account may have no password, and no right that the caller lacks.
    pub async fn invite_again(&self, caller: &Caller, league: &str, name: &str) -> Result<Secret> {
        let league = self.access(caller, league, Right::Manage).await?.league.key;
        let mut tx = self.store.write().await?;
        let account = accounts::find(&mut tx, name).await?;
        let is_only_here =
            !account.grants.is_empty() && account.grants.iter().all(|grant| grant.league == league);
        if account.has_password || account.is_administrator || !is_only_here {
            refuse!(
                InUse,
                format!("{} has a password, or a role outside this league", account.name),
                "ask an administrator to reset the account"
            );
        }
        tx.sign_out_everywhere(account.key, None).await?;
        let link = Secret::link(&mut tx, account.key).await?;
        tx.commit().await?;
        Ok(link)
    }

    /// Takes away all of the account's roles in the league.
    pub async fn revoke(&self, caller: &Caller, league: &str, account: &str) -> Result<()> {
        let league = self.access(caller, league, Right::Manage).await?.league.key;
        let mut tx = self.store.write().await?;
        let account = accounts::find(&mut tx, account).await?;
        tx.remove_grants(account.key, league).await?;
        Ok(tx.commit().await?)
    }

    /// Gives the link of an account that was invited. The scorers stay.
    pub async fn hand_over(&self, caller: &Caller, league: &str, to: &HandOver) -> Result<Option<Secret>> {
        let league = self.access(caller, league, Right::Manage).await?.league.key;
        let mut tx = self.store.write().await?;
        let (account, link) = find_or_invite(&mut tx, &to.account, to.invite).await?;
        tx.remove_secretaries(league).await?;
        tx.add_grant(account, Grant { league, post: Post::Secretary }).await?;
        tx.commit().await?;
        Ok(link)
    }

    pub async fn set_public(&self, caller: &Caller, league: &str, public: bool) -> Result<()> {
        let league = self.access(caller, league, Right::Manage).await?.league.key;
        let mut tx = self.store.write().await?;
        tx.set_public(league, public).await?;
        Ok(tx.commit().await?)
    }
}

async fn find_or_invite(tx: &mut Tx, name: &str, invite: bool) -> Result<(AccountKey, Option<Secret>)> {
    if !invite {
        return Ok((accounts::find(tx, name).await?.key, None));
    }
    let account = accounts::add(tx, name, false).await?;
    Ok((account, Some(Secret::link(tx, account).await?)))
}

pub(super) async fn roles_of(tx: &mut Tx, leagues: &[Head], grants: &[Grant]) -> Result<Vec<Role>> {
    let mut roles = Vec::new();
    for grant in grants {
        let Some(league) = leagues.iter().find(|league| league.key == grant.league) else { continue };
        let role = match grant.post {
            Post::Secretary => "secretary",
            Post::Treasurer => "treasurer",
            Post::Auditor => "auditor",
            Post::Scorer(..) => "scorer",
        };
        let mut role = Role { league: league.name.clone(), role, season: None, team: None };
        if let Post::Scorer(season, team) = grant.post {
            let titles = tx.league_view(league.key).await?.unwrap_or_default();
            role.season = titles.season(season).map(|title| title.name.clone());
            role.team = Some(tx.season_view(league.key, season).await?.team_name(team).to_owned());
        }
        roles.push(role);
    }
    Ok(roles)
}
