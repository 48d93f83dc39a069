//! The parts of a write request that are common to all commands.

use uuid::Uuid;

use super::{App, Result, access::Scope};
use crate::{
    league::{Action, EntryNumber, Fix, Input, Refusal, names, refuse},
    store::{Head, Tx, settings},
};

/// The league and season that a request is for. They default to the only league and its newest season.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Target {
    /// The league's name or id.
    pub league: Option<String>,
    pub season: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub target: Target,
    /// The request's id. Sending the same id again returns the same answer, and records nothing more.
    pub id: Uuid,
    pub actor: String,
    pub reason: Option<String>,
    /// Whether to show what would happen, and record nothing.
    pub dry_run: bool,
    /// Whether to record the write even if it is probably a mistake.
    pub confirmed: bool,
    /// Whether a correction leaves later nights with the averages and handicaps that they were bowled with.
    pub keep_handicaps: bool,
    /// The league's newest entry as the caller saw it. If the league has a later entry, the request fails with
    /// a conflict.
    pub expected_entry: Option<EntryNumber>,
    /// What the request's actor may record.
    pub scope: Scope,
}

impl Request {
    pub fn new(target: Target, actor: impl Into<String>) -> Self {
        let id = Uuid::now_v7();
        let actor = actor.into();
        Self {
            target,
            id,
            actor,
            reason: None,
            dry_run: false,
            confirmed: false,
            keep_handicaps: false,
            expected_entry: None,
            scope: Scope::Everything,
        }
    }

    pub(super) fn tidied(self) -> Result<Self, Refusal> {
        let reason =
            self.reason.as_deref().map(names::tidy_text).transpose()?.filter(|reason| !reason.is_empty());
        Ok(Self { actor: names::tidy(&self.actor)?, reason, ..self })
    }
}

impl Target {
    pub(super) async fn find(&self, tx: &mut Tx) -> Result<Head> {
        match &self.league {
            Some(name) => found(name, tx.league(name).await?, tx).await,
            None => only_league(tx).await,
        }
    }

    pub(super) async fn lock(&self, tx: &mut Tx) -> Result<Head> {
        let name = match &self.league {
            Some(name) => name.clone(),
            None => only_league(tx).await?.id.to_string(),
        };
        found(&name, tx.lock_league(&name).await?, tx).await
    }

    /// Returns the named league, or else all leagues.
    pub(super) async fn every(&self, tx: &mut Tx) -> Result<Vec<Head>> {
        Ok(if self.league.is_some() { vec![self.find(tx).await?] } else { tx.leagues().await? })
    }
}

impl App {
    /// Completes a league's name from its beginning, if exactly one league's name starts that way and no league
    /// has the exact name. Use this only for reads, because a write that was meant for a missing league must
    /// not land in another.
    pub async fn completed(&self, target: Target) -> Result<Target> {
        let Some(name) = target.league.as_deref().filter(|name| !name.trim().is_empty()) else {
            return Ok(target);
        };
        let mut leagues = self.leagues().await?;
        let start = names::key(name);
        leagues.retain(|head| names::key(&head.name).starts_with(&start));
        match leagues.as_slice() {
            [only] => Ok(Target { league: Some(only.id.to_string()), ..target }),
            [_, _, ..] if leagues.iter().all(|head| names::key(&head.name) != start) => {
                refuse!(UnknownLeague, "several leagues start with \"{name}\"", one_of(&leagues))
            }
            _ => Ok(target),
        }
    }
}

fn one_of(leagues: &[Head]) -> Fix {
    let some: Vec<_> = leagues.iter().take(8).map(|head| format!("\"{}\"", head.name)).collect();
    Input::League.give(format!("one of them, such as {}", some.join(", ")))
}

async fn found(name: &str, head: Option<Head>, tx: &mut Tx) -> Result<Head> {
    if let Some(head) = head {
        return Ok(head);
    }
    let leagues = tx.leagues().await?;
    let hint = names::hint(name, leagues.iter().map(|head| head.name.as_str()));
    refuse!(UnknownLeague, "there is no league named \"{name}\"{hint}")
}

async fn only_league(tx: &mut Tx) -> Result<Head> {
    match <[Head; 1]>::try_from(settings::leagues_in_use(tx).await?) {
        Ok([only]) => Ok(only),
        Err(none) if none.is_empty() => {
            refuse!(UnknownLeague, "there is no league yet", Action::LeagueStart)
        }
        Err(several) => {
            refuse!(AmbiguousName, format!("there are {} leagues", several.len()), one_of(&several))
        }
    }
}
