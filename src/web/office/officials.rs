//! Who may see a league, who may work in it, and handing it over.

use axum::{extract::State, response::Response};
use maud::{Markup, html};

use super::{
    accounts::profiles,
    form::{Answers, Control, Field, Form, Typed},
    heading, page,
    panels::{Outcome, Panel, Panels},
    plain_urls, present,
};
use crate::{
    app::{
        Result,
        access::{GrantRole, HandOver, Profile},
    },
    server::Server,
    web::frame::{Managing, Page, PageResult, Visit},
};

const TITLE: &str = "Sharing and officials";

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let (officials, panels) = gather(&visit).await?;
    Ok(officials_page(&visit, &officials, panels.markup()))
}

pub async fn submit(
    State(server): State<Server>,
    Managing(visit): Managing,
    typed: Typed,
) -> PageResult<Response> {
    let (officials, mut panels) = gather(&visit).await?;
    let (sent, answers) = panels.read(&typed).await?;
    let outcome = async { act(&server, &visit, &panels, sent, answers?).await }.await;
    let officials = if outcome.is_ok() { Vec::new() } else { officials };
    panels.answer(sent, outcome, |forms| officials_page(&visit, &officials, forms))
}

async fn act(
    server: &Server,
    visit: &Visit,
    panels: &Panels,
    sent: &str,
    answers: Answers,
) -> Result<Outcome> {
    let (app, caller, league) = (&visit.app, &visit.visitor.caller, &visit.access.league.id.to_string());
    let (account, invite) = (answers.text("account"), answers.text("has_account").is_empty());
    let linked = |link: Option<_>| link.map(|link| Outcome::link(server, &account, &link));
    Ok(match sent {
        "public" => {
            let public = answers.text("public") == "true";
            app.set_public(caller, league, public).await?;
            panels.said(if public { "anyone can now see the league" } else { "the league is now private" })
        }
        "invite" => {
            let grant = GrantRole { invite, ..answers.without("has_account").parse()? };
            let link = app.grant(caller, league, visit.season.clone(), &grant).await?;
            linked(link).unwrap_or_else(|| panels.said(format!("the role is given to {account}")))
        }
        "hand-over" => {
            let link = app.hand_over(caller, league, &HandOver { account: account.clone(), invite }).await?;
            linked(link)
                .unwrap_or_else(|| Outcome::Said("/".into(), format!("the secretary is now {account}")))
        }
        _ => {
            app.revoke(caller, league, &account).await?;
            let is_own = caller.account().is_some_and(|own| own.name == account);
            let next = if is_own { "/".into() } else { panels.address.clone() };
            Outcome::Said(next, format!("the league has taken back every role of {account}"))
        }
    })
}

async fn gather(visit: &Visit) -> Result<(Vec<Profile>, Panels)> {
    let officials = visit.app.officials(&visit.visitor.caller, &visit.access.league.id.to_string()).await?;
    let snapshot = present(visit).await?;
    let teams = snapshot.state.season(snapshot.season_id).teams_by_number();
    let teams = Control::pick(teams.iter().map(|team| &team.name));
    let who = || {
        [
            Field::text("account", "Their name"),
            Field::tick("has_account", "They already sign in here, with that name"),
        ]
    };
    let seen = [("false", "Only its officials, once signed in"), ("true", "Anyone with its address")];
    let roles =
        [("scorer", "A scorer, who enters one team's open matches"), ("secretary", "A secretary, like you")];
    let role = [
        Field::one_of("role", "Role", &roles).value("scorer"),
        Field::new("team", "A scorer's team", teams).or("None"),
    ];
    let mut panels = vec![
        Panel::new(
            "public",
            "Set who can see the league",
            "Member numbers, contact details and the reasons for corrections are never public.",
            Form::new([Field::one_of("public", "Standings, scores and averages are for", &seen).value(visit.access.is_public)]),
        ),
        Panel::new("invite", "Invite someone", "You get a link to send them.", Form::new([who(), role].concat())),
        Panel::new(
            "hand-over",
            "Hand the league over",
            "They become its only secretary. If they will use their own computer, download the league for them instead.",
            Form::new([&who()[..], &[Field::agreed("The present secretaries lose their access")]].concat()),
        )
        .folded(),
    ];
    if !officials.is_empty() {
        let whose =
            Field::new("account", "Whose", Control::pick(officials.iter().map(|official| &official.name)));
        let about = "What they recorded stays in the history.";
        panels.push(Panel::new("revoke", "Take a role away", about, Form::new([whose])).folded());
    }
    Ok((officials, Panels { address: plain_urls(visit).page("/office/officials"), panels }))
}

fn officials_page(visit: &Visit, officials: &[Profile], forms: Markup) -> Page {
    let about = "Who can see the league, and who can work in it.";
    page(
        visit,
        TITLE,
        html! { (heading(&plain_urls(visit), None, TITLE, about)) (profiles(officials, false)) (forms) },
    )
}
