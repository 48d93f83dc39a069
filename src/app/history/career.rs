//! A career: finding one person in each league, and loading only what is theirs.

use std::collections::BTreeSet;

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::Deserialize;
use uuid::Uuid;

use super::identity::{self, Directory};
use crate::{
    app::{App, Audience, Error, Moment, Query, Reading, Result, Target, Viewpoint},
    league::{Code, Game, Input, Person, Position, State, Stream, Undone, Week, names, refuse},
    projections::{Career, LeagueRecord},
    reports::{CareerPart, Document},
    store::GamesOf,
};

/// A bowler's averages across seasons and leagues
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct BowlerCareer {
    /// A name, or a member number
    pub bowler: String,
    /// Only one table, which is then what CSV and JSON give
    #[arg(long)]
    pub show: Option<CareerPart>,
    /// Only games bowled on or after this date
    #[arg(long, value_name = "DATE")]
    pub from: Option<NaiveDate>,
    /// Only games bowled by this date, which gives the average on it
    #[arg(long, visible_alias = "on", value_name = "DATE")]
    pub to: Option<NaiveDate>,
    /// Only the last N games
    #[arg(long, value_name = "N")]
    pub last: Option<u32>,
    /// Find the bowler in --league, and then follow them into the other leagues
    #[arg(long)]
    #[serde(default)]
    pub all_leagues: bool,
    /// The only leagues that the reader may see, where that is not all of them.
    #[arg(skip)]
    #[serde(skip)]
    pub leagues: Option<Vec<Uuid>>,
}

#[async_trait]
impl Query for BowlerCareer {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let limits = [
            self.last.map(|count| format!("the last {count}")),
            self.from.map(|date| format!("from {date}")),
            self.to.map(|date| format!("through {date}")),
        ];
        let limits = limits.into_iter().flatten().reduce(|a, b| format!("{a} {b}"));
        let mut document = app.career(viewpoint, self).await?.document(self.show);
        document.subtitles.extend(limits.map(|limits| format!("Games: {limits}")));
        Ok(document)
    }
}

impl App {
    /// Across all leagues and seasons, unless the viewpoint names one.
    pub async fn career(&self, viewpoint: &Viewpoint, query: &BowlerCareer) -> Result<Career> {
        if let Some((from, to)) = query.from.zip(query.to).filter(|(from, to)| from > to) {
            refuse!(InvalidValue, "{from} is after {to}", Input::From.give("the earlier date"));
        }
        let (directories, mut unreadable) = self.directories(viewpoint, query).await?;
        let (name, people) =
            identity::follow(&query.bowler, &directories, viewpoint.audience).map_err(|mut refusal| {
                unreadable.iter().for_each(|league| {
                    refusal.problem += &format!(" ({league} is damaged, and was not searched)")
                });
                refusal
            })?;
        let mut records = Vec::new();
        for (league, person) in people {
            let reading = self.reading(&in_league(league, viewpoint)).await?;
            let league = reading.head.name.clone();
            match record(reading, person.clone()).await {
                Err(Error::Fault(fault)) if directories.len() > 1 && fault.is_damage() => {
                    unreadable.push(league)
                }
                record => records.push(record?),
            }
        }
        let mut career = Career { unreadable, ..Career::of(name, &records) };
        if let Some(season) = &viewpoint.target.season {
            if !records.iter().any(|record| record.state.league.season_named(season).is_some()) {
                refuse!(
                    UnknownSeason,
                    "no league of {name}'s has a season \"{season}\"",
                    Input::Season.omit().purpose("to see them all")
                );
            }
            career.seasons.retain(|own| names::key(&own.name) == names::key(season));
        }
        if query.from.or(query.to).is_some() {
            career.keep_between(&(query.from.unwrap_or(NaiveDate::MIN)..=query.to.unwrap_or(NaiveDate::MAX)));
        }
        query.last.iter().for_each(|&count| career.keep_last(count as usize));
        Ok(career)
    }

