//! The request handlers for the public pages.

use axum::{
    Router,
    extract::{Path, Query, rejection::QueryRejection},
    http::StatusCode,
    routing::{MethodRouter, get},
};
use serde::Deserialize;

use super::{
    Content, PageContext, bowler, dressed, games, heading::Heading, no_such_bowler, print, questions, tab_of,
    tables, tag, team,
};
use crate::{
    app::{Moment, Snapshot},
    features::questions::BowlerCareer,
    forms::Typed,
    league::{BowlerId, Refusal, TeamId},
    reports::Link,
    server::{HttpErrorCode, Problem, Server},
    web::ui::{PLACE_SLUGS, Page, PageError, PageResult, Spot, Tab, Viewing, Visit, no_such_page},
};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/leagues/{league}", tab(Tab::Standings))
        .route("/leagues/{league}/recap", tab(Tab::Recap))
        .route("/leagues/{league}/schedule", tab(Tab::Schedule))
        .route("/leagues/{league}/averages", tab(Tab::Averages))
        .route("/leagues/{league}/leaders", tab(Tab::Leaders))
        .route("/leagues/{league}/look-up", get(look_up))
        .route("/leagues/{league}/rules", tab(Tab::Rules))
        .route("/leagues/{league}/print", tab(Tab::Print))
        .route("/leagues/{league}/print/{printout}", get(print::download))
        .route("/leagues/{league}/teams/{team}", get(show_team))
        .route("/leagues/{league}/game", get(show_games))
        .route("/leagues/{league}/why/{figure}/{id}", get(explain))
}

/// Returns the routes whose pages can include other leagues' data, as a career and some questions do.
pub fn routes_across_leagues() -> Router<Server> {
    questions::routes().route("/leagues/{league}/bowlers/{bowler}", get(show_bowler))
}

fn tab(tab: Tab) -> MethodRouter<Server> {
    get(async move |Viewing(visit): Viewing| {
        show(&visit, tab.into(), |page_context| page_context.tab(tab)).await
    })
}

async fn look_up(Viewing(mut visit): Viewing) -> PageResult<Page> {
    visit.urls.shows_prizes = visit.app.shows_prizes(&visit.read_context()).await?;
    show(&visit, Tab::LookUp.into(), |page_context| page_context.tab(Tab::LookUp)).await
}

async fn show_team(Viewing(visit): Viewing, Path((_, id)): Path<(String, String)>) -> PageResult<Page> {
    let team = TeamId(number(&id)?);
    show(&visit, Link::Team(team).into(), |page_context| team::page(page_context, team)).await
}

async fn show_bowler(
    Viewing(visit): Viewing,
    Path((_, id)): Path<(String, String)>,
    typed: Typed,
) -> PageResult<Page> {
    let bowler = BowlerId(number(&id)?);
    let on = typed.get("on").map(str::parse).transpose();
    let on = on.map_err(|_| {
        HttpErrorCode::MalformedRequest.because("give the date as year, month and day: 2026-09-08")
    })?;
    let league = visit.app.reading(&visit.read_context()).await?.league;
    if league.people.get(bowler).is_none() {
        return show(&visit, Link::Bowler(bowler).into(), |_| Err(no_such_bowler())).await;
    }
    let query = BowlerCareer {
        bowler: tag(bowler),
        // Each league numbers its own entries, so a page "as of" an entry can't include other leagues.
        all_leagues: !matches!(visit.as_of, Some(Moment::Entry(_))),
        scoring: visit.app.scoring(&visit.read_context()).await.ok(),
        ..BowlerCareer::default()
    };
    let read_context =
        visit.app.widened(&visit.visitor.caller, visit.access.read_context(None, visit.as_of)).await?;
    let career = visit.app.career(&read_context, &query).await.map_err(missing)?;
    show(&visit, Link::Bowler(bowler).into(), |page_context| bowler::page(page_context, bowler, &career, on))
        .await
}

#[derive(Deserialize)]
struct GamesQuery {
    bowler: BowlerId,
}

