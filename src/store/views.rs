//! The view tables, which hold each stream's folded state as JSON beside the columns that it is looked up by.
//! They are created here and not by a migration, because a rebuild can always replace them.

use std::{collections::BTreeSet, ops::RangeInclusive};

use serde::{Serialize, de::DeserializeOwned};
use sqlx::AssertSqlSafe;

use super::{
    LeagueKey, SystemError, Tx, book_rows, game_rows,
    sql::{Param, params},
};
use crate::league::{
    BowlerId, Game, GameId, League, Position, Season, SeasonId, State, Stream, TeamId, VERSIONS, Week,
};

/// The version of the views. Raise it whenever a fold or a state's JSON changes, and each
/// league is then rebuilt before its next use. If a table's columns change, rename the table too, so that it is
/// found missing and all the view tables are recreated.
const STAMP: i64 = 12 + VERSIONS.additions();

const TABLES: [(&str, &str); 6] = [
    ("view_leagues", "league BIGINT PRIMARY KEY, stamp BIGINT NOT NULL, state TEXT NOT NULL"),
    (
        "view_seasons",
        "league BIGINT NOT NULL, season BIGINT NOT NULL, state TEXT NOT NULL, PRIMARY KEY (league, season)",
    ),
    (
        "view_books",
        "league BIGINT NOT NULL, season BIGINT NOT NULL, state TEXT NOT NULL, PRIMARY KEY (league, season)",
    ),
    (
        "view_money_items",
        "league BIGINT NOT NULL, season BIGINT NOT NULL, item BIGINT NOT NULL, state TEXT NOT NULL, \
         PRIMARY KEY (league, season, item)",
    ),
    (
        "view_games",
        "league BIGINT NOT NULL, game BIGINT NOT NULL, season BIGINT NOT NULL, week BIGINT NOT NULL, bowler BIGINT, \
         team BIGINT, state TEXT NOT NULL, PRIMARY KEY (league, game)",
    ),
    ("view_setbacks", "league BIGINT NOT NULL, entry BIGINT NOT NULL, PRIMARY KEY (league, entry)"),
];
/// A view table of release 2. It holds names that an erasure would no longer reach, so it is dropped.
const RETIRED_TABLE: &str = "view_gists";
const INDEXES: [&str; 2] = [
    "CREATE INDEX view_games_by_week ON view_games (league, season, week, team)",
    "CREATE INDEX view_games_by_bowler ON view_games (league, bowler)",
];
/// New games are written this many at a time, so that a long import needs little extra memory.
const GAMES_PER_BATCH: usize = 10_000;
/// More games than most seasons have. Room that is never used costs nothing, and growing the list would copy it.
const ROOM_FOR_A_SEASON: usize = 20_000;
const LEAGUE: &str = "SELECT state FROM view_leagues WHERE league = $1 AND stamp = $2";
const GAMES: &str = "view_games (league, game, season, week, bowler, team, state)";

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    TABLES.into_iter().map(|(name, _)| name)
}

pub(super) fn all_among(tables: &[String]) -> bool {
    names().all(|name| tables.iter().any(|table| table == name))
}

/// Returns whether the database has exactly this version's view tables.
pub(super) fn are_current(tables: &[String]) -> bool {
    all_among(tables) && !tables.iter().any(|table| table == RETIRED_TABLE)
}

/// Which games to load. Voided games are included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GamesOf {
    Season(SeasonId),
    Week(SeasonId, Week),
    /// The games of one bowler record, in every season.
    Bowler(BowlerId),
    Id(GameId),
    /// A season's games, with each finished game reduced to its total. Averages, points and places need nothing
    /// more.
    Totals(SeasonId),
    /// A team's games in a season, with each finished game reduced to its total.
    TotalsOfTeam(SeasonId, TeamId),
    /// The games begun at or between these positions, with each finished game reduced to its total.
    TotalsBegun(Position, Position),
}

