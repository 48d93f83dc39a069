//! The page that sets aside a league that was made by mistake, or brings one back.

use axum::response::Response;
use maud::Markup;

use crate::{
    app::Result,
    features::leagues::set_aside,
    forms::{Control, Field, Typed},
    store::Head,
    ui::{
        Page, PageResult, Visitor,
        form::Form,
        office::plain_page,
        panels::{Panel, Panels},
    },
};

pub async fn show(visitor: Visitor) -> PageResult<Page> {
    Ok(page(&visitor, panels(&visitor).await?.markup()))
}

pub async fn submit(visitor: Visitor, typed: Typed) -> PageResult<Response> {
    let app = &visitor.app;
    let caller = &visitor.caller;
    let mut panels = panels(&visitor).await?;
    let (sent, answers) = panels.read(&typed).await?;
    let outcome = async {
        let league = answers?.text("league");
        Ok(if sent == "set-aside" {
            set_aside::set_aside(app, caller, &league).await?;
            panels.said(format!("{league} is set aside"))
        } else {
            set_aside::bring_back(app, caller, &league).await?;
            panels.said("the league is back, and private")
        })
    }
    .await;
    panels.answer(sent, outcome, |forms| page(&visitor, forms))
}

async fn panels(visitor: &Visitor) -> Result<Panels> {
    let panel = |name, title, about, leagues: Vec<Head>| {
        let which =
            Field::new("league", "Which league", Control::pick(leagues.iter().map(|league| &league.name)));
        (!leagues.is_empty()).then(|| Panel::new(name, title, about, Form::new([which])))
    };
    let aside = set_aside::leagues_set_aside(&visitor.app, &visitor.caller).await?;
    let leaves = "It leaves every list and every bowler's career, and another league can have its name.";
    let panels = [
        panel("set-aside", "Set it aside", leaves, visitor.app.leagues().await?),
        panel("bring-back", "Bring it back", "It gets its old name again, if that is still free.", aside),
    ];
    Ok(Panels { address: "/set-aside".into(), panels: panels.into_iter().flatten().collect() })
}

fn page(visitor: &Visitor, forms: Markup) -> Page {
    plain_page(visitor, "Set a league aside", "For one that was made by mistake. Nothing is deleted.", forms)
}
