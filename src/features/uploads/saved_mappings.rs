//! Remembers how a recorded upload's columns and teams were matched, and fills in a later upload's first
//! preview with those matches.

use super::form::UploadForm;
use crate::{
    app::{
        Result, SystemError,
        imports::{calendar_of, matched},
    },
    league::Season,
    sheets::{self, PreviewRow},
    ui::Visit,
};

/// The number of lines at the top of a file that are searched for a header.
const TOP: usize = 30;

pub async fn recall(visit: &Visit, season: &Season, mut upload: UploadForm) -> Result<UploadForm> {
    // Once a preview has been shown, its controls supply every answer, so nothing is recalled.
    if upload.all("column").next().is_some() {
        return Ok(upload);
    }
    let matched = matched::matched(&visit.app, &visit.access).await?;
    let season = season.clone();
    if matched == Default::default() {
        return Ok(upload);
    }
    let fill_in = move || {
        let file_preview = sheets::preview_file(&upload.source, &upload.read_options(), upload.kind);
        let top = file_preview
            .header
            .iter()
            .chain(file_preview.rows.iter().take(TOP))
            .map(|row| row.cells.as_slice());
        for choice in matched.columns(upload.get("kind").unwrap_or_default(), top) {
            upload.recall("column", choice);
        }
        if matched.has_teams() {
            for typed in
                sheets::team_names(&upload.source, &upload.read_options(), upload.kind, &calendar_of(&season))
            {
                if let Some(team) = matched.team(&season, &typed) {
                    upload.recall("unknown_team", &typed);
                    upload.recall("team_is", team);
                }
            }
        }
        upload
    };
    Ok(tokio::task::spawn_blocking(fill_in).await.map_err(SystemError::internal)?)
}

pub async fn keep(visit: &Visit, upload: &UploadForm) -> Result<()> {
    let before = matched::matched(&visit.app, &visit.access).await?;
    let mut matched = before.clone();
    let options = upload.read_options();
    if !options.column.is_empty() || before != Default::default() {
        let source = upload.source.clone();
        let kind = upload.kind;
        let choices = options.column.clone();
        let look = move || sheets::preview_file(&source, &options, kind).header;
        if let Some(PreviewRow { cells, .. }) =
            tokio::task::spawn_blocking(look).await.map_err(SystemError::internal)?
        {
            matched.note_columns(upload.get("kind").unwrap_or_default(), &cells, choices);
        }
    }
    for (typed, team) in upload.team_answers().filter(|(_, team)| !team.is_empty()) {
        matched.note_team(typed, team);
    }
    if matched == before { Ok(()) } else { matched::keep_matched(&visit.app, &visit.access, &matched).await }
}