impl GamesOf {
    /// Returns whether the selection could include a game, judging by the game's stream alone.
    pub(super) fn may_have(self, stream: Stream) -> bool {
        let Stream::Game(its_season, id) = stream else { return false };
        match self {
            Self::Season(season)
            | Self::Totals(season)
            | Self::Week(season, _)
            | Self::TotalsOfTeam(season, _) => its_season == season,
            Self::Bowler(_) => true,
            Self::Id(game) => id == game,
            Self::TotalsBegun(first, last) => (first.0..=last.0).contains(&id.0),
        }
    }

    pub(super) fn has(self, game: &Game) -> bool {
        match self {
            Self::Season(_) | Self::Totals(_) | Self::Id(_) | Self::TotalsBegun(..) => {
                self.may_have(game.stream())
            }
            Self::Week(season, week) => (game.season, game.placement.week) == (season, week),
            Self::Bowler(bowler) => game.placement.bowler == Some(bowler),
            Self::TotalsOfTeam(_, team) => game.placement.team == Some(team),
        }
    }
}

impl Tx {
    /// Drops and recreates the view tables. Every league is left without a stamp, so it is rebuilt before its
    /// next use.
    pub(super) async fn recreate_views(&mut self) -> Result<(), SystemError> {
        self.execute(AssertSqlSafe(format!("DROP TABLE IF EXISTS {RETIRED_TABLE}")), &[]).await?;
        for (name, columns) in TABLES {
            self.execute(AssertSqlSafe(format!("DROP TABLE IF EXISTS {name}")), &[]).await?;
            self.execute(AssertSqlSafe(format!("CREATE TABLE {name} ({columns})")), &[]).await?;
        }
        for index in INDEXES {
            self.execute(index, &[]).await?;
        }
        Ok(())
    }

    pub(super) async fn clear_views(&mut self, league: LeagueKey) -> Result<(), SystemError> {
        // Without a range on the primary key, SQLite uses the index by bowler, and so passes through the whole
        // table for each bowler.
        let games = "DELETE FROM view_games WHERE league = $1 AND game >= $2";
        self.execute(games, &params![league, i64::MIN]).await?;
        for (name, _) in TABLES {
            self.execute(AssertSqlSafe(format!("DELETE FROM {name} WHERE league = $1")), &params![league])
                .await?;
        }
        Ok(())
    }

    pub async fn clear_views_of_no_league(&mut self) -> Result<(), SystemError> {
        for name in names() {
            let sql = format!("DELETE FROM {name} WHERE league NOT IN (SELECT league FROM leagues)");
            self.execute(AssertSqlSafe(sql), &[]).await?;
        }
        Ok(())
    }

    /// Returns the league's state, or `None` if its views are missing or out of date.
    pub async fn league_view(&mut self, league: LeagueKey) -> Result<Option<League>, SystemError> {
        self.view(LEAGUE, &params![league, STAMP]).await
    }

    /// Returns whether the league's views were made by another version of pinfall.
    pub(super) async fn has_outdated_views(&mut self, league: LeagueKey) -> Result<bool, SystemError> {
        if !self.table_names().await?.iter().any(|table| table == "view_leagues") {
            return Ok(false);
        }
        let stamp =
            self.row::<(i64,)>("SELECT stamp FROM view_leagues WHERE league = $1", &params![league]).await?;
        Ok(stamp.is_some_and(|(stamp,)| stamp != STAMP))
    }

    /// Returns the league's stored row in the form that [`row_of`] produces, or `None` if it is missing or out
    /// of date.
    pub(super) async fn league_row(&mut self, league: LeagueKey) -> Result<Option<String>, SystemError> {
        Ok(self.row(LEAGUE, &params![league, STAMP]).await?.map(|(state,)| state))
    }

