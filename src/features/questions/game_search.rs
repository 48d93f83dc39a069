//! Searches every game, across seasons and leagues. Memory holds two seasons at a time, plus the rows or sums
//! collected so far.

use async_trait::async_trait;

use super::{
    career_tables::left_out,
    identity::{Directory, Identity, Joining},
    leagues,
    read_ahead::{self, SeasonRead},
    reports::{GameList, GameRows},
};
use crate::{
    app::{App, Error, Query, ReadContext, Result, reading::EachPart},
    features::questions::identity,
    league::{BowlerId, Input, refuse},
    reports::Document,
};

#[async_trait]
impl Query for GameList {
    fn spans_leagues(&self) -> bool {
        self.all_leagues
    }

    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        games(app, read_context, self, None).await
    }

    async fn answer_in_parts(&self, app: &App, read_context: &ReadContext, each: EachPart<'_>) -> Result<()> {
        let last = games(app, read_context, self, Some(&mut *each)).await?;
        each(last)
    }
}

/// Returns the games that `list` asks for. If `each` is given, it receives the rows night by night, and
/// the returned document has only the rows that remain.
async fn games(
    app: &App,
    read_context: &ReadContext,
    list: &GameList,
    mut each: Option<EachPart<'_>>,
) -> Result<Document> {
    list.check()?;
    let (directories, unreadable) = leagues::directories(app, read_context, list.all_leagues).await?;
    let follow = |name| identity::follow(name, &directories, Joining::ByNumberOrName);
    let bowler = list.bowler.as_deref().map(follow).transpose().map_err(|it| it.about(Input::Bowler))?;
    let season = read_context.target.season.as_deref();
    if let Some(name) =
        season.filter(|&name| directories.iter().all(|it| it.league.season_named(name).is_none()))
    {
        refuse!(
            UnknownSeason,
            "there is no season \"{name}\"",
            Input::Season.omit().purpose("to see them all")
        );
    }
    let everyone = identity::everyone(&directories);
    let mut rows = GameRows::new(list, read_context.only_rows.clone(), directories.len() == 1);
    let mut caveats = left_out(&unreadable);
    let searched = searched_leagues(&directories, bowler.as_ref());
    let ids = searched.iter().map(|(directory, _)| directory.id).collect();
    let (reader, seasons) = read_ahead::seasons_of(app, read_context, ids);
    let search = async {
        // The receiver moves in here, so that the reader stops as soon as the search does.
        let mut seasons = seasons;
        let mut current_league = None;
        let mut last_read = None;
        while let Some((index, read)) = seasons.recv().await {
            let (Directory { id, league, .. }, only) = searched[index];
            if current_league != Some(index) {
                if rows.stop_if_page_is_full() {
                    break;
                }
                current_league = Some(index);
                last_read = None;
            }
            let SeasonRead { totals, set_ups } = match read {
                Err(Error::System(fault)) if directories.len() > 1 && fault.is_damage() => {
                    caveats.extend(damage_caveats(&league.name, last_read.take()));
                    continue;
                }
                read => read?,
            };
            let figures = totals.figures();
            let person = |bowler| everyone.get(&(*id, bowler)).copied();
            let whose = rows.begin_season(figures, &set_ups, only);
            for night in figures.nights.values() {
                rows.add_night(figures, night, whose, person);
                match &mut each {
                    Some(each) => rows.take_part().map_or(Ok(()), each)?,
                    None => rows.check_rows_fit()?,
                }
            }
            rows.check_sums_fit()?;
            last_read = Some(figures.season_name().to_owned());
        }
        Ok::<_, Error>(())
    };
    let ((), outcome) = tokio::join!(reader, search);
    outcome?;
    let region = app.region(&read_context.target).await;
    Ok(list.document(rows, bowler.as_ref().map(|bowler| bowler.name.as_str()), region)?.noting(caveats))
}

/// Returns the leagues to search. If a bowler was asked for, those are the leagues that have them, each with their
/// id there.
fn searched_leagues<'d>(
    directories: &'d [Directory],
    bowler: Option<&Identity<'_>>,
) -> Vec<(&'d Directory, Option<BowlerId>)> {
    let mut searched = Vec::new();
    for directory in directories {
        let record = bowler.and_then(|bowler| bowler.records.iter().find(|(own, _)| own.id == directory.id));
        if bowler.is_none() || record.is_some() {
            searched.push((directory, record.map(|(_, person)| person.id)));
        }
    }
    searched
}

fn damage_caveats(league: &str, last_season_read: Option<String>) -> Vec<String> {
    match last_season_read {
        Some(season) => vec![format!("{league} is damaged, and is left out after {season}")],
        None => left_out(&[league.to_owned()]),
    }
}