async fn show_games(
    Viewing(visit): Viewing,
    whose: Result<Query<GamesQuery>, QueryRejection>,
) -> PageResult<Page> {
    let (Ok(Query(GamesQuery { bowler })), Some(week)) = (whose, visit.week) else {
        return Err(no_such_page().await);
    };
    show(&visit, Link::Game { bowler, week, number: 1 }.into(), |page_context| {
        games::page(page_context, bowler)
    })
    .await
}

async fn explain(
    Viewing(visit): Viewing,
    Path((_, figure, id)): Path<(String, String, String)>,
) -> PageResult<Page> {
    let (id, week) = (number(&id)?, visit.week.unwrap_or_default());
    let link = match figure.as_str() {
        "average" => Link::WhyAverage(BowlerId(id), week),
        "handicap" => Link::WhyHandicap(BowlerId(id), week),
        "match" => Link::WhyMatch(TeamId(id), week),
        "season-average" => Link::WhySeasonAverage(BowlerId(id), week),
        other => match PLACE_SLUGS.iter().find(|(slug, _)| *slug == other) {
            Some(&(_, of)) => Link::WhyPlace(TeamId(id), week, of),
            None => return Err(no_such_page().await),
        },
    };
    let snapshot = visit.snapshot().await?;
    let figures = snapshot.figures();
    let page_context = PageContext { figures, urls: &visit.urls };
    let question = match tables::question(page_context, link) {
        Ok(question) => question,
        Err(refusal) => {
            return Ok(framed(&visit, &snapshot, page_context, link.into(), &not_yet(&visit, refusal)?));
        }
    };
    let document = visit.app.ask(&visit.read_context(), &*question).await.map_err(missing)?;
    // An explanation may be for the week after the last one, which no other page has, so its links don't carry
    // the week.
    let onward = Visit { urls: visit.urls.at_week(None), ..visit.clone() };
    let content = tables::explanation(PageContext { urls: &onward.urls, ..page_context }, link, &document);
    Ok(framed(&onward, &snapshot, page_context, link.into(), &content))
}

async fn show(
    visit: &Visit,
    spot: Spot,
    page: impl FnOnce(PageContext<'_>) -> Result<Content, Refusal>,
) -> PageResult<Page> {
    let snapshot = visit.snapshot().await?;
    let page_context = PageContext { figures: snapshot.figures(), urls: &visit.urls };
    Ok(framed(
        visit,
        &snapshot,
        page_context,
        spot,
        &page(page_context).or_else(|refusal| not_yet(visit, refusal))?,
    ))
}

/// Handles a page whose subject was not found. At an earlier "as of" moment, the subject may have been added
/// since, so a placeholder is shown that keeps the link back to today.
fn not_yet(visit: &Visit, refusal: Refusal) -> PageResult<Content> {
    if visit.as_of.is_none() {
        return Err(missing(refusal));
    }
    let words = "The bowler, team or night that this page is about had not been recorded by then.";
    Ok(Content::new("Not there yet", maud::html! { p.empty { (words) } }))
}

pub(super) fn framed(
    visit: &Visit,
    snapshot: &Snapshot,
    page_context: PageContext<'_>,
    spot: Spot,
    content: &Content,
) -> Page {
    let heading = Heading { page_context, spot, shown: &snapshot.head, newest: visit.access.league.entry };
    tab_of(spot).into_iter().fold(dressed(visit.page(&content.title, heading.over(content))), Page::tab)
}

fn number(text: &str) -> Result<i64, Problem> {
    text.parse().map_err(|_| HttpErrorCode::UnknownRoute.because("the address may be mistyped"))
}

/// Turns a refusal into a 404, because an address that names an unknown bowler, team or week is a page that
/// doesn't exist.
fn missing(error: impl Into<PageError>) -> PageError {
    let PageError(mut problem) = error.into();
    if problem.status == StatusCode::UNPROCESSABLE_ENTITY {
        problem.status = StatusCode::NOT_FOUND;
    }
    PageError(problem)
}