    /// Returns the rows of the seasons, books and games whose ids are in the range, in the form that [`row_of`]
    /// produces.
    pub(super) async fn stream_rows(
        &mut self,
        league: LeagueKey,
        ids: RangeInclusive<Position>,
    ) -> Result<Vec<(Stream, String)>, SystemError> {
        let params = params![league, ids.start().0, ids.end().0];
        let sql = "SELECT season, state FROM view_seasons WHERE league = $1 AND season BETWEEN $2 AND $3";
        let seasons =
            self.rows(sql, &params).await?.into_iter().map(|(id, row)| (Stream::Season(SeasonId(id)), row));
        let books = self.books_rows(league, ids.start().0..=ids.end().0).await?.into_iter();
        let books = books.map(|(id, row)| (Stream::Money(SeasonId(id)), row));
        let sql = "SELECT season, game, concat(week, ' ', bowler, ' ', team, ' ', state) \
                   FROM view_games WHERE league = $1 AND game BETWEEN $2 AND $3";
        let games = self.rows(sql, &params).await?.into_iter();
        Ok(seasons
            .chain(books)
            .chain(games.map(|(season, id, row)| (Stream::Game(SeasonId(season), GameId(id)), row)))
            .collect())
    }

    pub(super) async fn count_stream_rows(&mut self, league: LeagueKey) -> Result<i64, SystemError> {
        let sql = "SELECT (SELECT count(*) FROM view_seasons WHERE league = $1) \
                        + (SELECT count(*) FROM view_books WHERE league = $1) \
                        + (SELECT count(*) FROM view_money_items WHERE league = $1 \
                           AND season NOT IN (SELECT season FROM view_books WHERE league = $1)) \
                        + (SELECT count(*) FROM view_games WHERE league = $1)";
        Ok(self.row(sql, &params![league]).await?.map_or(0, |(count,)| count))
    }

    pub async fn season_view(&mut self, league: LeagueKey, season: SeasonId) -> Result<Season, SystemError> {
        let sql = "SELECT state FROM view_seasons WHERE league = $1 AND season = $2";
        Ok(self.view(sql, &params![league, season.0]).await?.unwrap_or_default())
    }

    pub async fn game_views(&mut self, league: LeagueKey, which: GamesOf) -> Result<Vec<Game>, SystemError> {
        let (condition, params) = match which {
            GamesOf::Season(season) | GamesOf::Totals(season) => {
                ("season = $2 GROUP BY week", params![league, season.0].to_vec())
            }
            GamesOf::Week(season, week) => {
                ("season = $2 AND week = $3", params![league, season.0, i64::from(week.0)].to_vec())
            }
            GamesOf::Bowler(bowler) => ("bowler = $2", params![league, bowler.0].to_vec()),
            GamesOf::TotalsOfTeam(season, team) => {
                ("season = $2 AND team = $3", params![league, season.0, team.0].to_vec())
            }
            GamesOf::TotalsBegun(first, last) => {
                ("game BETWEEN $2 AND $3", params![league, first.0, last.0].to_vec())
            }
            GamesOf::Id(game) => ("game = $2", params![league, game.0].to_vec()),
        };
        let sql = format!("SELECT string_agg(state, '') FROM view_games WHERE league = $1 AND {condition}");
        let read = match which {
            GamesOf::Totals(_) | GamesOf::TotalsBegun(..) | GamesOf::TotalsOfTeam(..) => game_rows::by_totals,
            _ => game_rows::whole,
        };
        let is_a_season = matches!(which, GamesOf::Season(_) | GamesOf::Totals(_));
        let mut games = Vec::with_capacity(if is_a_season { ROOM_FOR_A_SEASON } else { 0 });
        let mut take = |joined: &str| {
            games.extend(read(joined).map_err(SystemError::BadView)?);
            Ok(())
        };
        self.each_text(AssertSqlSafe(sql), &params, &mut take).await?;
        Ok(games)
    }