    /// The people of each league that is asked about, as they were at that moment, and the damaged leagues.
    async fn directories(
        &self,
        viewpoint: &Viewpoint,
        query: &BowlerCareer,
    ) -> Result<(Vec<Directory>, Vec<String>)> {
        let named = match viewpoint.target.league {
            Some(_) => Some(self.league(&viewpoint.target).await?),
            None => None,
        };
        let home = named.as_ref().map(|head| head.id);
        let mut leagues = match named {
            Some(head) if !query.all_leagues => vec![head],
            _ => self.leagues().await?,
        };
        leagues.retain(|head| query.leagues.as_ref().is_none_or(|allowed| allowed.contains(&head.id)));
        if leagues.len() > 1 && matches!(viewpoint.as_of, Some(Moment::Entry(_))) {
            refuse!(
                InvalidValue,
                "each league numbers its own entries",
                Input::AsOf.give("a time"),
                Input::League
            );
        }
        let (mut directories, mut unreadable) = (Vec::new(), Vec::new());
        for head in &leagues {
            match self.reading(&in_league(head.id, viewpoint)).await {
                Ok(Reading { league, .. }) => {
                    directories.push(Directory {
                        id: head.id,
                        league,
                        is_searched: home.is_none_or(|home| home == head.id),
                    });
                }
                // It was founded later.
                Err(Error::Refused(refusals))
                    if leagues.len() > 1 && refusals[0].code == Code::UnknownEntry => {}
                Err(Error::Fault(fault)) if leagues.len() > 1 && fault.is_damage() => {
                    unreadable.push(head.name.clone())
                }
                Err(error) => return Err(error),
            }
        }
        Ok((directories, unreadable))
    }
}

/// Member numbers join a career for the public too, who never see them.
fn in_league(league: Uuid, viewpoint: &Viewpoint) -> Viewpoint {
    let target = Target { league: Some(league.to_string()), season: None };
    Viewpoint { target, as_of: viewpoint.as_of, audience: Audience::Secretary }
}

async fn record(reading: Reading, person: Person) -> Result<LeagueRecord> {
    let mut views = Views::as_they_were(reading).await?;
    let mut state = State { league: views.reading.league.clone(), ..State::default() };
    let mut seasons: BTreeSet<_> = views.since.seasons.keys().copied().collect();
    for id in person.ids() {
        state.games.extend(views.games(GamesOf::Bowler(id), |game| game.placement.bowler == Some(id)).await?);
        seasons.extend(views.reading.tx.seasons_naming(views.reading.head.key, id).await?);
    }
    seasons.extend(state.games.all().map(|game| game.season));
    let mut begun_here = BTreeSet::new();
    for title in state.league.seasons.iter().filter(|title| seasons.contains(&title.id)) {
        let season = match views.changed.contains(&Stream::Season(title.id)) {
            true => views.since.season(title.id).clone(),
            false => views.reading.tx.season_view(views.reading.head.key, title.id).await?,
        };
        if !title.history && season.member(&person).carried.tally.games > 0 {
            let is_in_it = |game: &Game| (game.season, game.placement.week) == (title.id, Week::FIRST);
            let first_week = views.games(GamesOf::Week(title.id, Week::FIRST), is_in_it).await?;
            begun_here.extend(first_week.iter().find(|game| !game.voided).map(|game| game.season));
        }
        state.seasons.insert(title.id, season);
    }
    Ok(LeagueRecord { person, state, begun_here })
}

/// The views at the reading's moment: today's, but for the streams that have changed since.
struct Views {
    reading: Reading,
    changed: BTreeSet<Stream>,
    /// Those streams, as they were.
    since: State,
}

impl Views {
    async fn as_they_were(mut reading: Reading) -> Result<Self> {
        let Reading { tx, head, .. } = &mut reading;
        let mut changed = tx.streams_changed(head, Position(i64::MAX)).await?;
        changed.remove(&Stream::League);
        let (mut since, undone) = (State::default(), Undone::by(&tx.undos(head).await?));
        tx.recall(head, &undone, changed.clone(), &mut since).await?;
        Ok(Self { reading, changed, since })
    }

    async fn games(&mut self, which: GamesOf, is_one: impl Fn(&Game) -> bool) -> Result<Vec<Game>> {
        let Reading { tx, head, .. } = &mut self.reading;
        let mut games = tx.game_views(head.key, which).await?;
        games.retain(|game| {
            game.id.0 <= head.position.0 && !self.changed.contains(&Stream::Game(game.season, game.id))
        });
        games.extend(self.since.games.all().filter(|game| is_one(game)).cloned());
        Ok(games)
    }
}
