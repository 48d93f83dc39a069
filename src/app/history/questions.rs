//! What has to be loaded for the questions that reach beyond one season.

use std::collections::HashSet;

use async_trait::async_trait;
use chrono::Local;

use super::{
    BowlerCareer,
    identity::{self, Directory},
    leagues::{in_league, unless_damaged},
};
use crate::{
    app::{App, Audience, Moment, Query, Result, Viewpoint},
    league::{BowlingYear, Input, ListedSeason, SeasonId, State, names, refuse},
    projections::{Figures, Stint},
    reports::{
        Document, GameList, GameRows, LeagueReport, Records, VerificationLetter, Versus, Yearbook, left_out,
        not_of,
    },
};

#[async_trait]
impl Query for Records {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        app.over_all_seasons(viewpoint, self).await
    }
}

#[async_trait]
impl Query for Versus {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        app.over_all_seasons(viewpoint, self).await
    }
}

#[async_trait]
impl Query for GameList {
    fn spans_leagues(&self) -> bool {
        self.all_leagues
    }

    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        self.check()?;
        let (directories, mut unreadable) = app.directories(viewpoint, self.all_leagues).await?;
        let follow = |name| identity::follow(name, &directories, viewpoint.audience);
        let bowler = self.bowler.as_deref().map(follow).transpose().map_err(|it| it.about(Input::Bowler))?;
        let season = viewpoint.target.season.as_deref();
        if let Some(name) =
            season.filter(|&name| directories.iter().all(|it| it.league.season_named(name).is_none()))
        {
            refuse!(
                UnknownSeason,
                "there is no season \"{name}\"",
                Input::Season.omit().purpose("to see them all")
            );
        }
        let is_wanted =
            |listed: &ListedSeason| season.is_none_or(|name| names::key(name) == names::key(&listed.name));
        let (everyone, mut rows) = (identity::everyone(&directories), GameRows::new(self));
        for directory in &directories {
            let own = bowler
                .as_ref()
                .map(|(_, records)| records.iter().find(|(league, _)| league.id == directory.id));
            if own.is_some_and(|own| own.is_none()) {
                continue;
            }
            let read = app.seasons(&in_league(directory.id, viewpoint), is_wanted).await;
            let states = unless_damaged(read, directory, &directories, &mut unreadable)?.unwrap_or_default();
            let seasons = oldest_first(&states);
            for figures in &seasons {
                let person = |bowler| everyone.get(&(directory.id, bowler)).copied();
                let only = own.flatten().map(|(_, person)| person.id);
                rows.add((figures, &seasons), only, person, directories.len() == 1);
            }
        }
        rows.keep_one_system();
        Ok(self
            .document(rows, bowler.map(|(name, records)| identity::printed(name, &records)).as_deref())?
            .noting(left_out(&unreadable)))
    }
}

#[async_trait]
impl Query for VerificationLetter {
    fn spans_leagues(&self) -> bool {
        self.all_leagues
    }

    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let (bowler, all_leagues) = (self.bowler.clone(), self.all_leagues);
        let query = BowlerCareer {
            bowler,
            to: self.on,
            all_leagues,
            scoring: self.scoring,
            ..BowlerCareer::default()
        };
        let found = app.follow_career(viewpoint, &query).await?;
        let member_id = found.member_id.filter(|_| viewpoint.audience == Audience::Secretary);
        let known_on = match viewpoint.as_of {
            Some(Moment::Entry(_)) => {
                app.reading(viewpoint).await?.head.recorded_at.with_timezone(&Local).date_naive()
            }
            _ => viewpoint.day(),
        };
        Ok(self.letter(&found.career, member_id.as_deref(), &found.proofs, known_on))
    }
}

