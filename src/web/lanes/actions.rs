//! What the buttons of ball-by-ball entry do.

use axum::{
    Form,
    response::{IntoResponse, Redirect, Response},
};
use maud::html;
use serde::Deserialize;
use uuid::Uuid;

use super::entry::{self, Choice};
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

pub async fn ball(Scoring(visit): Scoring, Form(pressed): Form<Pressed>) -> PageResult<Response> {
    let roll = Roll {
        bowler: pressed.bowler.clone(),
        balls: vec![pressed.mark.clone()],
        week: pressed.week,
        game: pressed.game,
        team: Some(pressed.team_name.clone()),
        position: Some(pressed.position),
        date: None,
        add_bowlers: pressed.is_new,
        expected_version: Some(pressed.version),
    };
    pressed.record(visit, roll).await
}

/// An absentee or a vacancy, for one game.
pub async fn missing(Scoring(visit): Scoring, Form(pressed): Form<Pressed>) -> PageResult<Response> {
    let (scores, expected_versions) = (1..=pressed.game)
        .map(|game| match game == pressed.game {
            true => (pressed.mark.clone(), Some(pressed.version)),
            false => (String::new(), None),
        })
        .unzip();
    let (team, position) = (Some(pressed.team_name.clone()), Some(pressed.position));
    let line = ScoreLine { bowler: pressed.bowler.clone(), scores, team, position, date: None };
    let lines = vec![NightLine { line, expected_versions, void: Vec::new(), add_bowler: false }];
    pressed.record(visit, EnterNight { week: pressed.week, lines, correct: false, add_bowlers: false }).await
}

pub async fn undo(Scoring(visit): Scoring, Form(pressed): Form<Pressed>) -> PageResult<Response> {
    let take_back = TakeBackBall {
        bowler: pressed.bowler.clone(),
        week: pressed.week,
        game: pressed.game,
        team: Some(pressed.team_name.clone()),
        expected_version: Some(pressed.version),
    };
    pressed.record(visit, take_back).await
}

impl Pressed {
    async fn record(&self, visit: Visit, command: impl Command) -> PageResult<Response> {
        let visit = Visit { week: Some(self.week), urls: visit.urls.at_week(self.week), ..visit };
        let error = match visit.app.run(visit.request(self.command_id), command).await {
            Ok(_) => {
                let next = visit.urls.page_with("/lanes", &[("team", &self.team), ("from", &self.game)]);
                return Ok(Redirect::to(&next).into_response());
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
        let choice = Choice { team: Some(self.team), game: Some(self.game), ..Choice::default() };
        Ok((Problem::from(error).status, entry::page(&visit, &choice, Some(&notice)).await?).into_response())
    }
}
