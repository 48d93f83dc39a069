//! The pages for the money reports, each with its form and its downloads.

use axum::{
    extract::{Path, Query as QueryString},
    response::{IntoResponse, Response},
};
use maud::{Markup, html};
use serde::de::DeserializeOwned;

use super::page;
use crate::{
    app::{Query, Result, money},
    features::{
        money::{
            Balances, CaptainsStatements, DepositSlip, Envelopes, Funds, Journal, MONEY, MonthlySheet,
            NightSlip, PayoutSheet, PrizePlan, Prizes, Statement,
        },
        questions::pages::{answer, asking},
    },
    forms::{Answers, Field, FormContext, Typed},
    league::{BowlerId, TeamId},
    ui::{
        Auditing, Download, PageResult, Urls, form::Form, no_such_page, office::heading, public_page::dressed,
    },
};

struct Report {
    name: &'static str,
    title: &'static str,
    fields: fn(&FormContext<'_>) -> Vec<Field>,
    query: fn(Answers) -> Result<Box<dyn Query>>,
}

const REPORTS: [Report; 12] = [
    Report::of::<Balances>("balances", "Balances and arrears", |context| {
        vec![
            through(context),
            context.teams("team", "Team").or("All"),
            Field::tick("arrears", "Only those who owe"),
        ]
    }),
    Report::of::<Statement>("statement", "A bowler's statement", |context| {
        vec![
            context.payers_in_the_books("For"),
            through(context),
            Field::tick("team", "It is the team of that name").rare(),
        ]
    }),
    Report::of::<Envelopes>("envelopes", "Pay envelopes", |context| {
        vec![context.weeks("week", "Week").or("The next")]
    }),
    Report::of::<NightSlip>("slip", "The night's slip for the desk", |context| {
        vec![context.weeks("week", "Week").or("The last"), Field::text("fund", "Fund").optional().rare()]
    }),
    Report::of::<DepositSlip>("deposit-slip", "Deposit slip", |_| Vec::new()),
    Report::of::<Funds>("funds", "Funds", |context| vec![through(context)]),
    Report::of::<Journal>("journal", "Journal", |context| {
        vec![context.weeks("week", "Week").or("All"), Field::tick("voided", "Only what was voided or undone")]
    }),
    Report::of::<MonthlySheet>("month", "The president's monthly sheet", |_| {
        vec![Field::text("month", "Month").optional().hint("Such as 2026-10.")]
    }),
    Report::of::<PrizePlan>("plan", "The prize list, for the vote", |_| {
        vec![Field::tick("proposed", "Propose places that balance with the fund")]
    }),
    Report::of::<Prizes>("prizes", "Who would win what", |_| Vec::new()),
    Report::of::<PayoutSheet>("payout", "The payout", |_| {
        vec![Field::tick("slips", "A slip for each payee")]
    }),
    Report::of::<CaptainsStatements>("captains", "The captains' statements", |_| Vec::new()),
];

impl Report {
    const fn of<Q: Query + DeserializeOwned + 'static>(
        name: &'static str,
        title: &'static str,
        fields: fn(&FormContext<'_>) -> Vec<Field>,
    ) -> Self {
        Self { name, title, fields, query: |answers| Ok(Box::new(answers.parse::<Q>()?)) }
    }
}

fn through(context: &FormContext<'_>) -> Field {
    context.weeks("week", "Through").or("Today")
}

pub fn list(urls: &Urls) -> Markup {
    html! {
        ul.tasks { @for report in &REPORTS { li { a href=(urls.page(&format!("/money/reports/{}", report.name))) { (report.title) } } } }
    }
}

pub async fn show(
    Auditing(visit): Auditing,
    Path((_, name)): Path<(String, String)>,
    QueryString(download): QueryString<Download>,
    mut typed: Typed,
) -> PageResult<Response> {
    let Some(report) = REPORTS.iter().find(|report| report.name == name) else {
        return Err(no_such_page().await);
    };
    let snapshot = money::with_money(&visit.app, &visit.read_context()).await?;
    let urls = visit.urls.at_week(None);
    let mut form = {
        let figures = snapshot.figures();
        // A link identifies the payer by id, but the form takes a name.
        match typed.parse("of").map(|id| (id, figures.season.teams.get(&TeamId(id)))) {
            Some((_, Some(team))) => typed.extend([("payer", team.name.as_str()), ("team", "true")]),
            Some((id, None)) => typed.extend([("payer", figures.name(BowlerId(id)))]),
            None => {}
        }
        Form::new((report.fields)(&FormContext::new(&snapshot, figures, &typed)))
    };
    let mut document = None;
    if form.fields.iter().all(|field| !field.is_required() || typed.all(&field.name).next().is_some()) {
        let asked =
            async { visit.app.ask(&visit.read_context(), &*(report.query)(form.read(&typed)?)?).await };
        match asked.await {
            Ok(found) if download.format.is_some() => return download.of(found, report.name),
            Ok(found) => document = Some(found),
            Err(error) => form.refuse(error)?,
        }
    }
    if visit.urls.as_of.is_none() {
        form.fields.push(Field::date("as_of", "As it was known on").rare());
    }
    let body = html! {
        (heading(&urls.now(), Some(MONEY[0]), report.title, ""))
        @if urls.as_of.is_some() {
            p.notice.warn { "This is an earlier moment. " a href=(urls.now().page(&format!("/money/reports/{name}"))) { "Back to today" } }
        }
        (asking(&form, urls.carried(), document.is_some()))
        @if let Some(document) = document { (answer(document, &urls)) }
    };
    Ok((form.status, dressed(page(&visit, report.title, body))).into_response())
}
