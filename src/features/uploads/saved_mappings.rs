//! Remembers what the user chose for a recorded upload, and fills in the first preview of a later file that has
//! the same headings.

use std::collections::BTreeSet;

use super::{form::UploadForm, kinds};
use crate::{
    app::{
        Result, SystemError,
        imports::{
            calendar_of,
            remembered_matches::{Matched, SavedChoices, keep_matched, matched},
        },
    },
    league::{Input, Season},
    sheets::{self, FileKind, KnownNames, PreviewRow, Systems},
    ui::Visit,
};

/// The number of lines at the top of a file that are searched for a header.
const TOP: usize = 100;
/// The answers that are saved as they were given.
const SAVED_ANSWERS: [Input; 2] = [Input::Dates, Input::EmptyTeam];

/// Adds what the form doesn't send: the league's names, the file's kind, and the choices that were saved.
pub async fn complete(visit: &Visit, mut upload: UploadForm) -> Result<UploadForm> {
    let snapshot = visit.app.snapshot(&visit.access.read_context(visit.season.clone(), None)).await?;
    let season = snapshot.season().clone();
    upload.source.known = KnownNames::of(&snapshot.state().league.people, &season);
    upload.source.systems = Systems::of(&season, None);
    let matched = matched(&visit.app, &visit.access).await?;
    let fill_in = move || {
        if upload.lacks_kind() {
            upload.kind = FileKind::of(&upload.source, &upload.read_options(), &calendar_of(&season))
                .unwrap_or_default();
        }
        // Once a preview has been shown, its controls supply every answer, so nothing is recalled.
        if upload.all("column").next().is_none() && upload.confirmed.is_none() {
            recall_choices(&mut upload, &matched);
            recall_teams(&mut upload, &matched, &season);
        }
        upload
    };
    Ok(tokio::task::spawn_blocking(fill_in).await.map_err(SystemError::internal)?)
}

fn recall_choices(upload: &mut UploadForm, matched: &Matched) {
    let mut tried = BTreeSet::new();
    // The columns of a file that fits no kind by itself also say which kind it is.
    let applies = |saved: &&SavedChoices| {
        saved.kind == kinds::value_of(upload.kind) || upload.lacks_kind() && !saved.choices.is_empty()
    };
    let candidates: Vec<_> = matched.saved_choices().iter().filter(applies).collect();
    for &saved in candidates.iter().filter(|saved| tried.insert((&saved.kind, &saved.sheet))) {
        let Some(kind) = kinds::with_value(&saved.kind) else { continue };
        let mut options = upload.read_options();
        let mut preview = sheets::preview_file(&upload.source, &options, kind);
        if saved.sheet.as_ref().is_some_and(|sheet| preview.tab_names.contains(sheet)) {
            options.sheet = saved.sheet.clone();
            preview = sheets::preview_file(&upload.source, &options, kind);
        }
        for line in preview.header.iter().chain(preview.rows.iter().take(TOP)) {
            let is_its_header = |other: &&&SavedChoices| {
                (&other.kind, &other.sheet) == (&saved.kind, &saved.sheet) && other.headings == line.cells
            };
            let Some(saved) = candidates.iter().find(is_its_header) else { continue };
            upload.kind = kind;
            if let Some(sheet) = &options.sheet {
                upload.recall(Input::Sheet.name(), sheet);
            }
            if saved.has_chosen_header {
                upload.recall(Input::HeaderRow.name(), &line.line.to_string());
            }
            for choice in &saved.choices {
                upload.recall(Input::Column.name(), choice);
            }
            for (name, answer) in &saved.answers {
                upload.recall(name, answer);
            }
            for row in preview.rows.iter().filter(|row| saved.left_out.contains(&words_of(row))) {
                upload.recall("checked_line", &row.line.to_string());
            }
            return;
        }
    }
}

fn recall_teams(upload: &mut UploadForm, matched: &Matched, season: &Season) {
    if !matched.has_teams() || !upload.kind.names_the_seasons_teams() {
        return;
    }
    for typed in
        sheets::outline(&upload.source, &upload.read_options(), upload.kind, &calendar_of(season)).teams
    {
        if let Some(team) = matched.team(season, &typed) {
            upload.recall("unknown_team", &typed);
            upload.recall("team_is", team);
        }
    }
}

/// Returns a row's cells that have no digits, which are the same from one week's file to the next.
fn words_of(row: &PreviewRow) -> String {
    let words =
        row.cells.iter().filter(|cell| !cell.is_empty() && !cell.contains(|c: char| c.is_ascii_digit()));
    words.map(String::as_str).collect::<Vec<_>>().join(" ")
}

pub async fn keep(visit: &Visit, upload: &UploadForm) -> Result<()> {
    let before = matched(&visit.app, &visit.access).await?;
    let mut matched = before.clone();
    let source = upload.source.clone();
    let options = upload.read_options();
    let kind = upload.kind;
    let look = move || (sheets::preview_file(&source, &options, kind), options);
    let (preview, options) = tokio::task::spawn_blocking(look).await.map_err(SystemError::internal)?;
    // A bowler's row that was left out once may well be wanted next week, and so may any row that reads the same.
    let is_never_a_row = |row: &&PreviewRow| {
        row.left_out == Some(sheets::LeftOutReason::Asked)
            && !words_of(row).is_empty()
            && !row.cells.iter().any(|cell| upload.source.known.is_bowler(cell))
            && !upload.source.known.is_bowler(&words_of(row))
            && preview.rows.iter().all(|other| other.left_out.is_some() || words_of(other) != words_of(row))
    };
    let answer = |input: &Input| Some((input.name().to_owned(), upload.get(input.name())?.to_owned()));
    matched.note_choices(SavedChoices {
        kind: kinds::value_of(kind).to_owned(),
        headings: preview.header.as_ref().map(|header| header.cells.clone()).unwrap_or_default(),
        choices: options.column,
        sheet: options.sheet,
        has_chosen_header: options.header_row.is_some(),
        answers: SAVED_ANSWERS.iter().filter_map(answer).collect(),
        left_out: preview.rows.iter().filter(is_never_a_row).take(TOP).map(words_of).collect(),
    });
    for (typed, team) in upload.team_answers().filter(|(_, team)| !team.is_empty()) {
        matched.note_team(typed, team);
    }
    if matched == before { Ok(()) } else { keep_matched(&visit.app, &visit.access, &matched).await }
}
