//! Replaces leagues in a SQLite file with the leagues of an export. This is the only operation that shortens a
//! log, so the caller makes a backup first.

use sqlx::AssertSqlSafe;

use super::{
    ExportReader, Head, LeagueKey, Stopped, SystemError, Tx, audit::LOG_TABLES, chain::NO_HASH, restore,
    sql::params,
};

/// A team that has a scorer, with the hash of the entry that founded it.
type ScoredTeam = (i64, i64, Option<String>);

/// Restores an export over the `replaced` leagues. They keep their keys, and therefore their officials and
/// settings.
pub async fn restore_over(
    tx: &mut Tx,
    replaced: &[Head],
    file: &mut ExportReader<'_>,
) -> Result<Vec<Head>, Stopped> {
    let teams_before = scored_teams(tx).await?;
    empty_logs(tx, replaced.iter().map(|head| head.key).collect()).await?;
    let restored = restore::restore(tx, file, None).await?;
    // A team's id is its position in the log, and after the restore a different team may be at that
    // position.
    for (league, team, _) in scored_teams(tx).await?.iter().filter(|team| !teams_before.contains(team)) {
        tx.execute("DELETE FROM grants WHERE league = $1 AND team = $2", &params![*league, *team]).await?;
    }
    Ok(restored)
}

async fn scored_teams(tx: &mut Tx) -> Result<Vec<ScoredTeam>, SystemError> {
    let sql = "SELECT DISTINCT league, team, (SELECT hash FROM events JOIN entries USING (league, entry) \
               WHERE league = g.league AND position = g.team) FROM grants g WHERE team > 0";
    tx.rows(sql, &[]).await
}

/// Deletes these leagues' logs. The triggers that keep the log append-only are dropped and recreated within
/// this transaction.
async fn empty_logs(tx: &mut Tx, leagues: Vec<LeagueKey>) -> Result<(), SystemError> {
    let triggers: Vec<(String, String)> =
        tx.rows("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'", &[]).await?;
    for (name, _) in &triggers {
        tx.execute(AssertSqlSafe(format!("DROP TRIGGER \"{}\"", name.replace('"', "\"\""))), &[]).await?;
    }
    for league in leagues {
        for table in LOG_TABLES {
            tx.execute(AssertSqlSafe(format!("DELETE FROM {table} WHERE league = $1")), &params![league])
                .await?;
        }
        let sql =
            "UPDATE leagues SET entry = 0, position = 0, hash = $2, name_key = hex(id) WHERE league = $1";
        tx.execute(sql, &params![league, NO_HASH]).await?;
    }
    for (_, sql) in triggers {
        tx.execute(AssertSqlSafe(sql), &[]).await?;
    }
    Ok(())
}
