//! What has to be loaded for the questions that reach beyond one season.

use std::collections::HashSet;

use async_trait::async_trait;

use super::{career::BowlerCareer, identity::{Directory, Joining}, leagues::unless_damaged, reports::{AllSeasons, LeagueReport, Records, VerificationLetter, Versus, Yearbook}, career_tables::{left_out, not_of}};
use crate::{app::{App, Audience, Query, Result, Viewpoint}, league::{BowlingYear, League, ListedSeason}, projections::Stint, reports::Document};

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
        let found = app.follow_career(viewpoint, &query, Joining::ByNumber).await?;
        let member_id = found.member_id.filter(|_| viewpoint.audience == Audience::Secretary);
        Ok(self.letter(&found.career, member_id.as_deref(), &found.proofs, found.known_on, found.unproven))
    }
}

#[async_trait]
impl Query for Yearbook {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let (directories, mut unreadable) = app.directories(viewpoint, false).await?;
        let day = match directories.first() {
            Some(first) => viewpoint.day_in(&first.league),
            None => viewpoint.day_in(&League::default()),
        };
        let year = self.year.unwrap_or(BowlingYear::of(day));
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

impl App {
    /// All from one moment. It holds the season that was asked about, and one other at a time.
    async fn over_all_seasons(
        &self,
        viewpoint: &Viewpoint,
        report: &(impl LeagueReport + Sync),
    ) -> Result<Document> {
        let mut reading = self.reading(viewpoint).await?;
        let chosen = reading.snapshot(reading.season_of(viewpoint)?).await?;
        let scoring = chosen.season().scoring();
        let (seasons, set_ups) = reading.seasons_oldest_first(|_| true).await?;
        let others = not_of(scoring, set_ups.iter().map(|season| season.scoring()));
        let (seasons, set_ups): (Vec<_>, Vec<_>) =
            seasons.into_iter().zip(set_ups).filter(|(_, season)| season.scoring() == scoring).unzip();
        let all = AllSeasons { chosen: chosen.figures(), set_ups: &set_ups };
        let mut gathered = report.begin(&all)?;
        for listed in seasons {
            let season = if listed.id == chosen.season_id {
                chosen.clone()
            } else {
                reading.snapshot(listed.id).await?
            };
            report.add(&mut gathered, season.figures(), &all);
        }
        Ok(report.document(gathered, &all).noting(others))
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
        let mut reading = self.reading_one_of(directory.id, viewpoint).await?;
        let ids: Vec<_> = reading.league.seasons.iter().filter(|it| is_wanted(it)).map(|it| it.id).collect();
        let mut stints = Vec::new();
        for id in ids {
            stints.extend(Stint::all_in(&reading.season(id).await?, id, index));
        }
        Ok(stints)
    }
}
