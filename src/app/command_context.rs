//! The context that a command runs in: the locked league, with as much of its state loaded as the command asks
//! for.

use std::collections::BTreeSet;

use futures_util::future::BoxFuture;

use super::{Result, children::find_children, money::carried_balances};
use crate::{
    league::{
        BooksDraft, Children, Draft, EntryNumber, Game, League, LeagueDraft, Person, Season, SeasonDraft,
        SeasonId, State, Stream, UndoEvidence, Week, WeekDraft, refuse, seasons_from_here,
    },
    store::{GamesOf, Head, Tx},
};

pub struct CommandContext {
    pub tx: Tx,
    pub head: Head,
    pub(super) draft: Draft,
    /// The name of the file being imported.
    pub file: Option<String>,
    /// The reason given with the request, for the one command that has to check it.
    pub reason: Option<String>,
    pub is_dry_run: bool,
    season_name: Option<String>,
    loaded: Vec<GamesOf>,
    /// A check that the command loop runs once the command has made all its decisions.
    pub last_check: Option<FinalCheck>,
}

type FinalCheck = for<'a> fn(&'a mut CommandContext) -> BoxFuture<'a, Result<()>>;

impl CommandContext {
    pub fn new(tx: Tx, head: Head, league: League, season_name: Option<String>) -> Self {
        let state = State { league, ..State::default() };
        let draft = Draft::new(state, EntryNumber(head.entry.0 + 1), head.position);
        Self {
            tx,
            head,
            draft,
            file: None,
            reason: None,
            is_dry_run: false,
            season_name,
            loaded: Vec::new(),
            last_check: None,
        }
    }

    /// Returns the draft without loading a season. It has the league's people and its list of seasons.
    pub fn league(&mut self) -> &mut LeagueDraft {
        &mut self.draft
    }

    /// Loads the request's season with only one week's games. That is all that a ball needs, however long the
    /// season is.
    pub async fn week(&mut self, week: Week) -> Result<&mut WeekDraft> {
        self.turn_to_week(self.target_season()?, week).await
    }

    /// Loads the request's season, with all its games.
    pub async fn season(&mut self) -> Result<&mut SeasonDraft> {
        self.turn_to(self.target_season()?).await
    }

    /// Loads the request's season, with all its games and its money.
    pub async fn books(&mut self) -> Result<&mut BooksDraft> {
        self.turn_to_books(self.target_season()?).await
    }

    async fn turn_to_week(&mut self, season: SeasonId, week: Week) -> Result<&mut WeekDraft> {
        self.load_set_up(season).await?;
        self.load_games(GamesOf::Week(season, week)).await?;
        Ok(self.draft.with_week(season, week))
    }

    /// Loads any season with all its games, and makes it the season that later decisions apply to.
    pub fn turn_to(&mut self, season: SeasonId) -> BoxFuture<'_, Result<&mut SeasonDraft>> {
        Box::pin(async move {
            self.load_set_up(season).await?;
            self.load_games(GamesOf::Season(season)).await?;
            Ok(self.draft.with_season(season))
        })
    }

    /// Loads any season with all its games and its money, and makes it the season that later decisions apply to.
    pub async fn turn_to_books(&mut self, season: SeasonId) -> Result<&mut BooksDraft> {
        self.load_books(season).await?;
        self.turn_to(season).await?;
        Ok(self.draft.with_books(season))
    }

    /// Returns any season's rules, teams and schedule, without loading its games.
    pub async fn set_up_of(&mut self, season: SeasonId) -> Result<&Season> {
        self.load_set_up(season).await?;
        Ok(self.draft.state().season(season))
    }

    /// Undoes an entry, which may reach several seasons. If the entry only rolled balls, `rolled` is their game.
    pub async fn undo(
        &mut self,
        target: EntryNumber,
        evidence: UndoEvidence,
        rolled: Option<Game>,
    ) -> Result<()> {
        if let Some(game) = rolled {
            self.turn_to_week(game.season, game.placement.week).await?;
        } else {
            let seasons: BTreeSet<_> = evidence.events.iter().filter_map(|it| it.stream.season()).collect();
            for season in self.target_season().into_iter().chain(seasons) {
                self.turn_to(season).await?;
            }
        }
        Ok(self.draft.undo(target, evidence)?)
    }

    /// Merges two records of one person, which reaches every season that either has bowled in.
    pub async fn merge(&mut self, duplicate: &Person, into: &Person) -> Result<()> {
        self.season().await?;
        for record in duplicate.ids().chain(into.ids()) {
            self.load_games(GamesOf::Bowler(record)).await?;
        }
        for season in seasons_from_here(&self.draft) {
            self.load_set_up(season).await?;
        }
        Ok(self.draft.merge(duplicate.id, into.id)?)
    }

    /// Returns who the league's children are today.
    pub async fn children(&mut self) -> Result<Children> {
        find_children(&mut self.tx, &self.head, self.draft.league()).await
    }

    /// Refuses a name that another league has.
    pub async fn check_name_is_free(&mut self, name: &str) -> Result<()> {
        match self.tx.league(name).await?.filter(|holder| holder.key != self.head.key) {
            Some(other) => refuse!(
                AlreadyExists,
                format!("there is already a league named \"{}\"", other.name),
                "give one of them another name"
            ),
            None => Ok(()),
        }
    }

    pub fn target_season(&self) -> Result<SeasonId> {
        Ok(self.draft.state().league.find_season(self.season_name.as_deref())?.id)
    }

    /// Returns the name of the season that the request asks for, which may not exist yet.
    pub fn season_name(&self) -> Option<&str> {
        self.season_name.as_deref()
    }

    /// Loads games from the views. A game that the draft already has, or has undone, is skipped because the
    /// draft is newer.
    async fn load_games(&mut self, which: GamesOf) -> Result<()> {
        if self.loaded.contains(&which) {
            return Ok(());
        }
        self.loaded.push(which);
        let stored = self.tx.game_views(self.head.key, which).await?;
        if stored.is_empty() {
            return Ok(());
        }
        let touched = Stream::all_of(&self.draft.events);
        let games = &mut self.draft.state_mut().games;
        for game in stored {
            if games.get(game.id).is_none() && !touched.contains(&game.stream()) {
                games.insert(game);
            }
        }
        Ok(())
    }

    pub(super) async fn load_set_up(&mut self, season: SeasonId) -> Result<()> {
        let seasons = &mut self.draft.state_mut().seasons;
        if !seasons.contains_key(&season) && !self.loaded.contains(&GamesOf::Season(season)) {
            seasons.insert(season, self.tx.season_view(self.head.key, season).await?);
        }
        Ok(())
    }

    pub(super) async fn load_books(&mut self, season: SeasonId) -> Result<()> {
        // Books that the draft has touched are not reloaded, because an undo may have emptied them.
        let is_touched = self.draft.events.iter().any(|recorded| recorded.stream == Stream::Money(season));
        let state = self.draft.state_mut();
        if !is_touched && !state.books.contains_key(&season) {
            state.books.insert(season, self.tx.books_view(self.head.key, season).await?);
        }
        if let Some(books) = state.books.get_mut(&season) {
            books.carried = carried_balances(&mut self.tx, &self.head, &state.league, books).await?;
        }
        Ok(())
    }
}
