//! The pages that show how a figure was worked out.

use axum::extract::Path;
use maud::html;

use crate::{
    app::Query,
    features::questions::{Explain, ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace},
    league::{BowlerId, Refusal, TeamId, Week, refusal},
    projections::TableOf,
    reports::{
        Document, Link,
        cells::{bowler_cell, team_cell},
    },
    ui::{
        PLACE_SLUGS, Page, PageResult, Viewing, Visit, blocks, content, no_such_page,
        public_page::{Content, PageContext, tag},
        public_page_handler::{framed, missing, not_yet, number},
    },
};

pub async fn explain(
    Viewing(visit): Viewing,
    Path((_, figure, id)): Path<(String, String, String)>,
) -> PageResult<Page> {
    let id = number(&id)?;
    let week = visit.week.unwrap_or_default();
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
    let asked = match question(page_context, link) {
        Ok(asked) => asked,
        Err(refusal) => {
            return Ok(framed(&visit, &snapshot, page_context, link.into(), &not_yet(&visit, refusal)?));
        }
    };
    let document = visit.app.ask(&visit.read_context(), &*asked).await.map_err(missing)?;
    // An explanation may be for the week after the last one, which no other page has, so its links don't carry
    // the week.
    let onward = Visit { urls: visit.urls.at_week(None), ..visit.clone() };
    let content = explanation(PageContext { urls: &onward.urls, ..page_context }, link, &document);
    Ok(framed(&onward, &snapshot, page_context, link.into(), &content))
}

/// An explanation that can be answered either by `app` or from figures that are already loaded.
pub trait Explaining: Query + Explain {}

impl<T: Query + Explain> Explaining for T {}

pub fn question(page_context: PageContext<'_>, link: Link) -> Result<Box<dyn Explaining>, Refusal> {
    let bowler = |id| page_context.person(id).map(|person| tag(person.id));
    let team = |id| page_context.team(id).map(|team| team.name.clone());
    // Before the first night there is no week to name.
    let named = |week: Week| Some(week).filter(|&week| week >= Week::FIRST);
    Ok(match link {
        Link::WhyAverage(id, week) => {
            Box::new(ExplainAverage { bowler: bowler(id)?, week: named(week), through: None })
        }
        Link::WhySeasonAverage(id, week) => {
            Box::new(ExplainAverage { bowler: bowler(id)?, week: None, through: Some(week) })
        }
        Link::WhyHandicap(id, week) => Box::new(ExplainHandicap { bowler: bowler(id)?, week: named(week) }),
        Link::WhyMatch(id, week) => Box::new(ExplainMatch { team: team(id)?, week: named(week) }),
        Link::WhyPlace(id, week, TableOf { whole_season, whole_league }) => {
            Box::new(ExplainPlace { team: team(id)?, week: named(week), whole_season, whole_league })
        }
        _ => return Err(refusal!(InvalidValue, "that has no explanation")),
    })
}

pub fn explanation(page_context: PageContext<'_>, link: Link, document: &Document) -> Content {
    let subject = match link {
        Link::WhyAverage(bowler, _) | Link::WhySeasonAverage(bowler, _) | Link::WhyHandicap(bowler, _) => {
            Some(bowler_cell(page_context.figures, bowler))
        }
        Link::WhyMatch(team, _) | Link::WhyPlace(team, ..) => Some(team_cell(page_context.figures, team)),
        _ => None,
    };
    let body = html! {
        div.explanation { (blocks(document, page_context.urls)) }
        @if let Some(subject) = subject {
            p.no-print { "More about " (content(&subject, page_context.urls)) }
        }
    };
    Content::new(&document.title, body).about("How it was figured")
}
