//! The context that a command runs in: the locked league, with as much of its state loaded as the command asks
//! for.

use std::time::Instant;

use futures_util::future::BoxFuture;

use super::{Result, money::carried_balances};
use crate::{
    league::{Draft, EntryNumber, SeasonId, Stream, Week, refuse},
    store::{GamesOf, Head, Loaded, Tx},
};

pub struct CommandContext {
    pub tx: Tx,
    pub head: Head,
    pub draft: Draft,
    /// The name of the file being imported.
    pub file: Option<String>,
    /// The reason given with the request, for the one command that has to check it.
    pub reason: Option<String>,
    pub is_dry_run: bool,
    season_name: Option<String>,
    pub loaded: Vec<GamesOf>,
    pub loaded_since: Instant,
    /// A check that the command loop runs once the command has made all its decisions.
    pub last_check: Option<FinalCheck>,
}

type FinalCheck = for<'a> fn(&'a mut CommandContext) -> BoxFuture<'a, Result<()>>;

impl CommandContext {
    pub fn new(tx: Tx, head: Head, loaded: Loaded, season_name: Option<String>) -> Self {
        let Loaded { state, games: loaded, since: loaded_since } = loaded;
        let draft = Draft::new(state, EntryNumber(head.entry.0 + 1), head.position);
        Self {
            tx,
            head,
            draft,
            file: None,
            reason: None,
            is_dry_run: false,
            season_name,
            loaded,
            loaded_since,
            last_check: None,
        }
    }

    /// Returns the draft without loading a season. It has the league's people and its list of seasons.
    pub fn league(&mut self) -> &mut Draft {
        &mut self.draft
    }

    /// Loads the request's season, with all its games.
    pub async fn season(&mut self) -> Result<&mut Draft> {
        self.turn_to(self.target_season()?).await
    }

    /// Loads the request's season, with all its games and its money.
    pub async fn books(&mut self) -> Result<&mut Draft> {
        let season = self.target_season()?;
        self.load_books(season).await?;
        self.turn_to(season).await
    }

    pub async fn load_books(&mut self, season: SeasonId) -> Result<()> {
        // Books that the draft has touched are not reloaded, because an undo may have emptied them.
        let is_touched = self.draft.events.iter().any(|recorded| recorded.stream == Stream::Money(season));
        if !is_touched && !self.draft.state.books.contains_key(&season) {
            self.draft.state.books.insert(season, self.tx.books_view(self.head.key, season).await?);
        }
        let state = &mut self.draft.state;
        if let Some(books) = state.books.get_mut(&season) {
            books.carried = carried_balances(&mut self.tx, &self.head, &state.league, books).await?;
        }
        Ok(())
    }

    /// Loads the request's season with only one week's games. That is all that a ball needs, however long the
    /// season is.
    pub async fn week(&mut self, week: Week) -> Result<&mut Draft> {
        self.turn_to_week(self.target_season()?, week).await
    }

    pub async fn turn_to_week(&mut self, season: SeasonId, week: Week) -> Result<&mut Draft> {
        self.load_set_up(season).await?;
        self.load_games(GamesOf::Week(season, week)).await
    }

    /// Loads any season with all its games, and makes it the season that later decisions apply to.
    pub fn turn_to(&mut self, season: SeasonId) -> BoxFuture<'_, Result<&mut Draft>> {
        Box::pin(async move {
            self.load_set_up(season).await?;
            self.load_games(GamesOf::Season(season)).await
        })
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
        Ok(self.draft.state.league.find_season(self.season_name.as_deref())?.id)
    }

    /// Returns the name of the season that the request asks for, which may not exist yet.
    pub fn season_name(&self) -> Option<&str> {
        self.season_name.as_deref()
    }

    /// Loads games from the views. A game that the draft already has, or has undone, is skipped because the
    /// draft is newer.
    pub async fn load_games(&mut self, which: GamesOf) -> Result<&mut Draft> {
        if !self.loaded.contains(&which) {
            self.loaded.push(which);
            let touched = Stream::all_of(&self.draft.events);
            for game in self.tx.game_views(self.head.key, which).await? {
                if self.draft.state.games.get(game.id).is_none() && !touched.contains(&game.stream()) {
                    self.draft.state.games.insert(game);
                }
            }
        }
        Ok(&mut self.draft)
    }

    pub async fn load_set_up(&mut self, season: SeasonId) -> Result<()> {
        let is_loaded =
            self.draft.state.seasons.contains_key(&season) || self.loaded.contains(&GamesOf::Season(season));
        if !is_loaded {
            self.draft.state.seasons.insert(season, self.tx.season_view(self.head.key, season).await?);
        }
        self.draft.season_id = season;
        Ok(())
    }
}
