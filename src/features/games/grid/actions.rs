//! The requests that the grid's script makes: to calculate the figures for what is typed, and to save it.

use axum::Json;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::match_grid::MatchGrid;
use crate::{
    app::{Conflict, Error, Request, Result, Snapshot},
    features::games::{EnterNight, NightLine},
    league::{Code, FieldAtFault, Input, Refusal, TeamId, Warning, WarningCode, Week},
    projections::sheets::sheet_of,
    reports::what_moved,
    server::Problem,
    ui::{Scoring, Visit, advice::Adviser, blocks},
};

/// The most times that a preview is tried. Withdrawing one refused cell can reveal an error in another, so the
/// retries need a limit.
const MOST_TRIES: usize = 4;
/// The most problems that one try reports. No grid has this many cells.
const MOST_PROBLEMS: usize = 1000;
const RETYPED: &str = "Retyped while the first save was on its way";

/// One match's grid as the script sends it. It has a line for each row, with scores only where the editor
/// changed them.
#[derive(Deserialize)]
pub struct TypedGrid {
    team: TeamId,
    week: Week,
    lines: Vec<NightLine>,
    id: Option<Uuid>,
    reason: Option<String>,
    #[serde(default)]
    keep_handicaps: bool,
    /// Whether the editor has seen and confirmed the [`GridReply::Question`].
    #[serde(default)]
    is_confirmed: bool,
    /// Whether this save changes only cells that the same editor typed and had not yet seen saved.
    #[serde(default)]
    is_retyped: bool,
}

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum GridReply {
    /// The result of a preview. `figures` is the grid, drawn with the editor's own rows.
    Figured {
        figures: String,
        #[serde(flatten)]
        drawn: Drawn,
    },
    Saved(Drawn),
    Refused(Drawn),
    /// Someone else has saved a cell that this editor changed.
    Stale(Drawn),
    /// Nothing is saved until the request is sent again with confirmation. `effects` is HTML.
    Question {
        effects: String,
        needs_reason: bool,
    },
}

#[derive(Serialize)]
pub struct Drawn {
    /// The grid as it is recorded, in HTML.
    grid: String,
    problems: Vec<Marked>,
    /// The warnings, in HTML.
    warnings: Vec<String>,
}

/// A problem and its place in the grid. Without a `game` it concerns the name on the line, and without a `line`
/// it concerns the whole match.
#[derive(PartialEq, Serialize)]
struct Marked {
    line: Option<usize>,
    game: Option<usize>,
    /// The description of the problem, in HTML.
    message: String,
}

pub async fn preview(
    Scoring(visit): Scoring,
    Json(typed): Json<TypedGrid>,
) -> Result<Json<GridReply>, Problem> {
    let mut night = typed.command();
    let mut problems = Vec::new();
    for _ in 0..MOST_TRIES {
        match visit.app.preview(typed.request(&visit), night.clone()).await {
            Ok((snapshot, warnings)) => {
                let figures = typed.grid(&visit, &snapshot).as_typed(&typed.lines).into_string();
                let drawn = typed.recorded(&visit, problems, &warnings).await?;
                return Ok(Json(GridReply::Figured { figures, drawn }));
            }
            Err(Error::Refused(refusals)) => {
                for marked in refusals.iter().take(MOST_PROBLEMS).map(|refusal| Marked::new(refusal, &visit))
                {
                    let line = marked.line.and_then(|line| night.lines.get_mut(line.checked_sub(1)?));
                    line.into_iter().for_each(|line| line.withdraw(marked.game));
                    problems.extend(Some(marked).filter(|new| !problems.contains(new)));
                }
            }
            Err(Error::Conflict(conflict)) => return Ok(Json(typed.stale(&visit, &conflict).await?)),
            Err(fault) => return Err(fault.into()),
        }
    }
    Ok(Json(GridReply::Refused(typed.recorded(&visit, problems, &[]).await?)))
}

pub async fn save(Scoring(visit): Scoring, Json(typed): Json<TypedGrid>) -> Result<Json<GridReply>, Problem> {
    Ok(Json(match typed.try_and_record(&visit).await {
        Ok(answer) => answer,
        Err(Error::Refused(why)) => {
            let mut problems: Vec<_> = why.iter().map(|refusal| Marked::new(refusal, &visit)).collect();
            problems.dedup();
            GridReply::Refused(typed.recorded(&visit, problems, &[]).await?)
        }
        Err(Error::Conflict(conflict)) => typed.stale(&visit, &conflict).await?,
        Err(fault) => return Err(fault.into()),
    }))
}

impl TypedGrid {
    async fn try_and_record(&self, visit: &Visit) -> Result<GridReply> {
        if let Some(question) = self.question(visit).await? {
            return Ok(question);
        }
        match visit.app.run(self.request(visit), self.command()).await {
            Ok(receipt) => Ok(GridReply::Saved(self.recorded(visit, Vec::new(), &receipt.warnings).await?)),
            // Someone else has saved since the dry run, and as a result this save needs confirmation.
            Err(Error::Refused(why)) if why.iter().all(|refusal| refusal.code == Code::NeedsConfirming) => {
                self.question(visit).await?.ok_or(Error::Refused(why))
            }
            Err(error) => Err(error),
        }
    }

