//! The pages that take standings sheets.
//!
//! The server keeps nothing between requests. The page's script holds the files and sends them each time, and the
//! reply is the HTML that goes under them: first a dry run with its questions, and then the result.

mod later_sheets;
mod new_league;

use axum::{
    extract::{FromRequest, Multipart, Request as HttpRequest, multipart::MultipartError},
    http::StatusCode,
    routing::{get, post},
};
use maud::{Markup, html};
use uuid::Uuid;

use crate::{
    app::{Error, Receipt, Request, Result, SystemError},
    forms::{Field, Typed},
    league::{Code, Diagnostic, Input, refusal},
    server::{HttpErrorCode, Problem, uploads},
    sheets::{LARGEST_FILE, Source},
    ui::{Page, PageRoutes, advice::Adviser},
};
pub use new_league::new_league_form;

pub const LATER_SHEETS: &str = "/standings-sheets";

pub fn pages(routes: &mut PageRoutes) {
    routes.office(new_league::PATH, post(new_league::send).layer(uploads()));
    routes.office(
        &format!("/leagues/{{league}}{LATER_SHEETS}"),
        get(later_sheets::show).post(later_sheets::send).layer(uploads()),
    );
}

/// Adds what a page needs if it has one of these forms.
pub fn with_sheet_forms(page: Page) -> Page {
    page.style("standings-sheets.css").module("standings-sheets.js")
}

/// `picker` is the labeled file input.
fn sheet_form(action: &str, picker: Markup) -> Markup {
    html! {
        form.standings-sheets action=(action) method="post" novalidate {
            div.drop-zone { (picker) }
            noscript { p.notice.warn { "This form needs JavaScript." } }
            p.sending role="status" hidden { progress aria-label="Progress" {} " " span {} }
            div.answer tabindex="-1" {}
        }
    }
}

struct SheetUpload {
    /// There is at least one.
    files: Vec<Source>,
    typed: Typed,
}

impl<S: Send + Sync> FromRequest<S> for SheetUpload {
    type Rejection = Problem;

    async fn from_request(request: HttpRequest, state: &S) -> Result<Self, Problem> {
        let cut_short = || HttpErrorCode::MalformedRequest.because("the upload was cut short: try again");
        let unreadable = |error: MultipartError| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => refusal!(
                TooLarge,
                format!("the files are over {} MB", LARGEST_FILE >> 20),
                "choose fewer at a time"
            )
            .into(),
            _ => cut_short(),
        };
        let mut parts = Multipart::from_request(request, state).await.map_err(|_| cut_short())?;
        let mut upload = Self { files: Vec::new(), typed: Typed::default() };
        while let Some(part) = parts.next_field().await.map_err(unreadable)? {
            let name = part.name().unwrap_or_default().to_owned();
            match part.file_name().map(str::to_owned) {
                Some(file) => upload.files.push(Source::new(file, part.bytes().await.map_err(unreadable)?)),
                None => {
                    upload.typed.extend([(name.as_str(), part.text().await.map_err(unreadable)?.as_str())])
                }
            }
        }
        if upload.files.is_empty() {
            return Err(HttpErrorCode::MalformedRequest.because("choose a file"));
        }
        Ok(upload)
    }
}

impl SheetUpload {
    fn is_checked(&self, input: Input) -> bool {
        self.typed.get(input.name()).is_some()
    }

    /// Whether the button that records was pressed.
    fn is_to_be_recorded(&self) -> bool {
        self.typed.get("record").is_some()
    }

    /// Runs `attempt` for real if the button was pressed, and as a dry run if it wasn't or if that was refused.
    async fn try_to<F: Future<Output = Result<Receipt>>>(
        &self,
        request: Request,
        attempt: impl Fn(Request) -> F,
    ) -> Result<ImportAttempt> {
        let request = Request {
            id: self.typed.command_id().unwrap_or_else(Uuid::now_v7),
            confirmed: self.is_checked(Input::Yes),
            reason: self.typed.get(Input::Reason.name()).map(str::to_owned),
            ..request
        };
        let mut setbacks = Vec::new();
        if self.is_to_be_recorded() {
            match attempt(request.clone()).await {
                Ok(receipt) => return Ok(ImportAttempt::Recorded(receipt)),
                Err(Error::Refused(refusals)) => setbacks = refusals,
                Err(other) => return Err(other),
            }
        }
        match attempt(Request { id: Uuid::now_v7(), dry_run: true, ..request }).await {
            Ok(receipt) => Ok(ImportAttempt::Previewed { receipt, setbacks }),
            Err(Error::Refused(refusals)) => Ok(ImportAttempt::Refused(refusals)),
            Err(other) => Err(other),
        }
    }
}

enum ImportAttempt {
    Recorded(Receipt),
    /// `setbacks` says why it was not recorded, if the button was pressed.
    Previewed {
        receipt: Receipt,
        setbacks: Vec<Diagnostic<Code>>,
    },
    Refused(Vec<Diagnostic<Code>>),
}

/// Reading a PDF takes too long for a thread that serves requests.
async fn off_thread<T: Send + 'static>(read: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    Ok(tokio::task::spawn_blocking(read).await.map_err(SystemError::internal)?)
}

fn notice<'d, C: 'd>(
    kind: &str,
    heading: &str,
    diagnostics: impl IntoIterator<Item = &'d Diagnostic<C>>,
    adviser: &Adviser<'_>,
) -> Markup {
    let diagnostics: Vec<_> = diagnostics.into_iter().collect();
    html! {
        @if !diagnostics.is_empty() {
            div.notice.(kind) role=[(kind == "bad").then_some("alert")] {
                p { strong { (heading) } }
                @for diagnostic in diagnostics {
                    p {
                        @if let Some(place) = &diagnostic.place { (place) ": " }
                        (adviser.tell(diagnostic))
                    }
                }
            }
        }
    }
}

/// Draws the end of a preview: what has to be confirmed, and the button that records.
fn confirmation(
    upload: &SheetUpload,
    attempt: &ImportAttempt,
    button: &str,
    adviser: &Adviser<'_>,
) -> Markup {
    let yes = Field::tick(Input::Yes.name(), "I have checked these, and want to go on");
    let reason = Field::text(Input::Reason.name(), "Why is what was recorded being changed?");
    html! {
        @match attempt {
            ImportAttempt::Recorded(_) => {},
            ImportAttempt::Refused(refusals) => (notice("bad", "Nothing has been recorded.", refusals, adviser)),
            ImportAttempt::Previewed { receipt, setbacks } => {
                (notice("warn", "Check these against the sheet.", receipt.questions(), adviser))
                @if receipt.needs_confirming { (yes.current(upload.typed.get(Input::Yes.name()))) }
                @if receipt.is_correction { (reason.current(upload.typed.get(Input::Reason.name()))) }
                @if !setbacks.is_empty() {
                    div.notice.bad role="alert" {
                        p { strong { "Nothing has been recorded." } }
                        @if setbacks.iter().any(|it| it.code == Code::NeedsConfirming) { p { "Check the box above first." } }
                        @for setback in setbacks.iter().filter(|it| it.code != Code::NeedsConfirming) { p { (adviser.tell(setback)) } }
                    }
                }
            },
        }
        (upload.typed.command_id_field())
        p.actions { button.primary name="record" value="yes" { (button) } }
    }
}
