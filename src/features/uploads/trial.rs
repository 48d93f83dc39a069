//! What an upload would do, found by dry runs.

use uuid::Uuid;

use super::form::{ImportPermissions, SOMEONE_NEW, UploadForm};
use crate::{
    app::{
        Error, Receipt, Request, Result, Snapshot, SystemError,
        imports::{calendar_of, is_unknown_team},
    },
    league::{Code, Refusal, Season, Step},
    sheets::{self, FileKind, FileOutline, FilePreview},
    ui::Visit,
};

/// The most unknown teams that are asked about. More than this means that the file or the column is the wrong
/// one.
const MOST_TEAMS: usize = 100;

pub struct Trial {
    pub upload: UploadForm,
    pub file_preview: FilePreview,
    pub outline: FileOutline,
    /// The league as it was just before the dry runs.
    pub snapshot: Snapshot,
    /// Each name that the league doesn't know, with the answer given for it so far.
    pub names: Vec<(String, String)>,
    /// Each team name that the season doesn't know, with the answer given for it so far.
    pub teams: Vec<(String, String)>,
    /// The places where the file contradicts what is recorded.
    pub differences: Vec<Refusal>,
    pub problems: Vec<Refusal>,
    /// The dry run's receipt, or `None` while a problem blocks the import.
    pub receipt: Option<Receipt>,
}

impl Trial {
    pub async fn of(visit: &Visit, upload: UploadForm) -> Result<Self> {
        let snapshot = visit.app.snapshot(&visit.access.read_context(visit.season.clone(), None)).await?;
        let calendar = calendar_of(snapshot.season());
        let look = move || {
            let options = upload.read_options();
            let file_preview = sheets::preview_file(&upload.source, &options, upload.kind);
            let outline = sheets::outline(&upload.source, &options, upload.kind, &calendar);
            (file_preview, outline, upload)
        };
        let (file_preview, outline, upload) =
            tokio::task::spawn_blocking(look).await.map_err(SystemError::internal)?;
        // A question about a name goes away with the rows that had it.
        let is_left_out = |name: &str| {
            let rows = file_preview.rows.iter().filter(|row| row.cells.iter().any(|cell| cell == name));
            rows.map(|row| row.left_out.is_some()).reduce(|all, this| all && this) == Some(true)
        };
        let names = upload.answers().filter(|(name, _)| !is_left_out(name));
        let names = names.map(|(name, answer)| (name.to_owned(), answer.to_owned())).collect();
        let differences = Vec::new();
        let problems = Vec::new();
        let teams =
            upload.team_answers().map(|(name, answer)| (name.to_owned(), answer.to_owned())).collect();
        let mut trial = Self {
            upload,
            file_preview,
            outline,
            snapshot,
            names,
            teams,
            differences,
            problems,
            receipt: None,
        };
        // Permissions are only ever added, so this loop ends by the third run.
        let mut permissions = ImportPermissions::default();
        loop {
            let request = Request { dry_run: true, ..visit.request(Uuid::now_v7()) };
            match trial.upload.import(visit, request, permissions).await {
                Ok(receipt) => return Ok(Self { receipt: Some(receipt), problems: Vec::new(), ..trial }),
                Err(Error::Refused(refusals)) => trial.sort(refusals, permissions),
                Err(other) => return Err(other),
            }
            let is_answered = trial.names.iter().all(|(_, answer)| !answer.is_empty());
            let add_bowlers = is_answered && trial.names.iter().any(|(_, answer)| answer == SOMEONE_NEW);
            let wider = ImportPermissions {
                correct: !trial.differences.is_empty(),
                add_bowlers: add_bowlers || permissions.add_bowlers,
            };
            if wider == permissions {
                trial.add_unknown_teams();
                return Ok(trial);
            }
            permissions = wider;
        }
    }

    pub fn season(&self) -> &Season {
        self.snapshot.season()
    }

    fn add_unknown_teams(&mut self) {
        let season = self.snapshot.season();
        let has_unknown_teams = self.problems.iter().any(|problem| problem.code == Code::UnknownTeam);
        if season.teams.is_empty() || !has_unknown_teams || !self.upload.kind.names_the_seasons_teams() {
            return;
        }
        for name in &self.outline.teams {
            let is_new = is_unknown_team(season, name) && self.teams.iter().all(|(asked, _)| asked != name);
            if is_new && self.teams.len() < MOST_TEAMS {
                self.teams.push((name.clone(), String::new()));
            }
        }
    }

    /// Returns whether the secretary must still say which season a roster's figures are from. They may be this
    /// season's or last season's, and only the secretary knows which.
    pub fn must_ask_about_figures(&self) -> bool {
        self.file_preview.has_season_figures && self.upload.carry().is_none()
    }

    fn sort(&mut self, refusals: Vec<Refusal>, permissions: ImportPermissions) {
        self.problems.clear();
        for refusal in refusals {
            if refusal.code == Code::DiffersFromRecord && !permissions.correct {
                // The page offers the correction itself, so the fix that suggests one is dropped.
                let fixes = refusal.fixes.iter().filter(|fix| fix.step != Step::Correct).cloned().collect();
                self.differences.push(Refusal { fixes, ..refusal });
                continue;
            }
            let Some(name) = self.unknown_name(&refusal).map(str::to_owned) else {
                self.problems.push(refusal);
                continue;
            };
            let answer =
                self.names.iter().find(|(known, _)| *known == name).map(|(_, answer)| answer.as_str());
            if answer != Some(SOMEONE_NEW) || permissions.add_bowlers || refusal.code == Code::AmbiguousName {
                self.problems.push(refusal);
            }
            if answer.is_none() {
                self.names.push((name, String::new()));
            }
        }
    }

    /// Returns the name in the file that a refusal is about, if picking a bowler would resolve the refusal.
    pub fn unknown_name(&self, refusal: &Refusal) -> Option<&str> {
        let is_about_a_name = matches!(refusal.code, Code::UnknownBowler | Code::AmbiguousName);
        if !is_about_a_name || self.upload.kind == FileKind::Roster {
            return None;
        }
        let place = refusal.place.as_ref()?;
        let line = place.line()?;
        let row = self.file_preview.rows.binary_search_by_key(&line, |row| row.line).ok()?;
        let bowlers = &self.file_preview.rows[row].bowlers;
        let bowler = bowlers.iter().find(|bowler| bowler.place.column == place.column).or(bowlers.first());
        bowler.map(|bowler| bowler.value.as_str()).or(self.upload.get("bowler"))
    }
}
