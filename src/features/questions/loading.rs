//! Loads the data for questions that cover more than one season.

use std::collections::HashSet;

use async_trait::async_trait;

use super::{
    career::{self, BowlerCareer},
    career_tables::{left_out, not_of},
    identity::{Directory, Joining},
    leagues::{self, unless_damaged},
    reports::{AllSeasons, LeagueReport, Records, VerificationLetter, Versus, Yearbook},
};
use crate::{
    app::{App, Audience, Query, ReadContext, Result},
    league::{BowlingYear, League, ListedSeason},
    projections::YearbookSeason,
    reports::Document,
};

#[async_trait]
impl Query for Records {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        over_all_seasons(app, read_context, self).await
    }
}

#[async_trait]
impl Query for Versus {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        over_all_seasons(app, read_context, self).await
    }
}

#[async_trait]
impl Query for VerificationLetter {
    fn spans_leagues(&self) -> bool {
        self.all_leagues
    }

    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        let bowler = self.bowler.clone();
        let all_leagues = self.all_leagues;
        let query = BowlerCareer {
            bowler,
            to: self.on,
            all_leagues,
            scoring: self.scoring,
            ..BowlerCareer::default()
        };
        let mut found = career::follow_career(app, read_context, &query, Joining::ByNumber).await?;
        // The secretary signs for games that were bowled, and one that is dated after today can't have been.
        for season in &mut found.career.seasons {
            season.games.retain(|game| game.date.is_none_or(|date| date <= found.known_on));
        }
        let member_id = if read_context.audience == Audience::Secretary { found.member_id } else { None };
        let region = app.region(&read_context.target).await;
        Ok(self.letter(
            &found.career,
            member_id.as_deref(),
            &found.proofs,
            found.known_on,
            found.unproven,
            region,
        ))
    }
}

#[async_trait]
impl Query for Yearbook {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        let (directories, mut unreadable) = leagues::directories(app, read_context, false).await?;
        let day = match directories.first() {
            Some(first) => read_context.day_in(&first.league),
            None => read_context.day_in(&League::default()),
        };
        let year = self.year.unwrap_or(BowlingYear::of(day));
        let may_be_of_it =
            |listed: &ListedSeason| BowlingYear::named(&listed.name).is_none_or(|it| it == year);
        let mut yearbook_seasons = Vec::new();
        for (index, directory) in directories.iter().enumerate() {
            let read = self::yearbook_seasons(app, read_context, directory, index, may_be_of_it).await;
            yearbook_seasons.extend(
                unless_damaged(read, directory, &directories, &mut unreadable)?.into_iter().flatten(),
            );
        }
        for index in leagues_of_those_who_carried(&yearbook_seasons, &directories) {
            let directory = &directories[index];
            let read =
                self::yearbook_seasons(app, read_context, directory, index, |listed| !may_be_of_it(listed))
                    .await;
            yearbook_seasons.extend(
                unless_damaged(read, directory, &directories, &mut unreadable)?.into_iter().flatten(),
            );
        }
        let leagues: Vec<_> = directories.into_iter().map(|directory| directory.league).collect();
        let document =
            self.document(year, &leagues, &yearbook_seasons, read_context.audience == Audience::Secretary);
        Ok(document.noting(left_out(&unreadable)))
    }
}

/// Returns the indexes of the leagues of bowlers who carried pins in. Only those bowlers' other years can show
/// whether the carried pins are a repeat.
fn leagues_of_those_who_carried(
    yearbook_seasons: &[YearbookSeason],
    directories: &[Directory],
) -> Vec<usize> {
    let carried = || yearbook_seasons.iter().filter(|yearbook_season| yearbook_season.may_repeat());
    let number = |yearbook_season: &YearbookSeason| {
        let people = &directories[yearbook_season.league()].league.people;
        people.member_id(people.get(yearbook_season.bowler)?).map(str::to_ascii_lowercase)
    };
    let (own, numbers): (HashSet<_>, HashSet<_>) =
        (carried().map(YearbookSeason::league).collect(), carried().filter_map(number).collect());
    let has_one = |&index: &usize| {
        let people = &directories[index].league.people;
        let mut theirs = people.iter().filter_map(|person| people.member_id(person));
        own.contains(&index) || theirs.any(|number| numbers.contains(&number.to_ascii_lowercase()))
    };
    (0..directories.len()).filter(has_one).collect()
}

/// Runs a report over the league's seasons, all read as of one moment. Memory holds the season that was
/// asked about, and one other at a time.
async fn over_all_seasons(
    app: &App,
    read_context: &ReadContext,
    report: &(impl LeagueReport + Sync),
) -> Result<Document> {
    let mut reading = app.reading(read_context).await?;
    let chosen = reading.snapshot(reading.season_of(read_context)?).await?;
    let scoring = chosen.season().scoring();
    let (seasons, set_ups) = reading.seasons_oldest_first(|_| true).await?;
    let others = not_of(scoring, set_ups.iter().map(|season| season.scoring()));
    let (seasons, set_ups): (Vec<_>, Vec<_>) =
        seasons.into_iter().zip(set_ups).filter(|(_, season)| season.scoring() == scoring).unzip();
    let all = AllSeasons { chosen: chosen.figures(), set_ups: &set_ups };
    let mut gathered = report.begin(&all)?;
    for listed in seasons {
        let season =
            if listed.id == chosen.season_id { chosen.clone() } else { reading.snapshot(listed.id).await? };
        report.add(&mut gathered, season.figures(), &all);
    }
    Ok(report.document(gathered, &all).noting(others))
}

async fn yearbook_seasons(
    app: &App,
    read_context: &ReadContext,
    directory: &Directory,
    index: usize,
    is_wanted: impl Fn(&ListedSeason) -> bool,
) -> Result<Vec<YearbookSeason>> {
    if !directory.league.seasons.iter().any(&is_wanted) {
        return Ok(Vec::new());
    }
    let mut reading = leagues::reading_one_of(app, directory.id, read_context).await?;
    let ids: Vec<_> = reading.league.seasons.iter().filter(|it| is_wanted(it)).map(|it| it.id).collect();
    let mut yearbook_seasons = Vec::new();
    for id in ids {
        yearbook_seasons.extend(YearbookSeason::all_in(&reading.season(id).await?, id, index));
    }
    Ok(yearbook_seasons)
}
