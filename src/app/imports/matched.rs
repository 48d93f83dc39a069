//! Remembers how columns and teams were matched in earlier uploads, to offer the same matches again. Bowlers
//! aren't here, because a bowler's other names are aliases, which the log holds.

use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Result, SystemError, access::Access},
    league::Season,
    store::{SiteSetting, settings},
};

/// The most headers, and the most teams, that are remembered. Both lists are newest first.
const MOST_KEPT: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matched {
    headers: Vec<MatchedHeader>,
    /// Pairs of a team's name in a file and its name in the season.
    teams: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct MatchedHeader {
    kind: String,
    headings: Vec<String>,
    choices: Vec<String>,
}

impl Matched {
    /// Returns the column choices that were made earlier for a header that equals one of these lines.
    pub fn columns<'a>(&self, kind: &str, mut lines: impl Iterator<Item = &'a [String]>) -> &[String] {
        let known =
            lines.find_map(|line| self.headers.iter().find(|it| it.kind == kind && it.headings == line));
        known.map_or(&[], |header| &header.choices)
    }

    /// Returns the team that `typed` was matched to earlier, but only if the season still has that team and has
    /// no team named `typed`.
    pub fn team(&self, season: &Season, typed: &str) -> Option<&str> {
        let (_, team) = self.teams.iter().find(|(name, _)| name == typed)?;
        if super::is_unknown_team(season, typed) && !super::is_unknown_team(season, team) {
            Some(team)
        } else {
            None
        }
    }

    pub fn has_teams(&self) -> bool {
        !self.teams.is_empty()
    }

    /// Remembers the column choices for a header. An empty list forgets the header's earlier choices.
    pub fn note_columns(&mut self, kind: &str, headings: &[String], choices: Vec<String>) {
        self.headers.retain(|old| old.kind != kind || old.headings != headings);
        if !choices.is_empty() && !headings.is_empty() {
            self.headers.insert(0, MatchedHeader { kind: kind.into(), headings: headings.into(), choices });
            self.headers.truncate(MOST_KEPT);
        }
    }

    pub fn note_team(&mut self, typed: &str, team: &str) {
        self.teams.retain(|(name, _)| name != typed);
        self.teams.insert(0, (typed.into(), team.into()));
        self.teams.truncate(MOST_KEPT);
    }
}

pub async fn matched(app: &App, access: &Access) -> Result<Matched> {
    let kept =
        settings::setting(&mut app.store.read().await?, SiteSetting::Matched(access.league.key)).await?;
    // The setting only saves the user some picking, so an unreadable one is treated as empty.
    Ok(kept.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
}

pub async fn keep_matched(app: &App, access: &Access, matched: &Matched) -> Result<()> {
    let text = serde_json::to_string(matched).map_err(SystemError::internal)?;
    let mut tx = app.store.write().await?;
    settings::set(&mut tx, SiteSetting::Matched(access.league.key), Some(&text)).await?;
    Ok(tx.commit().await?)
}
