//! Ball-by-ball entry: choosing the week, the team and the game.

use chrono::Local;
use maud::{Markup, html};

use super::{
    Asked,
    choice::Choice,
    console::Console,
    day::{self, Day},
    read_choice,
};
use crate::{
    league::{Match, TeamId, Week},
    projections::{Figures, Lane},
    reports::capitalised,
    web::{
        frame::{Page, PageResult, Scoring, Tab, Urls, Visit},
        night::{matches_to_score, nothing_to_score, week_picker},
    },
};

pub const TITLE: &str = "Score lanes";

pub async fn show(Scoring(visit): Scoring, query: Asked<Vec<(String, String)>>) -> PageResult<Page> {
    page(&visit, &read_choice(query)?, None).await
}

pub async fn page(visit: &Visit, choice: &Choice, notice: Option<&Markup>) -> PageResult<Page> {
    let snapshot = visit.app.snapshot(&visit.access.viewpoint(visit.season.clone(), None)).await?;
    let (figures, today) = (snapshot.figures(), Local::now().date_naive());
    let week = visit.week.or(figures.week_on(today)).unwrap_or_else(|| figures.week_to_score());
    figures.season.check_week(week)?;
    let (urls, matches) = (visit.urls.now().at_week(week), matches_to_score(visit, figures, week));
    let chosen = choice.team.and_then(|team| Some((team, matches.iter().find(|pairing| pairing.has(team))?)));
    let body = match (nothing_to_score(visit, figures, &matches), chosen) {
        (None, Some((team, pairing))) => match Day::of(figures, team, week, choice, today) {
            Day::InDoubt(due) => {
                html! { h1.unseen { (TITLE) } (day::question(&urls, team, week, due, today)) }
            }
            Day::Known(on) => {
                // It then lasts through midnight, and from one game to the next.
                let day = on.or(figures.postponement(pairing, week).flatten()).or(figures.season.date(week));
                let (lane, choice) =
                    (choose_game(figures, team, week, choice), Choice { on: day, ..choice.clone() });
                let entered = visit.app.entered_in_order(&snapshot, week, team).await?;
                Console { figures, urls, week, team, lane, choice: &choice, entered }.drawn(pairing, notice)
            }
        },
        (nothing, _) => html! {
            div.page-head {
                div {
                    h1 { (TITLE) }
                    p { (capitalised(&figures.week_name(week))) ". Choose the team whose balls you will enter." }
                }
                (week_picker(figures, &urls, "/lanes", week))
            }
            (nothing.unwrap_or_else(|| teams(figures, &urls, &matches)))
        },
    };
    let body =
        html! { div #lane data-waiting={ "pinfall:ball:" (snapshot.head.id) ":" } { (waiting()) (body) } };
    Ok(visit.page(TITLE, body).tab(Tab::Lanes).style("lanes.css").module("lanes.js"))
}

fn waiting() -> Markup {
    html! {
        p #waiting .notice.warn role="alert" hidden {
            span data-delay="offline" { "No connection. The ball is kept, and will be sent as soon as it is back." }
            span data-delay="signed-out" {
                a href="/sign-in" target="_blank" { "Sign in again, in a new tab" } ", and the ball will be sent."
            }
        }
    }
}

fn choose_game<'f>(figures: &'f Figures<'f>, team: TeamId, week: Week, choice: &Choice) -> Lane<'f> {
    let last = figures.season.games_in(week);
    let lane = |number: u8| Lane::of(figures, team, week, number.clamp(1, last));
    let unfinished = || {
        let first = choice.from.unwrap_or_else(|| Lane::latest(figures, team, week).number);
        (first..last).find(|&number| figures.bowls_in(team, week, number) && lane(number).up().is_some())
    };
    lane(choice.game.or_else(unfinished).unwrap_or(last))
}

fn teams(figures: &Figures<'_>, urls: &Urls, matches: &[Match]) -> Markup {
    html! { div.cards {
        @for pairing in matches { section.card {
            @if let Some(lanes) = &pairing.lanes { h3 { "Lanes " (lanes) } }
            p.actions { @for team in pairing.teams() {
                a.button href=(urls.page_with("/lanes", &[("team", &team)])) { (figures.season.team_name(team)) }
            } }
        } }
    } }
}
