//! The preview of an upload: the file's rows with their problems, followed by the confirmation form.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{form::UploadForm, options, outline, trial::Trial};
use crate::{
    app::{Error, Receipt, Result, Snapshot},
    league::{Code, Input},
    reports::what_moved,
    sheets::{FileKind, LeftOutReason, PreviewRow},
    ui::{Visit, advice::Adviser, blocks, command_id, sentence},
};

/// The number of rows that are always shown. Later rows are shown only if they have a diagnostic.
const FIRST_ROWS: usize = 120;
const MOST_ROWS: usize = 1000;
const MOST_WARNINGS: usize = 20;

/// A problem in the file or a difference from the record, with the column that it is about.
struct RowProblem {
    tone: &'static str,
    column: Option<usize>,
    words: Markup,
}

/// The diagnostics by line number. Those under `None` belong to no row that is shown.
type Diagnostics = BTreeMap<Option<usize>, Vec<RowProblem>>;

pub fn drawn(visit: &Visit, trial: &Trial, failure: Option<&str>) -> Markup {
    let adviser = options::adviser(&trial.upload, &visit.urls);
    let diagnostics = diagnostics(trial, &adviser);
    html! { div #preview {
        h2 { (trial.upload.source.name) }
        (outline::drawn(trial, visit.urls.region))
        @if let Some(failure) = failure { p.notice.bad role="alert" { (failure) } }
        @if trial.receipt.is_none() {
            div.notice.bad role="alert" {
                p { strong { "It can't be recorded yet." } " Settle what is marked, or fix the file and choose it again." }
                @for diagnostic in diagnostics.get(&None).into_iter().flatten().take(MOST_WARNINGS) { p { (diagnostic.words) } }
            }
        }
        @if trial.file_preview.is_from_lanes { p.notice { "This is a score file from the lanes. Its night is laid out below." } }
        @if trial.upload.is_recalled { p.notice { "It is read as you matched it before." } }
        (options::reading(trial))
        @if trial.file_preview.has_season_figures { (options::season_figures(trial)) }
        @if !trial.teams.is_empty() { (options::unknown_teams(trial)) }
        @if !trial.names.is_empty() { (options::unknown_names(trial)) }
        @if !trial.file_preview.rows.is_empty() { (rows(trial, &diagnostics)) }
        @if trial.must_ask_about_figures() {
            p.notice.warn { "First say whether the " a href="#carry" { "pins, games and highs" } " are this season's." }
        } @else if let Some(receipt) = &trial.receipt {
            (confirmation(visit, trial, receipt, &diagnostics))
        }
    } }
}

pub fn season_name(snapshot: &Snapshot) -> &str {
    snapshot.state().league.season(snapshot.season_id).map_or("", |season| &season.name)
}

fn diagnostics(trial: &Trial, adviser: &Adviser<'_>) -> Diagnostics {
    let mut diagnostics = Diagnostics::new();
    let toned = [("bad", &trial.problems), ("warn", &trial.differences)];
    for (tone, refusal) in toned.into_iter().flat_map(|(tone, all)| all.iter().map(move |one| (tone, one))) {
        let (line, column) =
            refusal.place.as_ref().map_or((None, None), |place| (place.line(), place.column));
        let shown =
            line.filter(|line| trial.file_preview.rows.binary_search_by_key(line, |row| row.line).is_ok());
        let words = if shown.is_some() { adviser.tell(refusal) } else { adviser.tell_with_place(refusal) };
        diagnostics.entry(shown).or_default().push(RowProblem { tone, column, words });
    }
    diagnostics
}

fn rows(trial: &Trial, diagnostics: &Diagnostics) -> Markup {
    let file_preview = &trial.file_preview;
    let checked = trial.upload.checked_lines();
    let judged = trial.upload.judged_lines();
    let has_boxes = trial.upload.kind != FileKind::Rolls;
    // A box is sent back checked or not, beside a field that says whether the reader checked it by itself.
    let leave_out_box = |row: &PreviewRow| {
        let is_judged = judged.contains(&row.line) && !checked.contains(&row.line)
            || row.left_out.is_some_and(LeftOutReason::is_a_judgment);
        let is_fixed = row.left_out.is_some() && !is_judged && !checked.contains(&row.line);
        html! {
            @if is_judged { input type="hidden" name="judged_line" value=(row.line); }
            label {
                @if has_boxes {
                    input id={ "line-" (row.line) } type="checkbox" name="checked_line" value=(row.line) disabled[is_fixed]
                        checked[row.left_out.is_some() || checked.contains(&row.line) && !judged.contains(&row.line)]
                        aria-label={ "Leave out line " (row.line) };
                }
                (row.line)
            }
        }
    };
    let is_shown = |(index, row): &(usize, &PreviewRow)| {
        *index < FIRST_ROWS
            || diagnostics.contains_key(&Some(row.line))
            || row.left_out.is_some()
            || checked.contains(&row.line)
            || judged.contains(&row.line)
    };
    let shown: Vec<_> =
        file_preview.rows.iter().enumerate().filter(is_shown).map(|(_, row)| row).take(MOST_ROWS).collect();
    let width = shown
        .iter()
        .copied()
        .chain(&file_preview.header)
        .map(|row| row.cells.len())
        .max()
        .unwrap_or_default();
    html! {
        div.table-box { div #rows .scroll.rows tabindex="0" role="group" aria-label="The file's rows" { table {
            thead {
                @if trial.upload.kind != FileKind::Rolls {
                    tr { td.hint { "Leave out" } @for number in 1..=width { td { (options::meaning(trial, number)) } } }
                }
                @if let Some(header) = &file_preview.header {
                    tr { th.num scope="col" { "Line " (header.line) } @for heading in &header.cells { th scope="col" { (heading) } } }
                }
            }
            tbody { @for one in &shown { (row(one, leave_out_box(one), width, diagnostics.get(&Some(one.line)).map_or(&[], Vec::as_slice))) } }
        } } }
        @if shown.len() < file_preview.rows.len() {
            p.hint { (shown.len()) " of its " (file_preview.rows.len()) " rows are shown: the first, and those with something to say." }
        }
    }
}

