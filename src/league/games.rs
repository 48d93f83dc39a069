//! The games that are loaded, and how to find them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{BowlerId, Game, GameId, Person, SeasonId, TeamId, Week, index::Index};

type Key = (SeasonId, Week, u8, GameId);

/// The loaded games, in order of season, week and number. Searches leave out voided games.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Games {
    /// The games are boxed, because a map keeps up to half of its room empty.
    by_id: FxHashMap<GameId, Box<Game>>,
    in_order: BTreeSet<Key>,
    by_night: Index<(SeasonId, Week, GameOwner), GameId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum GameOwner {
    Bowler(BowlerId),
    Team(TeamId),
}

impl Game {
    fn key(&self) -> Key {
        (self.season, self.placement.week, self.placement.number, self.id)
    }

    fn nights(&self) -> impl Iterator<Item = ((SeasonId, Week, GameOwner), GameId)> + use<> {
        let season = self.season;
        let at = self.placement;
        let id = self.id;
        let owners = at.bowler.map(GameOwner::Bowler).into_iter().chain(at.team.map(GameOwner::Team));
        owners.map(move |whose| ((season, at.week, whose), id))
    }
}

impl Games {
    pub fn get(&self, id: GameId) -> Option<&Game> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    /// Returns every game, including voided ones.
    pub fn all(&self) -> impl Iterator<Item = &Game> {
        self.in_order.iter().filter_map(|&(.., id)| self.get(id))
    }

    pub fn of_season(&self, season: SeasonId) -> impl Iterator<Item = &Game> {
        self.between(season, (Week(0), 0), (Week(u16::MAX), u8::MAX))
    }

    pub fn of_week(&self, season: SeasonId, week: Week) -> impl Iterator<Item = &Game> {
        self.between(season, (week, 0), (week, u8::MAX))
    }

    /// Returns every bowler's game `number` in that week.
    pub fn numbered(&self, season: SeasonId, week: Week, number: u8) -> impl Iterator<Item = &Game> {
        self.between(season, (week, number), (week, number))
    }

    /// Returns a person's games in one week, in order.
    pub fn of_person(&self, season: SeasonId, week: Week, person: &Person) -> Vec<&Game> {
        self.of_night(person.ids().map(|id| (season, week, GameOwner::Bowler(id))))
    }

    /// Returns a team's games in one week, in order.
    pub fn of_team(&self, season: SeasonId, week: Week, team: Option<TeamId>) -> Vec<&Game> {
        match team {
            Some(team) => self.of_night([(season, week, GameOwner::Team(team))].into_iter()),
            None => self.of_week(season, week).filter(|game| game.placement.team.is_none()).collect(),
        }
    }

    fn of_night(&self, nights: impl Iterator<Item = (SeasonId, Week, GameOwner)>) -> Vec<&Game> {
        let mut games = Vec::new();
        for night in nights {
            let ids = self.by_night.candidates(&night, || self.all().flat_map(Game::nights));
            let is_one = |game: &&Game| !game.voided && game.nights().any(|(own, _)| own == night);
            games.extend(ids.iter().filter_map(|&id| self.get(id)).filter(is_one));
        }
        games.sort_by_key(|game| game.key());
        games
    }

    fn between(&self, season: SeasonId, first: (Week, u8), last: (Week, u8)) -> impl Iterator<Item = &Game> {
        let keys = (season, first.0, first.1, GameId(0))..=(season, last.0, last.1, GameId(i64::MAX));
        self.in_order.range(keys).filter_map(|&(.., id)| self.get(id)).filter(|game| !game.voided)
    }

    pub fn insert(&mut self, game: Game) {
        self.by_night.add(game.nights());
        let key = game.key();
        if let Some(old) = self.by_id.insert(game.id, Box::new(game)) {
            self.in_order.remove(&old.key());
        }
        self.in_order.insert(key);
    }

    pub fn remove(&mut self, id: GameId) -> Option<Game> {
        let game = self.by_id.remove(&id)?;
        self.in_order.remove(&game.key());
        Some(*game)
    }

    /// Changes a game in place, and indexes it again if its placement changed.
    pub(super) fn edit<T>(&mut self, id: GameId, edit: impl FnOnce(&mut Game) -> T) -> Option<T> {
        let game = self.by_id.get_mut(&id)?;
        let key = game.key();
        let placement = game.placement;
        let result = edit(game);
        if game.placement != placement {
            self.in_order.remove(&key);
            self.in_order.insert(game.key());
            self.by_night.add(game.nights());
        }
        Some(result)
    }
}

impl Extend<Game> for Games {
    fn extend<I: IntoIterator<Item = Game>>(&mut self, games: I) {
        games.into_iter().for_each(|game| self.insert(game));
    }
}
