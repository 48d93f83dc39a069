//! Downloading, verifying, rebuilding and backing up. Nothing here needs a season to be readable.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    form::{Answers, Field, Form, Typed},
    heading, page,
    panels::{Outcome, Panel, Panels},
    plain_urls,
};
use crate::{
    app::Result,
    league::{Code, refuse},
    web::advice::Adviser,
    web::frame::{Managing, Page, PageResult, Visit},
};

const TITLE: &str = "Safekeeping";

pub async fn show(Managing(visit): Managing) -> Page {
    let download = html! {
        section.card.sheet {
            h2 { "Download the league" }
            p {
                "One file holds every season and its whole history, contact details included. Keep it somewhere \
                 safe, or give it to the next secretary, who can " a href="/restore" { "load it" }
                " on their own computer. Accounts and passwords are not in it."
            }
            a.button.primary href={ "/api/v1" (visit.urls.bare("/export")) } { "Download the league" }
        }
    };
    safekeeping_page(&visit, html! { (download) (panels(&visit).markup()) })
}

pub async fn submit(Managing(visit): Managing, typed: Typed) -> PageResult<Response> {
    let mut panels = panels(&visit);
    let (sent, answers) = panels.read(&typed).await?;
    let outcome = match sent {
        "verify" => async { verify(&visit, answers?).await }.await,
        "rebuild" => rebuild(&visit).await.map(|()| panels.said("every figure was rebuilt from the history")),
        _ => back_up(&visit).await,
    };
    panels.answer(sent, outcome, |forms| safekeeping_page(&visit, forms))
}

async fn verify(visit: &Visit, answers: Answers) -> Result<Outcome> {
    let printed = match (answers.text("entry").parse().ok(), answers.text("hash").as_str()) {
        (None, "") => None,
        (Some(entry), hash) => Some((entry, hash.parse().map_err(|why| Code::InvalidValue.because(why))?)),
        (None, _) => refuse!(InvalidValue, "give the entry's number too"),
    };
    let found = visit.app.verify(&visit.access.target(None), printed).await?;
    Ok(Outcome::Shown(html! {
        @for problem in &found.problems { p.notice.bad.sheet { (Adviser::in_league(&visit.urls).tell(problem)) } }
        @for passed in &found.passed { p.notice.good.sheet { (passed) } }
    }))
}

async fn rebuild(visit: &Visit) -> Result<()> {
    visit.app.rebuild(&visit.access.target(None)).await?.into_iter().try_for_each(|(_, outcome)| outcome)
}

/// It copies every league, so it is the administrator's.
async fn back_up(visit: &Visit) -> Result<Outcome> {
    visit.visitor.caller.check_administrator()?;
    let file = visit.app.back_up(None).await?;
    Ok(Outcome::Shown(html! {
        div.notice.good.sheet { "The copy is made and checked:" code.secret { (file.display()) } }
    }))
}

fn panels(visit: &Visit) -> Panels {
    let printed = [
        Field::number("entry", "Entry", 1..=i32::MAX.into()).hint("Both are at the foot of the sheet."),
        Field::text("hash", "Hash"),
    ];
    let printed = printed.map(|field| field.optional().under("Compare with a printed standings sheet"));
    let mut panels = vec![Panel::new(
        "verify",
        "Verify the records",
        "Checks that nothing in the history was lost or altered, and that every figure agrees with it.",
        Form::new(printed),
    )];
    if visit.visitor.caller.is_administrator() {
        let about = "Copies every league and account into a folder on the computer that runs pinfall.";
        panels.push(Panel::new("back-up", "Back up now", about, Form::new([])));
    }
    let about =
        "Works everything out again from the history. It is safe, and needed only if verifying says so.";
    panels.push(Panel::new("rebuild", "Rebuild", about, Form::new([])).folded());
    Panels { address: plain_urls(visit).page("/office/safekeeping"), panels }
}

fn safekeeping_page(visit: &Visit, body: Markup) -> Page {
    page(visit, TITLE, html! { (heading(&plain_urls(visit), None, TITLE, "")) (body) })
}
