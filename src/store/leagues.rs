//! Each league's head row, which records where the league's log ends and is the lock that its writers wait for.

use chrono::{DateTime, Utc};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{
    SystemError, Tx,
    chain::NO_HASH,
    sql::{Param, params},
};
use crate::league::{EntryNumber, Position, names};

/// A league's number in this database only. The league's `id` is what identifies it across databases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LeagueKey(pub(super) i64);

/// A league, and the end of its log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head {
    pub key: LeagueKey,
    pub id: Uuid,
    /// The league's name, copied from the log so that the league can be looked up by it.
    pub name: String,
    pub entry: EntryNumber,
    pub position: Position,
    pub hash: String,
    pub recorded_at: DateTime<Utc>,
}

impl std::fmt::Display for Head {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, up to entry {} (event {})", self.name, self.entry, self.position)
    }
}

type HeadRow = (i64, Uuid, String, i64, i64, String, DateTime<Utc>);
type ListedRow = (i64, Uuid, String, i64, i64, String, DateTime<Utc>, bool);

const COLUMNS: &str = "league, id, name, entry, position, hash, recorded_at";
const NAMED: &str = "name_key = $1 OR id = $2";

impl From<HeadRow> for Head {
    fn from((league, id, name, entry, position, hash, recorded_at): HeadRow) -> Self {
        Self {
            key: LeagueKey(league),
            id,
            name,
            entry: EntryNumber(entry),
            position: Position(position),
            hash,
            recorded_at,
        }
    }
}

/// Returns the parameters for [`NAMED`]. Text that parses as an id is never treated as a name, or one league
/// could impersonate another by being named after the other's id.
fn name_or_id(name: &str) -> [Param<'static>; 2] {
    let id = Uuid::try_parse(name).ok();
    let key = if id.is_some() { String::new() } else { names::key(name).replace(char::is_control, " ") };
    params![key, id.unwrap_or_default()]
}

impl Tx {
    /// Returns all leagues, in order of creation.
    pub async fn leagues(&mut self) -> Result<Vec<Head>, SystemError> {
        let sql = AssertSqlSafe(format!("SELECT {COLUMNS} FROM leagues ORDER BY league"));
        Ok(self.rows::<HeadRow>(sql, &[]).await?.into_iter().map(Head::from).collect())
    }

    /// Finds a league by its name or its id.
    pub async fn league(&mut self, name: &str) -> Result<Option<Head>, SystemError> {
        self.find_league(name, "").await
    }

    /// Finds a league by its name or its id, and blocks other writers to it until this transaction ends.
    pub async fn lock_league(&mut self, name: &str) -> Result<Option<Head>, SystemError> {
        self.find_league(name, if self.is_postgres() { "FOR UPDATE" } else { "" }).await
    }

    async fn find_league(&mut self, name: &str, locking: &str) -> Result<Option<Head>, SystemError> {
        let sql = AssertSqlSafe(format!("SELECT {COLUMNS} FROM leagues WHERE {NAMED} {locking}"));
        Ok(self.row::<HeadRow>(sql, &name_or_id(name)).await?.map(Head::from))
    }

    /// Finds a league by its name or its id, and also returns whether it is public.
    pub async fn listed_league(&mut self, name: &str) -> Result<Option<(Head, bool)>, SystemError> {
        let sql = format!(
            "SELECT {COLUMNS}, league IN (SELECT league FROM public_leagues) AS is_public FROM leagues WHERE {NAMED}"
        );
        let row = self.row::<ListedRow>(AssertSqlSafe(sql), &name_or_id(name)).await?;
        Ok(row.map(|(league, id, name, entry, position, hash, recorded_at, is_public)| {
            ((league, id, name, entry, position, hash, recorded_at).into(), is_public)
        }))
    }

    /// Adds a league with an empty log. Returns `false`, and adds nothing, if the name or the id is taken.
    pub async fn add_league(&mut self, id: Uuid, name: &str) -> Result<bool, SystemError> {
        let sql = "INSERT INTO leagues (id, name, name_key, entry, position, hash, recorded_at) \
                   VALUES ($1, $2, $3, 0, 0, $4, $5) ON CONFLICT DO NOTHING";
        Ok(self.execute(sql, &params![id, name, names::key(name), NO_HASH, DateTime::UNIX_EPOCH]).await? == 1)
    }

    pub(super) async fn save_head(&mut self, head: &Head) -> Result<(), SystemError> {
        let sql =
            "UPDATE leagues SET entry = $2, position = $3, hash = $4, recorded_at = $5 WHERE league = $1";
        let params = params![head.key, head.entry.0, head.position.0, head.hash.as_str(), head.recorded_at];
        self.execute(sql, &params).await?;
        Ok(())
    }

    pub(super) async fn save_league_name(
        &mut self,
        league: LeagueKey,
        name: &str,
    ) -> Result<(), SystemError> {
        let sql = "UPDATE leagues SET name = $2, name_key = $3 WHERE league = $1 AND (name <> $2 OR name_key <> $3)";
        self.execute(sql, &params![league, name, names::key(name)]).await?;
        Ok(())
    }
}
