//! Reads a league from its views. For a past moment, whatever has changed since is read from the log instead.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use async_trait::async_trait;
use chrono::NaiveDate;
use futures_util::future::BoxFuture;
use uuid::Uuid;

use super::{
    App, Error, Moment, Result, Snapshot, SystemError, Target,
    clock::{day_at, today},
    rebuild,
};
use crate::{
    league::{
        Action, Children, Game, Input, League, Readers, Region, SeasonId, State, StepWording, Stream, refusal,
    },
    reports::{Document, SeasonReport, local_time},
    store::{GamesOf, Head, Tx, entry_by_time, past, settings},
};

/// Says which league and season to read, as of when, and for whom.
#[derive(Debug, Clone, Default)]
pub struct ReadContext {
    pub target: Target,
    pub as_of: Option<Moment>,
    pub audience: Audience,
    /// The leagues that a question may cover, each with the reader's audience there. `None` allows all leagues.
    pub within: Option<BTreeMap<Uuid, Audience>>,
    /// The only rows of the answer that will be shown. A question with a long answer then omits the other rows.
    pub only_rows: Option<Range<usize>>,
    /// How the interface that asks words a fix, for a report that gives advice.
    pub step_wording: Option<StepWording>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Audience {
    #[default]
    Secretary,
    /// Sees what a scorer sees, and also the money.
    Treasurer,
    /// Never sees member numbers, contact details, reasons or money.
    Scorer,
    /// Sees what a scorer sees, but a child's name is shortened to the first name and an initial.
    Public,
}

impl Audience {
    pub fn sees_money(self) -> bool {
        matches!(self, Self::Secretary | Self::Treasurer)
    }

    pub fn is_among(self, readers: Readers) -> bool {
        match readers {
            Readers::Everyone => true,
            Readers::OfMoney => self.sees_money(),
        }
    }
}

impl ReadContext {
    /// Returns the reader's audience in a league. One league's secretary is only a member of the public in
    /// another.
    pub fn audience_in(&self, league: Uuid) -> Audience {
        match &self.within {
            Some(leagues) => leagues.get(&league).copied().unwrap_or(Audience::Public),
            None => self.audience,
        }
    }
}

impl From<Target> for ReadContext {
    fn from(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

/// A use case that reads.
#[async_trait]
pub trait Query: Send + Sync {
    /// Returns whether the query also reads leagues other than the one that is named.
    fn spans_leagues(&self) -> bool {
        false
    }

    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document>;

    /// Passes the answer's data to `each`, for CSV or JSON. A long answer comes in several parts, so that it is
    /// never all in memory. There is at least one part, and the last part has the title and the caveats.
    async fn answer_in_parts(&self, app: &App, read_context: &ReadContext, each: EachPart<'_>) -> Result<()> {
        each(self.answer(app, read_context).await?)
    }
}

pub type EachPart<'a> = &'a mut (dyn FnMut(Document) -> Result<()> + Send);

#[async_trait]
impl<R: SeasonReport + Send + Sync> Query for R {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        // A server's requests share one calculation of the season. A single command has nobody to share it with.
        if self.needs_only_totals() && app.asked_at.is_none() && read_context.as_of.is_none() {
            let mut reading = app.reading(read_context).await?;
            let season = reading.season_of(read_context)?;
            return Ok(self.document(reading.totals(season).await?.figures())?);
        }
        Ok(self.document(app.snapshot(read_context).await?.figures())?)
    }
}

/// One league at one moment.
pub struct Reading {
    pub tx: Tx,
    /// The end of the log at that moment.
    pub head: Head,
    /// The current end of the log.
    pub newest: Head,
    pub league: League,
    /// The children whose names are shortened in everything that this reading returns. It is empty for the
    /// league's officials.
    pub children: Arc<Children>,
}

impl App {
    pub async fn ask(&self, read_context: &ReadContext, query: &dyn Query) -> Result<Document> {
        let mut document = query.answer(self, read_context).await?;
        document.subtitles.extend(self.superseded(read_context).await?);
        document.region = self.region(&read_context.target).await;
        Ok(document)
    }

    /// Returns an "Out of date" subtitle if the read is of an earlier moment, so that an old report can't be
    /// mistaken for a current one.
    pub(super) async fn superseded(&self, read_context: &ReadContext) -> Result<Option<String>> {
        let Some(moment) = read_context.as_of else { return Ok(None) };
        let mut tx = self.store.read().await?;
        let head = match read_context.target.find(&mut tx).await {
            // A report that covers several leagues has no single log to compare with.
            Err(Error::Refused(_)) => return Ok(None),
            found => found?,
        };
        let then =
            entry_by_time::entry_at(&mut tx, &head, moment).await?.filter(|entry| entry.number < head.entry);
        let Some(then) = then else { return Ok(None) };
        let league = tx.league_view(head.key).await?.unwrap_or_default();
        let time = local_time(&league, then.recorded_at);
        Ok(Some(format!("Out of date: this leaves out what was recorded after {time}")))
    }

    /// Returns the leagues that are not set aside.
    pub async fn leagues(&self) -> Result<Vec<Head>> {
        Ok(settings::leagues_in_use(&mut self.store.read().await?).await?)
    }