fn row(row: &PreviewRow, number: Markup, width: usize, diagnostics: &[RowProblem]) -> Markup {
    let tone = |column| {
        diagnostics
            .iter()
            .find(|diagnostic| diagnostic.column == Some(column))
            .map(|diagnostic| diagnostic.tone)
    };
    html! {
        tr.left-out[row.left_out.is_some()] {
            th.num scope="row" { (number) }
            @for index in 0..width { td class=[tone(index + 1)] { (row.cells.get(index).map_or("", String::as_str)) } }
        }
        @if let Some(reason) = row.left_out.filter(|reason| reason.is_a_judgment()) {
            tr.remark { td colspan=(width + 1) { p.hint { "Left out, as " (reason.words()) "." } } }
        }
        @for diagnostic in diagnostics {
            tr.remark data-line=(row.line) { td class=(diagnostic.tone) colspan=(width + 1) { p { (diagnostic.words) } } }
        }
    }
}

fn confirmation(visit: &Visit, trial: &Trial, receipt: &Receipt, diagnostics: &Diagnostics) -> Markup {
    let upload = &trial.upload;
    let differences = trial.differences.len();
    html! {
        section #confirmation .card {
            @if receipt.needs_confirming {
                h2 { "This looks like a mistake. Is it right?" }
                input type="hidden" name=(Input::Yes.name()) value="true";
            }
            (warnings(receipt, &options::adviser(upload, &visit.urls)))
            @if receipt.events == 0 {
                p.notice.good { "Everything in this file is recorded already." }
            } @else {
                @if upload.kind != FileKind::History {
                    p { "It changes the season " strong { (season_name(&trial.snapshot)) } "." }
                }
                p { "The history will say: " strong { (sentence(&receipt.summary)) } }
                @if differences > 0 {
                    h2 { "It differs from the record in " (differences) @if differences == 1 { " place" } @else { " places" } }
                    @for diagnostic in diagnostics.get(&None).into_iter().flatten() { p.notice.warn { (diagnostic.words) } }
                    (blocks(&what_moved(&receipt.moved), &visit.urls))
                    input type="hidden" name="corrects" value=(trial.snapshot.head.entry);
                    @if upload.kind != FileKind::Payments {
                        (options::tick(upload, "keep_handicaps", "Keep later weeks' averages and handicaps as they were bowled"))
                    }
                    (options::input(upload, "reason", "text", "Why is it being changed?", "It goes in the league's history."))
                } @else if !receipt.moved.is_empty() {
                    h2 { "It moves matches that were already bowled" }
                    @if upload.kind == FileKind::Scores {
                        p.notice.warn { "If this is a make-up, " a href="#date" { "give the day that it was bowled" } "." }
                    }
                    (blocks(&what_moved(&receipt.moved), &visit.urls))
                }
                (command_id())
                button #confirm .primary type="button" {
                    @if receipt.needs_confirming {
                        "It is right: record it"
                    } @else if differences > 0 {
                        "Record the correction"
                    } @else {
                        "Record it"
                    }
                }
            }
        }
    }
}

fn warnings(receipt: &Receipt, adviser: &Adviser<'_>) -> Markup {
    let others: Vec<_> = receipt
        .warnings
        .iter()
        .filter(|warning| !receipt.needs_confirming || !warning.needs_confirming())
        .collect();
    let more = others.len().saturating_sub(MOST_WARNINGS);
    html! {
        @if !receipt.warnings.is_empty() {
            div.notice.warn {
                @for question in receipt.questions() { p { strong { (adviser.tell_with_place(question)) } } }
                @for warning in others.iter().take(MOST_WARNINGS) { p { (adviser.tell_with_place(warning)) } }
                @if more > 0 { p { "And " (more) " more." } }
            }
        }
    }
}

pub fn recorded(visit: &Visit, upload: &UploadForm, receipt: &Receipt) -> Markup {
    let (path, next) = match upload.kind {
        _ if upload.get("moving_in").is_some() => ("/office/moving-in", "Go on moving in"),
        FileKind::Scores | FileKind::Rolls | FileKind::Standings => ("", "See the standings"),
        FileKind::Roster | FileKind::Schedule => ("/office", "Go on to the office"),
        FileKind::Payments => ("/money", "See the money"),
        FileKind::History => ("/averages", "See the bowlers"),
    };
    html! { div #preview .recorded {
        p.notice.good role="status" { (sentence(&receipt.summary)) }
        p.actions {
            a #next .button.primary href=(visit.urls.page(path)) { (next) }
            @if visit.urls.is_secretary { a.button href=(visit.urls.page("/history")) { "History, with undo" } }
        }
    } }
}

/// Returns a message that says why a confirmed upload was not recorded. The preview that follows the message
/// gives the details.
pub fn failure(error: Error) -> Result<&'static str> {
    match error {
        Error::Refused(why) if why.iter().all(|refusal| refusal.code == Code::ReasonRequired) => {
            Ok("Nothing was recorded. Say why the record is being changed.")
        }
        Error::Refused(_) | Error::Conflict(_) => {
            Ok("Nothing was recorded, because the league has changed since the preview. Look it over again.")
        }
        fault => Err(fault),
    }
}