    /// Returns the question that the editor must answer before saving, if there is one. A correction raises a
    /// question. So does a probable mistake, or a change that affects another night that has been bowled.
    async fn question(&self, visit: &Visit) -> Result<Option<GridReply>> {
        let trial = visit
            .app
            .run(Request { dry_run: true, confirmed: false, ..self.request(visit) }, self.command())
            .await?;
        if trial.repeated || trial.events == 0 {
            return Ok(None);
        }
        let needs_reason = trial.is_correction && self.reason().is_none();
        let mut is_doubtful = trial.needs_confirming;
        if !trial.moved.is_empty() {
            let current = visit.snapshot().await?.figures().current_week();
            is_doubtful |= trial.moved.iter().any(|moved| moved.week != self.week && moved.week <= current);
        }
        let effects = html! {
            div {
                @for warning in told(visit, &trial.warnings) { p.notice.warn { (warning) } }
                @if trial.is_correction || !trial.moved.is_empty() { (blocks(&what_moved(&trial.moved), &visit.urls)) }
            }
        };
        let is_open = needs_reason || (is_doubtful && !self.is_confirmed);
        Ok(is_open.then(|| GridReply::Question { effects: effects.into_string(), needs_reason }))
    }

    /// Builds the command, with corrections always allowed. That is safe because the cells' versions ensure
    /// that only scores the editor saw are corrected, and the command loop demands a reason.
    fn command(&self) -> EnterNight {
        let mut lines = self.lines.clone();
        lines.iter_mut().for_each(NightLine::strike_out_dashes);
        EnterNight { week: self.week, lines, correct: true, add_bowlers: false }
    }

    fn reason(&self) -> Option<String> {
        self.reason.clone().or(self.is_retyped.then(|| RETYPED.into()))
    }

    fn request(&self, visit: &Visit) -> Request {
        let request = visit.request(self.id.unwrap_or_else(Uuid::now_v7));
        Request {
            reason: self.reason(),
            keep_handicaps: self.keep_handicaps,
            confirmed: self.is_confirmed,
            ..request
        }
    }

    fn grid<'f>(&self, visit: &Visit, snapshot: &'f Snapshot) -> MatchGrid<'f> {
        MatchGrid::new(visit, snapshot, self.week, sheet_of(snapshot.figures(), self.team, self.week))
    }

    async fn recorded(&self, visit: &Visit, problems: Vec<Marked>, warnings: &[Warning]) -> Result<Drawn> {
        let snapshot = visit.snapshot().await?;
        let grid = self.grid(visit, &snapshot).as_recorded().into_string();
        // The grid shows its own warnings about scores, and the page says when a week has no matches, so both
        // kinds are dropped here.
        let mut warnings = warnings.to_vec();
        warnings
            .retain(|warning| ![WarningCode::FarFromAverage, WarningCode::NoMatch].contains(&warning.code));
        Ok(Drawn { grid, problems, warnings: told(visit, &warnings).map(Markup::into_string).collect() })
    }

    async fn stale(&self, visit: &Visit, conflict: &Conflict) -> Result<GridReply> {
        let message = html! { "Someone else has just changed " (conflict.subject) ". Look at it again." };
        let problems = vec![Marked { line: None, game: None, message: message.into_string() }];
        Ok(GridReply::Stale(self.recorded(visit, problems, &[]).await?))
    }
}

fn told<'a>(visit: &'a Visit, warnings: &'a [Warning]) -> impl Iterator<Item = Markup> + 'a {
    warnings.iter().map(|warning| Adviser::in_league(&visit.urls).tell(warning))
}

impl Marked {
    fn new(refusal: &Refusal, visit: &Visit) -> Self {
        let (line, game) = refusal.place.as_ref().map_or((None, None), |place| (place.line(), place.column));
        // One date serves a whole postponed match, so a missing date is reported once, not under every score.
        if refusal.field == Some(FieldAtFault::Input(Input::Date)) {
            let told = Adviser::in_league(&visit.urls).tell(&Refusal { place: None, ..refusal.clone() });
            return Self { line: None, game: None, message: told.into_string() };
        }
        // These errors are fixed differently in the grid than in a file, so the suggested fixes are replaced.
        let (game, fixes) = match refusal.code {
            Code::UnknownBowler | Code::AmbiguousName => {
                (None, vec!["type the name, and choose it from the list. A vacancy's score is v".into()])
            }
            Code::LineupFull => (game, vec!["clear one of the two scores".into()]),
            _ => (game, refusal.fixes.clone()),
        };
        let told = Adviser::in_league(&visit.urls).tell(&Refusal { fixes, ..refusal.clone() });
        Self { line, game, message: told.into_string() }
    }
}
