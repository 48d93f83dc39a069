//! The `private_parts` table: the only part of the log that can be erased.

use sqlx::AssertSqlSafe;

use super::{
    LeagueKey, Note, SystemError, Tx,
    chain::Part,
    sql::{Param, params},
};
use crate::league::{EntryNumber, PartId, Position};

impl Tx {
    pub(super) async fn insert_parts(
        &mut self,
        league: LeagueKey,
        parts: &[Part],
    ) -> Result<(), SystemError> {
        fn row(league: LeagueKey, Part { id, digest, salt, data }: &Part) -> [Param<'_>; 6] {
            params![league, id.position.0, id.entry.0, digest.as_str(), salt.as_deref(), data.as_deref()]
        }
        let rows: Vec<_> = parts.iter().map(|part| row(league, part)).collect();
        self.insert("private_parts (league, position, entry, digest, salt, data)", &rows).await
    }

    /// Returns the private parts that match `condition`, ordered by position and entry. Parameter `$1` must be
    /// the league.
    pub(super) async fn parts(
        &mut self,
        condition: &'static str,
        params: &[Param<'_>],
    ) -> Result<Vec<Part>, SystemError> {
        let sql = format!(
            "SELECT position, entry, digest, salt, data FROM private_parts \
             WHERE league = $1 AND {condition} ORDER BY position, entry"
        );
        let part = |(position, entry, digest, salt, data)| {
            let id = PartId { entry: EntryNumber(entry), position: Position(position) };
            Part { id, digest, salt, data }
        };
        Ok(self.rows(AssertSqlSafe(sql), params).await?.into_iter().map(part).collect())
    }

    /// Returns each entry's note (its reason and file name), except for notes that have been erased.
    pub async fn notes(&mut self, league: LeagueKey) -> Result<Vec<(EntryNumber, Note)>, SystemError> {
        let note = |Part { id, data, .. }| {
            let note = serde_json::from_str(&data?).map_err(|error| SystemError::broken(id.entry, error));
            Some(note.map(|note| (id.entry, note)))
        };
        self.parts("position = 0", &params![league]).await?.into_iter().filter_map(note).collect()
    }

    /// Blanks these parts. Also blanks the league's request digests, because a guessed name could be checked
    /// against them.
    pub async fn erase(&mut self, league: LeagueKey, parts: &[PartId]) -> Result<(), SystemError> {
        let sql = "UPDATE private_parts SET salt = NULL, data = NULL WHERE league = $1 AND position = $2 AND entry = $3";
        for part in parts {
            self.execute(sql, &params![league, part.position.0, part.entry.0]).await?;
        }
        let sql = "UPDATE entries SET request = NULL WHERE league = $1 AND request IS NOT NULL";
        self.execute(sql, &params![league]).await?;
        Ok(())
    }
}
