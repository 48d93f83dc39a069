//! The handlers for the buttons of ball-by-ball entry.

use axum::{
    Form,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use uuid::Uuid;

use super::{QueryResult, choice::Choice, console::KeypadMessage, entry, pressed::Pressed, read_choice};
use crate::{
    app::{Command, Error, Request},
    features::games::{EnterNight, NightLine, Roll, ScoreLine, TakeBackBall},
    league::{Code, Refusal},
    server::Problem,
    ui::{PageResult, Scoring, Visit, advice::Adviser},
};

type AddressParameters = QueryResult<Vec<(String, String)>>;

pub async fn ball(
    Scoring(visit): Scoring,
    query: AddressParameters,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let kept = read_choice(query)?;
    let roll = Roll {
        bowler: pressed.bowler.clone(),
        balls: vec![pressed.mark.clone()],
        week: pressed.week,
        game: pressed.game,
        team: Some(pressed.team_name.clone()),
        position: Some(pressed.position),
        date: kept.on,
        add_bowlers: pressed.is_new,
        expected_version: Some(pressed.version),
    };
    let mut next = Choice { rolled: Some(pressed.position), ..kept.clone() };
    next.substitutes.remove(&pressed.slot());
    pressed.record(visit, "/lanes/ball", next, kept, roll).await
}

/// Records an absentee or a vacancy for one game.
pub async fn missing(
    Scoring(visit): Scoring,
    query: AddressParameters,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let choice = read_choice(query)?;
    let mut scores = Vec::new();
    let mut expected_versions = Vec::new();
    for game in 1..=pressed.game {
        if game == pressed.game {
            scores.push(pressed.mark.clone());
            expected_versions.push(Some(pressed.version));
        } else {
            scores.push(String::new());
            expected_versions.push(None);
        }
    }
    let team = Some(pressed.team_name.clone());
    let position = Some(pressed.position);
    let line = ScoreLine { bowler: pressed.bowler.clone(), scores, team, position, date: choice.on };
    let lines = vec![NightLine {
        line,
        expected_versions,
        void: Vec::new(),
        add_bowler: false,
        newcomer: None,
        clear_date: false,
    }];
    let night = EnterNight { week: pressed.week, lines, correct: false, add_bowlers: false };
    pressed.record(visit, "/lanes/missing", choice.clone(), choice, night).await
}

pub async fn undo(
    Scoring(visit): Scoring,
    query: AddressParameters,
    Form(pressed): Form<Pressed>,
) -> PageResult<Response> {
    let kept = read_choice(query)?;
    let take_back = TakeBackBall {
        week: pressed.week,
        game: pressed.game,
        team: pressed.team_name.clone(),
        position: pressed.position,
        expected_version: pressed.version,
    };
    let mut next = Choice { again: Some(pressed.position), ..kept.clone() };
    // Once a substitute's first ball is taken back, nothing recorded shows that they are in, so the URL has to
    // keep them.
    if !pressed.bowler.is_empty() {
        next.put_in(pressed.slot(), pressed.bowler.clone());
    }
    pressed.record(visit, "/lanes/undo", next, kept, take_back).await
}

impl Pressed {
    /// Runs the command. The page continues with the choice `next` on success, and with `kept` after a refusal.
    /// `path` is where the form was posted.
    async fn record(
        self,
        visit: Visit,
        path: &str,
        next: Choice,
        kept: Choice,
        command: impl Command,
    ) -> PageResult<Response> {
        let visit = Visit { week: Some(self.week), urls: visit.urls.at_week(self.week), ..visit };
        let request = Request { confirmed: self.confirmed, ..visit.request(self.command_id) };
        let Err(error) = visit.app.run(request, command).await else {
            let mut place: Vec<(&str, &dyn ToString)> = vec![("team", &self.team), ("game", &self.game)];
            place.extend(next.again.as_ref().map(|position| ("again", position as _)));
            place.extend(next.rolled.as_ref().map(|position| ("rolled", position as _)));
            return Ok(Redirect::to(&next.address(&visit.urls, "/lanes", &place)).into_response());
        };
        let choice = Choice { team: Some(self.team), game: Some(self.game), ..kept };
        let notice = match &error {
            Error::Conflict(conflict) => KeypadMessage::Refusal(html! {
                "Not recorded: someone else has just changed " (conflict.subject) ". Here it is now."
            }),
            Error::Refused(refusals) if refusals.iter().all(|it| it.code == Code::NeedsConfirming) => {
                KeypadMessage::Question(self.question(&visit, path, &choice, refusals))
            }
            Error::Refused(refusals) => KeypadMessage::Refusal(html! {
                @for refusal in refusals { (Adviser::in_league(&visit.urls).tell(refusal)) " " }
            }),
            Error::System(_) => return Err(error.into()),
        };
        Ok((Problem::from(error).status, entry::page(&visit, &choice, Some(notice)).await?).into_response())
    }

    /// Asks the scorer to confirm. The confirm button sends the same request again, marked as confirmed.
    fn question(self, visit: &Visit, path: &str, choice: &Choice, questions: &[Refusal]) -> Markup {
        let again = Self { command_id: Uuid::now_v7(), confirmed: true, ..self };
        let place: [(&str, &dyn ToString); 3] =
            [("team", &again.team), ("game", &again.game), ("position", &again.position)];
        let buttons = html! {
            p.actions {
                button #confirm .primary name="mark" value=(again.mark) { "Yes, record it" }
                a #cancel .button href=(choice.address(&visit.urls, "/lanes", &place)) { "No, go back" }
            }
        };
        html! {
            h2 #up tabindex="-1" { "Not recorded yet: is this what you mean?" }
            @for question in questions { p.notice.warn role="alert" { (Adviser::in_league(&visit.urls).tell(question)) } }
            (again.form(&choice.address(&visit.urls, path, &[]), buttons))
        }
    }
}
