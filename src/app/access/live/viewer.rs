//! One viewer's place in a league's log.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use tokio::{
    sync::broadcast,
    time::{Instant, sleep, timeout_at},
};

use super::{LiveChange, Update, change::TeamNightKey};
use crate::{
    app::{
        App, Error, Result,
        access::{Access, Caller, Right, sign_in},
    },
    league::{EntryNumber, Position, Week, refuse},
    store::{Head, LogRange},
};

/// How long a viewer may go on watching before their access is checked again.
const TRUST: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(500);

/// Identifies the match that a team has in a week, using the pairings at the time when the viewer starts
/// watching.
pub struct WhichMatch {
    pub season: Option<String>,
    pub week: Week,
    pub team: String,
}

pub struct Viewer {
    /// The viewer receives the entries after this position.
    pub start: Position,
    app: App,
    caller: Caller,
    league: Head,
    sides: Option<Vec<TeamNightKey>>,
    trusted_until: Instant,
    /// The newest entry that has been queued.
    read: EntryNumber,
    queue: VecDeque<Arc<LiveChange>>,
    live: broadcast::Receiver<Arc<LiveChange>>,
    /// Whether the log may have entries that `live` will never deliver.
    is_behind: bool,
}

impl App {
    /// Starts watching the whole league, or one match. The viewer begins at the position `after`, or else at
    /// the current end of the log.
    pub async fn watch(
        &self,
        caller: Caller,
        access: &Access,
        only: Option<WhichMatch>,
        after: Option<Position>,
    ) -> Result<Viewer> {
        let league = access.league.clone();
        let sides = match only {
            Some(which) => Some(self.sides(access, which).await?),
            None => None,
        };
        let start = after.unwrap_or(league.position);
        Ok(Viewer {
            start,
            read: self.last_entry_by(&league, start).await?,
            live: self.subscribe(&league),
            app: self.clone(),
            caller,
            league,
            sides,
            trusted_until: Instant::now() + TRUST,
            queue: VecDeque::new(),
            is_behind: true,
        })
    }

    async fn sides(
        &self,
        access: &Access,
        WhichMatch { season, week, team }: WhichMatch,
    ) -> Result<Vec<TeamNightKey>> {
        let mut reading = self.reading(&access.read_context(None, None)).await?;
        let id = reading.league.find_season(season.as_deref())?.id;
        let season = reading.tx.season_view(reading.head.key, id).await?;
        season.check_week(week)?;
        let team = season.find_team(&team)?;
        let teams = season.teams_with(team.id, week, None);
        if teams.is_empty() {
            refuse!(UnknownWeek, format!("{} has no match in week {week}", team.name), "see the schedule");
        }
        Ok(teams.into_iter().map(|team| (id, week, team)).collect())
    }

    /// Returns the newest entry that lies wholly at or before `position`.
    async fn last_entry_by(&self, league: &Head, position: Position) -> Result<EntryNumber> {
        let Head { name, position: end, .. } = league;
        if !(0..=end.0).contains(&position.0) {
            refuse!(UnknownEntry, "{name} has no position {position}", "give 0 to {end}, or none");
        }
        let next = Position(position.0 + 1);
        let events = self
            .store
            .read()
            .await?
            .events(LogRange::whole(league).from(next).through(next), |_| true)
            .await?;
        Ok(events.first().map_or(league.entry, |next| EntryNumber(next.entry.0 - 1)))
    }
}

impl Viewer {
    /// Returns the next change, so that each entry is delivered once and in order. Waits while the database is
    /// down, and fails once the viewer has lost access.
    pub async fn next(&mut self) -> Result<Arc<LiveChange>> {
        loop {
            match self.step().await {
                Ok(Some(change)) => return Ok(change),
                Ok(None) => {}
                Err(Error::System(fault)) if fault.is_passing() => sleep(RETRY).await,
                Err(error) => return Err(error),
            }
        }
    }

    pub fn update<'a>(&self, change: &'a LiveChange) -> Update<'a> {
        change.update(self.sides.as_deref())
    }

    async fn step(&mut self) -> Result<Option<Arc<LiveChange>>> {
        if Instant::now() >= self.trusted_until {
            self.check_right().await?;
        }
        if let Some(change) = self.queue.pop_front() {
            let is_wanted =
                self.sides.as_ref().is_none_or(|sides| sides.iter().any(|&side| change.concerns(side)));
            return Ok(if is_wanted && change.is_told { Some(change) } else { None });
        }
        if self.is_behind {
            let changes = self.app.catch_up(&self.league, self.read).await?;
            self.is_behind = !changes.is_empty();
            changes.into_iter().for_each(|change| self.enqueue(Arc::new(change)));
            return Ok(None);
        }
        match timeout_at(self.trusted_until, self.live.recv()).await {
            Ok(Ok(change)) => self.enqueue(change),
            Ok(Err(broadcast::error::RecvError::Lagged(_))) => self.is_behind = true,
            Ok(Err(broadcast::error::RecvError::Closed)) => {
                refuse!(UnknownEntry, "the league has gone back to a backup", "read it afresh")
            }
            Err(_elapsed) => {}
        }
        Ok(None)
    }

    fn enqueue(&mut self, change: Arc<LiveChange>) {
        match change.entry.0 - self.read.0 {
            ..=0 => {}
            1 => {
                self.read = change.entry;
                self.queue.push_back(change);
            }
            _ => self.is_behind = true,
        }
    }

    async fn check_right(&mut self) -> Result<()> {
        self.caller = sign_in::refreshed(&self.app, &self.caller).await?;
        self.app.access(&self.caller, &self.league.id.to_string(), Right::View).await?;
        self.trusted_until = Instant::now() + TRUST;
        Ok(())
    }
}