#[async_trait]
impl Query for Yearbook {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let year = self.year.unwrap_or(BowlingYear::of(viewpoint.day()));
        let (directories, mut unreadable) = app.directories(viewpoint, false).await?;
        let may_be_of_it =
            |listed: &ListedSeason| BowlingYear::named(&listed.name).is_none_or(|it| it == year);
        let mut stints = Vec::new();
        for (index, directory) in directories.iter().enumerate() {
            let read = app.stints(viewpoint, directory, index, may_be_of_it).await;
            stints.extend(
                unless_damaged(read, directory, &directories, &mut unreadable)?.into_iter().flatten(),
            );
        }
        for index in leagues_of_those_who_carried(&stints, &directories) {
            let directory = &directories[index];
            let read = app.stints(viewpoint, directory, index, |listed| !may_be_of_it(listed)).await;
            stints.extend(
                unless_damaged(read, directory, &directories, &mut unreadable)?.into_iter().flatten(),
            );
        }
        let leagues: Vec<_> = directories.into_iter().map(|directory| directory.league).collect();
        let document = self.document(year, &leagues, &stints, viewpoint.audience == Audience::Secretary);
        Ok(document.noting(left_out(&unreadable)))
    }
}

/// Only their other years can tell whether carried pins are a repeat.
fn leagues_of_those_who_carried(stints: &[Stint], directories: &[Directory]) -> Vec<usize> {
    let carried = || stints.iter().filter(|stint| stint.may_repeat());
    let number = |stint: &Stint| {
        let people = &directories[stint.league()].league.people;
        people.member_id(people.get(stint.bowler)?).map(str::to_ascii_lowercase)
    };
    let (own, numbers): (HashSet<_>, HashSet<_>) =
        (carried().map(Stint::league).collect(), carried().filter_map(number).collect());
    let has_one = |&index: &usize| {
        let people = &directories[index].league.people;
        let mut theirs = people.iter().filter_map(|person| people.member_id(person));
        own.contains(&index) || theirs.any(|number| numbers.contains(&number.to_ascii_lowercase()))
    };
    (0..directories.len()).filter(has_one).collect()
}

fn oldest_first(states: &[(SeasonId, State)]) -> Vec<Figures<'_>> {
    let mut seasons: Vec<_> = states.iter().map(|(id, state)| Figures::of(state, *id)).collect();
    seasons.sort_by_cached_key(Figures::age);
    seasons
}

impl App {
    async fn over_all_seasons(
        &self,
        viewpoint: &Viewpoint,
        report: &(impl LeagueReport + Sync),
    ) -> Result<Document> {
        let states = self.seasons(viewpoint, |_| true).await?;
        let Some((_, first)) = states.first() else {
            return Ok(report.document(&[], self.snapshot(viewpoint).await?.figures())?);
        };
        let chosen = first.league.find_season(viewpoint.target.season.as_deref())?.id;
        let scoring = states
            .iter()
            .find(|(id, _)| *id == chosen)
            .map_or(first, |(_, state)| state)
            .season(chosen)
            .scoring();
        let (seasons, others): (Vec<_>, _) =
            oldest_first(&states).into_iter().partition(|it| it.season.scoring() == scoring);
        let chosen = seasons.iter().find(|season| season.season_id == chosen).unwrap_or(&seasons[0]);
        let others = not_of(scoring, others.iter().map(|it| it.season.scoring()));
        Ok(report.document(&seasons, chosen)?.noting(others))
    }

    /// All from one moment.
    async fn seasons(
        &self,
        viewpoint: &Viewpoint,
        is_wanted: impl Fn(&ListedSeason) -> bool,
    ) -> Result<Vec<(SeasonId, State)>> {
        let mut reading = self.reading(viewpoint).await?;
        let ids: Vec<_> = reading.league.seasons.iter().filter(|it| is_wanted(it)).map(|it| it.id).collect();
        let mut states = Vec::new();
        for id in ids {
            states.push((id, reading.season(id).await?));
        }
        Ok(states)
    }

    async fn stints(
        &self,
        viewpoint: &Viewpoint,
        directory: &Directory,
        index: usize,
        is_wanted: impl Fn(&ListedSeason) -> bool,
    ) -> Result<Vec<Stint>> {
        if !directory.league.seasons.iter().any(&is_wanted) {
            return Ok(Vec::new());
        }
        let states = self.seasons(&in_league(directory.id, viewpoint), is_wanted).await?;
        Ok(states.iter().flat_map(|(id, state)| Stint::all_in(state, *id, index)).collect())
    }
}