    pub async fn league(&self, target: &Target) -> Result<Head> {
        target.find(&mut self.store.read().await?).await
    }

    /// Returns the league's current region. It is the default if the target is not one league that can be read,
    /// so that the pages which repair a damaged league still open.
    pub async fn region(&self, target: &Target) -> Region {
        match self.reading(&target.clone().into()).await {
            Ok(reading) => reading.league.region,
            Err(_) => Region::default(),
        }
    }

    /// Opens a league for reading, first rebuilding its views if they are missing or out of date.
    pub fn reading<'a>(&'a self, read_context: &'a ReadContext) -> BoxFuture<'a, Result<Reading>> {
        Box::pin(async move {
            let mut reading = self.reading_with_private_details(read_context).await?;
            if read_context.audience != Audience::Secretary {
                reading.league.people.forget_private_details();
            }
            Ok(reading)
        })
    }

    /// Opens a league for reading and keeps private details, whoever asks. This is for the questions that join
    /// leagues by member number, and they must not show those numbers.
    pub fn reading_with_private_details<'a>(
        &'a self,
        read_context: &'a ReadContext,
    ) -> BoxFuture<'a, Result<Reading>> {
        Box::pin(async move {
            let mut reading = match self.read_views(read_context).await {
                Err(Error::System(fault)) if fault.is_missing_table() => None,
                other => other?,
            };
            if reading.is_none() {
                self.store.prepare().await?;
                let mut tx = self.store.write().await?;
                let head = read_context.target.lock(&mut tx).await?;
                rebuild::league_or_rebuilt(self, &mut tx, &head).await?;
                tx.commit().await?;
                reading = self.read_views(read_context).await?;
            }
            let mut reading = reading
                .ok_or_else(|| SystemError::internal("the views vanished while they were read: try again"))?;
            if read_context.audience == Audience::Public {
                reading.children = self.children(&mut reading).await?;
            }
            if let Some(moment) = read_context.as_of {
                reading.go_back_to(moment).await?;
            }
            reading.children.shorten_people(&mut reading.league.people);
            Ok(reading)
        })
    }

    async fn read_views(&self, read_context: &ReadContext) -> Result<Option<Reading>> {
        let mut tx = self.store.read().await?;
        let head = read_context.target.find(&mut tx).await?;
        Ok(tx.league_view(head.key).await?.map(|league| Reading {
            tx,
            newest: head.clone(),
            head,
            league,
            children: Arc::default(),
        }))
    }
}

impl Reading {
    pub fn season_of(&self, read_context: &ReadContext) -> Result<SeasonId> {
        Ok(self.league.find_season(read_context.target.season.as_deref())?.id)
    }

    /// Returns the league and a season's setup, which is everything except its games and its money.
    pub async fn set_up(&mut self, season: SeasonId) -> Result<State> {
        let mut state = State { league: self.league.clone(), ..State::default() };
        past::recall(&mut self.tx, &self.head, [Stream::Season(season)].into(), &mut state).await?;
        state.seasons.values_mut().for_each(|season| self.children.shorten_season(season));
        Ok(state)
    }

    /// Returns the league and a season's setup and games.
    pub async fn season(&mut self, season: SeasonId) -> Result<State> {
        let mut state = self.set_up(season).await?;
        state.games.extend(self.games(GamesOf::Season(season)).await?);
        Ok(state)
    }

    /// Builds a new snapshot, without the cache that [`App::snapshot`] uses.
    pub async fn snapshot(&mut self, season: SeasonId) -> Result<Snapshot> {
        let head = self.head.clone();
        let state = self.season(season).await?;
        if self.head == self.newest {
            return Ok(Snapshot::new(head, state, season));
        }
        Ok(Snapshot::read_on(super::day_at(&self.league, head.recorded_at), head, state, season))
    }

    pub async fn games(&mut self, which: GamesOf) -> Result<Vec<Game>> {
        if self.head == self.newest {
            return Ok(self.tx.game_views(self.head.key, which).await?);
        }
        Ok(past::games_at(&mut self.tx, &self.head, which).await?)
    }

    pub(super) async fn go_back_to(&mut self, moment: Moment) -> Result<()> {
        let Head { name, entry: newest, .. } = &self.head;
        let entry = entry_by_time::entry_at(&mut self.tx, &self.newest, moment).await?.ok_or_else(|| {
            let unknown = match moment {
                Moment::Entry(entry) => {
                    refusal!(UnknownEntry, "{name} has no entry {entry}", "give 1 to {newest}", Action::Log)
                }
                Moment::Time(time) => {
                    refusal!(UnknownEntry, "nothing was recorded for {name} by {time}", "give a later time")
                }
            };
            unknown.about(Input::AsOf)
        })?;
        if entry.number < self.head.entry {
            self.head.advance_to(&entry);
            let mut state = State::default();
            past::recall(&mut self.tx, &self.head, [Stream::League].into(), &mut state).await?;
            state.league.people.recall_names(&self.league.people);
            self.league = state.league;
        }
        Ok(())
    }
}

impl ReadContext {
    /// Returns today's date in the league, or the date of the past time that this read looks back to.
    pub fn day_in(&self, league: &League) -> NaiveDate {
        match self.as_of {
            Some(Moment::Time(time)) => day_at(league, time),
            _ => today(league),
        }
    }
}
