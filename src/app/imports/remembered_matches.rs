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
    headers: Vec<SavedChoices>,
    /// Pairs of a team's name in a file and its name in the season.
    teams: Vec<(String, String)>,
}

/// What the user chose for a file with these headings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedChoices {
    pub kind: String,
    pub headings: Vec<String>,
    /// What the columns hold.
    pub choices: Vec<String>,
    pub sheet: Option<String>,
    /// Whether the user chose the header's line. In the next file it is the line that has these headings.
    pub has_chosen_header: bool,
    /// The other answers about how to read the file, by their fields' names.
    pub answers: Vec<(String, String)>,
    /// The words of each row that the user left out. Its line and its figures differ in the next file.
    pub left_out: Vec<String>,
}

impl Matched {
    /// Returns the choices that were saved, newest first.
    pub fn saved_choices(&self) -> &[SavedChoices] {
        &self.headers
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

    /// Remembers the choices for a header. If nothing was chosen, the header's earlier choices are forgotten.
    pub fn note_choices(&mut self, saved: SavedChoices) {
        self.headers.retain(|old| old.kind != saved.kind || old.headings != saved.headings);
        let nothing_chosen = SavedChoices {
            kind: saved.kind.clone(),
            headings: saved.headings.clone(),
            ..SavedChoices::default()
        };
        if saved != nothing_chosen && !saved.headings.is_empty() {
            self.headers.insert(0, saved);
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