    async fn view<T: DeserializeOwned>(
        &mut self,
        sql: &'static str,
        params: &[Param<'_>],
    ) -> Result<Option<T>, SystemError> {
        let state = self.row::<(String,)>(sql, params).await?;
        state.map(|(json,)| serde_json::from_str(&json)).transpose().map_err(SystemError::BadView)
    }

    /// Writes these streams to the views as `state` has them. A stream that `state` lacks was undone, so its
    /// row is removed. `saved` is the position that the views had reached, so a game begun after it has no row
    /// yet.
    pub async fn save_views(
        &mut self,
        league: LeagueKey,
        state: &State,
        streams: &BTreeSet<Stream>,
        saved: Position,
    ) -> Result<(), SystemError> {
        let mut new_games = Vec::new();
        let mut changed_games = Vec::new();
        for &stream in streams {
            match stream {
                Stream::League => self.save_league(league, &state.league).await?,
                Stream::Season(season) => self.save_season(league, season, row_of(state, stream)?).await?,
                Stream::Money(season) => self.save_books(league, season, state.books(season)).await?,
                Stream::Game(_, id) => match state.games.get(id) {
                    Some(game) if id.0 > saved.0 => new_games.push(game_row(league, game)?),
                    Some(game) => changed_games.push(game_row(league, game)?),
                    None if id.0 > saved.0 => {}
                    None => {
                        _ = self
                            .execute(
                                "DELETE FROM view_games WHERE league = $1 AND game = $2",
                                &params![league, id.0],
                            )
                            .await?
                    }
                },
            }
            if new_games.len() == GAMES_PER_BATCH {
                self.insert(GAMES, &new_games).await?;
                new_games.clear();
            }
        }
        self.insert(GAMES, &new_games).await?;
        let replace = "ON CONFLICT (league, game) DO UPDATE SET week = excluded.week, bowler = excluded.bowler, \
                       team = excluded.team, state = excluded.state";
        self.upsert(GAMES, &changed_games, replace).await
    }

    async fn save_league(&mut self, key: LeagueKey, league: &League) -> Result<(), SystemError> {
        let replace = "ON CONFLICT (league) DO UPDATE SET stamp = excluded.stamp, state = excluded.state";
        self.upsert("view_leagues (league, stamp, state)", &[params![key, STAMP, json(league)?]], replace)
            .await?;
        self.save_league_name(key, &league.name).await
    }

    async fn save_season(
        &mut self,
        league: LeagueKey,
        season: SeasonId,
        row: Option<String>,
    ) -> Result<(), SystemError> {
        let delete = "DELETE FROM view_seasons WHERE league = $1 AND season = $2";
        self.execute(delete, &params![league, season.0]).await?;
        let rows = Vec::from_iter(row.map(|row| params![league, season.0, row]));
        self.insert("view_seasons (league, season, state)", &rows).await
    }
}

/// Returns what a stream's row should hold besides its key, or `None` if the stream should have no row.
pub(super) fn row_of(state: &State, stream: Stream) -> Result<Option<String>, SystemError> {
    let game_text = |game: &Game| {
        let bowler = game.placement.bowler.map(|bowler| bowler.to_string()).unwrap_or_default();
        let team = game.placement.team.map(|team| team.to_string()).unwrap_or_default();
        Ok(format!("{} {bowler} {team} {}", game.placement.week, game_rows::json_of(game)?))
    };
    match stream {
        Stream::League => Some(json(&state.league)),
        Stream::Season(id) => state.seasons.get(&id).filter(|&season| *season != Season::default()).map(json),
        Stream::Money(id) => state.books.get(&id).filter(|books| !books.is_empty()).map(book_rows::joined),
        Stream::Game(season, id) => state.games.get(id).filter(|game| game.season == season).map(game_text),
    }
    .transpose()
}

fn game_row(league: LeagueKey, game: &Game) -> Result<[Param<'static>; 7], SystemError> {
    let week = i64::from(game.placement.week.0);
    let bowler = game.placement.bowler.map(|bowler| bowler.0);
    Ok(params![
        league,
        game.id.0,
        game.season.0,
        week,
        bowler,
        game.placement.team.map(|team| team.0),
        game_rows::json_of(game)?
    ])
}

fn json(state: &impl Serialize) -> Result<String, SystemError> {
    serde_json::to_string(state).map_err(SystemError::internal)
}
