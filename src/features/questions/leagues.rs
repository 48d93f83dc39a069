//! Loads the leagues that a question covers.

use uuid::Uuid;

use super::identity::Directory;
use crate::{
    app::{App, Error, Moment, ReadContext, Reading, Result, Target},
    league::{Code, Input, refuse},
};

/// Returns the people of each league that the question covers, as of the requested moment, and the names of
/// the damaged leagues. The question covers every league that the reader may see, unless `read_context`
/// names one and `all_leagues` is false.
pub async fn directories(
    app: &App,
    read_context: &ReadContext,
    all_leagues: bool,
) -> Result<(Vec<Directory>, Vec<String>)> {
    let named = match read_context.target.league {
        Some(_) => Some(app.league(&read_context.target).await?),
        None => None,
    };
    let home = named.as_ref().map(|head| head.id);
    let mut leagues = match named {
        Some(head) if !all_leagues => vec![head],
        _ => app.leagues().await?,
    };
    leagues.retain(|head| read_context.within.as_ref().is_none_or(|allowed| allowed.contains_key(&head.id)));
    if leagues.len() > 1 && matches!(read_context.as_of, Some(Moment::Entry(_))) {
        refuse!(
            InvalidValue,
            "each league numbers its own entries",
            Input::AsOf.give("a time"),
            Input::League
        );
    }
    let mut directories = Vec::new();
    let mut unreadable = Vec::new();
    for head in &leagues {
        match reading_one_of(app, head.id, read_context).await {
            Ok(Reading { league, .. }) => {
                let is_searched = home.is_none_or(|home| home == head.id);
                let audience = read_context.audience_in(head.id);
                directories.push(Directory { id: head.id, league, is_searched, audience });
            }
            // The league was founded after the requested moment.
            Err(Error::Refused(refusals)) if leagues.len() > 1 && refusals[0].code == Code::UnknownEntry => {}
            Err(Error::System(fault)) if leagues.len() > 1 && fault.is_damage() => {
                unreadable.push(head.name.clone())
            }
            Err(error) => return Err(error),
        }
    }
    Ok((directories, unreadable))
}

/// Opens one of the leagues that a question covers. It loads private details even for the public, because
/// member numbers join a career across leagues. The public never sees the numbers.
pub async fn reading_one_of(app: &App, league: Uuid, read_context: &ReadContext) -> Result<Reading> {
    let target = Target { league: Some(league.to_string()), season: None };
    let audience = read_context.audience_in(league);
    let as_of = read_context.as_of;
    app.reading_with_private_details(&ReadContext { audience, as_of, ..target.into() }).await
}

/// Returns the result of reading a league. If the league is damaged and is one of several, adds its name to
/// `unreadable` and returns `None`.
pub fn unless_damaged<T>(
    read: Result<T>,
    league: &Directory,
    among: &[Directory],
    unreadable: &mut Vec<String>,
) -> Result<Option<T>> {
    match read {
        Err(Error::System(fault)) if among.len() > 1 && fault.is_damage() => {
            unreadable.push(league.league.name.clone());
            Ok(None)
        }
        read => read.map(Some),
    }
}
