//! The pages that are a report, and little else.

use maud::html;

use super::{Content, Scene, tag};
use crate::{
    app::Query,
    league::{Refusal, Week, refusal},
    reports::{
        Averages, Awards, Document, Explain, ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace,
        Link, SeasonReport,
    },
    web::frame::{Tab, blocks, content},
};

const PLACES: u8 = 5;

pub fn averages(scene: Scene<'_>) -> Result<Content, Refusal> {
    let document = Averages { week: scene.urls.week }.document(scene.figures)?;
    if document.tables().all(|table| table.rows.is_empty()) {
        let words = "Averages appear once the bowlers are in.";
        return Ok(Content::new(
            "Averages",
            scene.empty("No bowlers yet", words, (Tab::Office, "Add the bowlers")),
        ));
    }
    let body = html! { div.averages { (blocks(&document, scene.urls)) } p.hint { "Each handicap is the one for the next night." } };
    Ok(Content::titled(&document, body).in_week(scene.week()?))
}

pub fn leaders(scene: Scene<'_>) -> Result<Content, Refusal> {
    let document =
        Awards { week: scene.urls.week, places: Some(PLACES), bowler: None }.document(scene.figures)?;
    let body = html! {
        @for line in document.subtitles.iter().skip(1) { p.hint { (line) } }
        (blocks(&document, scene.urls))
    };
    Ok(Content { title: "Leaders".into(), ..Content::titled(&document, body).in_week(scene.week()?) })
}

/// An explanation can be asked of `app`, or of figures that are already at hand.
pub trait Explaining: Query + Explain {}

impl<T: Query + Explain> Explaining for T {}

pub fn question(scene: Scene<'_>, link: Link) -> Result<Box<dyn Explaining>, Refusal> {
    let bowler = |id| scene.person(id).map(|person| tag(person.id));
    let team = |id| scene.team(id).map(|team| team.name.clone());
    // Before the first night, and after the last, there is no week to name.
    let last = scene.figures.nights.keys().next_back().copied().unwrap_or_default();
    let named = |week: Week| Some(week).filter(|&week| week >= Week::FIRST && week != last.next());
    Ok(match link {
        Link::WhyAverage(id, week) => Box::new(ExplainAverage { bowler: bowler(id)?, week: named(week) }),
        Link::WhyHandicap(id, week) => Box::new(ExplainHandicap { bowler: bowler(id)?, week: named(week) }),
        Link::WhyMatch(id, week) => Box::new(ExplainMatch { team: team(id)?, week: named(week) }),
        Link::WhyPlace(id, week) => Box::new(ExplainPlace { team: team(id)?, week: named(week) }),
        _ => return Err(refusal!(InvalidValue, "that has no explanation")),
    })
}

pub fn explanation(scene: Scene<'_>, link: Link, document: &Document) -> Content {
    let subject = match link {
        Link::WhyAverage(bowler, _) | Link::WhyHandicap(bowler, _) => Some(scene.figures.bowler_cell(bowler)),
        Link::WhyMatch(team, _) | Link::WhyPlace(team, _) => Some(scene.figures.team_cell(team)),
        _ => None,
    };
    let body = html! {
        div.explanation { (blocks(document, scene.urls)) }
        @if let Some(subject) = subject {
            p.no-print { "More about " (content(&subject, scene.urls)) }
        }
    };
    Content::new(&document.title, body).about("How it was figured")
}
