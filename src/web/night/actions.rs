//! What the grid's script asks for: the figures for what is typed, and to save it.

use axum::Json;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::grid::Grid;
use crate::{
    app::{
        Conflict, Error, Request, Result, Snapshot,
        commands::{EnterNight, NightLine},
    },
    league::{Code, Match, Refusal, TeamId, Week},
    projections::Figures,
    reports::what_moved,
    server::Problem,
    web::{
        advice::Adviser,
        frame::{Scoring, Visit, blocks},
    },
};

/// Withdrawing one cell can bring another's fault to light, but not for ever.
const MOST_TRIES: usize = 4;
/// More than any grid has cells.
const MOST_PROBLEMS: usize = 1000;

/// A line for each row of one match's grid, with scores only where the editor changed them.
#[derive(Deserialize)]
pub struct Typed {
    team: TeamId,
    week: Week,
    lines: Vec<NightLine>,
    id: Option<Uuid>,
    reason: Option<String>,
    #[serde(default)]
    keep_handicaps: bool,
}

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Answer {
    /// The grid has the editor's rows.
    Figured(Drawn),
    Saved(Drawn),
    Refused(Drawn),
    /// Someone else has saved a cell that this editor changed.
    Stale(Drawn),
    /// Nothing is saved until it is sent again with a reason.
    Correction {
        moved: String,
    },
}

#[derive(Serialize)]
pub struct Drawn {
    grid: String,
    problems: Vec<Marked>,
}

/// Without a game it is about the line's name, and without a line about the whole match.
#[derive(PartialEq, Serialize)]
struct Marked {
    line: Option<usize>,
    game: Option<usize>,
    /// HTML.
    message: String,
}

pub async fn preview(Scoring(visit): Scoring, Json(typed): Json<Typed>) -> Result<Json<Answer>, Problem> {
    let (mut night, mut problems) = (typed.command(), Vec::new());
    for _ in 0..MOST_TRIES {
        match visit.app.preview(typed.request(&visit), night.clone()).await {
            Ok(snapshot) => {
                let grid = typed.grid(&snapshot, &snapshot.figures()).as_typed(&typed.lines).into_string();
                return Ok(Json(Answer::Figured(Drawn { grid, problems })));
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
    Ok(Json(Answer::Refused(typed.recorded(&visit, problems).await?)))
}

pub async fn save(Scoring(visit): Scoring, Json(typed): Json<Typed>) -> Result<Json<Answer>, Problem> {
    Ok(Json(match visit.app.run(typed.request(&visit), typed.command()).await {
        Ok(_) => Answer::Saved(typed.recorded(&visit, Vec::new()).await?),
        Err(Error::Refused(why)) if why.iter().all(|refusal| refusal.code == Code::ReasonRequired) => {
            let trial = Request { dry_run: true, ..typed.request(&visit) };
            let receipt = visit.app.run(trial, typed.command()).await?;
            let moved = maud::html! { div { (blocks(&what_moved(&receipt.moved), &visit.urls)) } };
            Answer::Correction { moved: moved.into_string() }
        }
        Err(Error::Refused(why)) => Answer::Refused(
            typed.recorded(&visit, why.iter().map(|refusal| Marked::new(refusal, &visit)).collect()).await?,
        ),
        Err(Error::Conflict(conflict)) => typed.stale(&visit, &conflict).await?,
        Err(fault) => return Err(fault.into()),
    }))
}

impl Typed {
    /// The versions see to it that only what the editor saw is corrected, and the loop demands the reason.
    fn command(&self) -> EnterNight {
        EnterNight { week: self.week, lines: self.lines.clone(), correct: true, add_bowlers: false }
    }

    fn request(&self, visit: &Visit) -> Request {
        let request = visit.request(self.id.unwrap_or_else(Uuid::now_v7));
        Request { reason: self.reason.clone(), keep_handicaps: self.keep_handicaps, ..request }
    }

    fn grid<'f>(&self, snapshot: &Snapshot, figures: &'f Figures<'f>) -> Grid<'f> {
        let alone = Match { team: self.team, opponent: None, lanes: None };
        let pairing = figures.season.match_of(self.team, self.week).unwrap_or(alone);
        Grid { figures, week: self.week, pairing, entry: snapshot.head.entry }
    }

    async fn recorded(&self, visit: &Visit, problems: Vec<Marked>) -> Result<Drawn> {
        let snapshot = visit.snapshot().await?;
        Ok(Drawn { grid: self.grid(&snapshot, &snapshot.figures()).as_recorded().into_string(), problems })
    }

    async fn stale(&self, visit: &Visit, conflict: &Conflict) -> Result<Answer> {
        let message =
            maud::html! { "Someone else has just changed " (conflict.subject) ". Look at it again." };
        let message = message.into_string();
        Ok(Answer::Stale(self.recorded(visit, vec![Marked { line: None, game: None, message }]).await?))
    }
}

impl Marked {
    fn new(refusal: &Refusal, visit: &Visit) -> Self {
        let (line, game) = refusal.place.as_ref().map_or((None, None), |place| (place.line, place.column));
        // These are mended in another way here than in a file.
        let (game, mends) = match refusal.code {
            Code::UnknownBowler | Code::AmbiguousName => {
                (None, vec!["type the name, and choose it from the list. A vacancy's score is v".into()])
            }
            Code::LineupFull => (game, vec!["clear one of the two scores".into()]),
            _ => (game, refusal.mends.clone()),
        };
        let told = Adviser::in_league(&visit.urls).tell(&Refusal { mends, ..refusal.clone() });
        Self { line, game, message: told.into_string() }
    }
}
