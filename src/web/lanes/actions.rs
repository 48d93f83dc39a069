//! What the buttons of ball-by-ball entry do.

use axum::{
    Form,
    response::{IntoResponse, Redirect, Response},
};
use maud::html;
use serde::Deserialize;
use uuid::Uuid;

use super::{Asked, choice::Choice, entry, read_choice};
use crate::{
    app::{
        Command, Error,
        commands::{EnterNight, NightLine, Roll, ScoreLine, TakeBackBall},
    },
    league::{Position, TeamId, Week},
    server::Problem,
    web::{
        advice::Adviser,
        frame::{PageResult, Scoring, Visit},
    },
};

type Kept = Asked<Vec<(String, String)>>;

/// A button, and the card that it was under.
#[derive(Deserialize)]
pub struct Pressed {
    command_id: Uuid,
    week: Week,
    team: TeamId,
    team_name: String,
    game: u8,
    position: u8,
    bowler: String,
    #[serde(default)]
    is_new: bool,
    version: Position,
    #[serde(default)]
    mark: String,
}

pub async fn ball(
    Scoring(visit): Scoring,
    query: Kept,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let mut choice = read_choice(query)?;
    let kept = choice.clone();
    let roll = Roll {
        bowler: pressed.bowler.clone(),
        balls: vec![pressed.mark.clone()],
        week: pressed.week,
        game: pressed.game,
        team: Some(pressed.team_name.clone()),
        position: Some(pressed.position),
        date: choice.on,
        add_bowlers: pressed.is_new,
        expected_version: Some(pressed.version),
    };
    choice.substitutes.remove(&(pressed.team, pressed.position));
    pressed.record(visit, choice, kept, roll).await
}

/// An absentee or a vacancy, for one game.
pub async fn missing(
    Scoring(visit): Scoring,
    query: Kept,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let choice = read_choice(query)?;
    let (scores, expected_versions) = (1..=pressed.game)
        .map(|game| match game == pressed.game {
            true => (pressed.mark.clone(), Some(pressed.version)),
            false => (String::new(), None),
        })
        .unzip();
    let (team, position) = (Some(pressed.team_name.clone()), Some(pressed.position));
    let line = ScoreLine { bowler: pressed.bowler.clone(), scores, team, position, date: choice.on };
    let lines = vec![NightLine {
        line,
        expected_versions,
        void: Vec::new(),
        add_bowler: false,
        newcomer: None,
        clear_date: false,
    }];
    pressed
        .record(
            visit,
            choice.clone(),
            choice,
            EnterNight { week: pressed.week, lines, correct: false, add_bowlers: false },
        )
        .await
}

pub async fn undo(
    Scoring(visit): Scoring,
    query: Kept,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let mut choice = read_choice(query)?;
    let take_back = TakeBackBall {
        week: pressed.week,
        game: pressed.game,
        team: pressed.team_name.clone(),
        position: pressed.position,
        expected_version: pressed.version,
    };
    // Without their first ball, nothing else says that a substitute is in.
    let kept = choice.clone();
    choice.substitutes.insert((pressed.team, pressed.position), pressed.bowler.clone());
    choice.substitutes.retain(|_, name| !name.is_empty());
    choice.position = Some(pressed.position);
    pressed.record(visit, choice, kept, take_back).await
}

impl Pressed {
    /// The page goes on with `next`, or after a refusal with what was `kept`.
    async fn record(
        &self,
        visit: Visit,
        next: Choice,
        kept: Choice,
        command: impl Command,
    ) -> PageResult<Response> {
        let visit = Visit { week: Some(self.week), urls: visit.urls.at_week(self.week), ..visit };
        let error = match visit.app.run(visit.request(self.command_id), command).await {
            Ok(_) => {
                let mut place: Vec<(&str, &dyn ToString)> = vec![("team", &self.team), ("game", &self.game)];
                place.extend(next.position.as_ref().map(|position| ("position", position as _)));
                return Ok(Redirect::to(&next.address(&visit.urls, "/lanes", &place)).into_response());
            }
            Err(error) => error,
        };
        let notice = match &error {
            Error::Conflict(conflict) => {
                html! { "Not recorded: someone else has just changed " (conflict.subject) ". Here it is now." }
            }
            Error::Refused(refusals) => {
                html! { @for refusal in refusals { (Adviser::in_league(&visit.urls).tell(refusal)) " " } }
            }
            Error::Fault(_) => return Err(error.into()),
        };
        let choice = Choice { team: Some(self.team), game: Some(self.game), ..kept };
        Ok((Problem::from(error).status, entry::page(&visit, &choice, Some(&notice)).await?).into_response())
    }
}
