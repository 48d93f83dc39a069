//! The league's first page: the table, the race, and the nights on either side.

use maud::{Markup, html};

use super::{Content, Scene, nights::Fixtures, race};
use crate::{league::{Refusal, Week}, reports::{Block, Document, Link, SeasonReport, Table, Value}, features::{playoffs::PlayoffResults, standings::Standings}, web::frame::{Tab, blocks}};

pub fn page(scene: Scene<'_>) -> Result<Content, Refusal> {
    let Scene { figures, urls } = scene;
    if figures.season.teams.is_empty() || figures.season.is_history() {
        return Ok(Content::new("Standings", no_teams(scene)));
    }
    let (week, request) = (scene.week()?, Standings { week: scene.asked_week()?, ..Standings::default() });
    // The champion leads the final standings, whichever division they are in.
    let has_divisions = figures.season.teams.values().any(|team| team.division.is_some());
    let whole_league = has_divisions && request.is_final(figures);
    let document = trimmed(Standings { whole_league, ..request.clone() }.document(figures)?);
    let by_division = whole_league.then(|| request.document(figures)).transpose()?;
    let is_later_segment = *figures.segment_through(week).start() > Week::FIRST;
    let whole_season = is_later_segment && !request.is_final(figures);
    let whole_season =
        whole_season.then(|| Standings { whole_season, ..request }.document(figures)).transpose()?;
    let (fixtures, next) = (Fixtures::of(scene)?, scene.coming_week(figures.coming_week())?);
    let coming = if figures.is_today(figures.season.date(next)) { "Tonight: week" } else { "Next: week" };
    // Tonight's card has its own points so far.
    let last_results = if next == week { figures.week_before(week) } else { week };
    let body = html! {
        @if week < Week::FIRST { p.notice { "No scores are in yet. The table fills in after the first night." } }
        @if let Some(announcement) = announcement(scene, week, next) { p.notice.lines { (announcement) } }
        (finder(scene, week))
        div.standings {
            div.next-lanes { (fixtures.card(next, coming)) }
            @if figures.season.playoff.as_ref().is_some_and(|playoff| next >= playoff.week) {
                section #playoff { h2 { "Playoff" } (blocks(&PlayoffResults {}.document(figures)?, urls)) }
            }
            div.table-and-race {
                div {
                    (blocks(&document, urls))
                    @if let Some(by_division) = by_division {
                        details { summary { "By division" } (blocks(&trimmed(by_division), urls)) }
                    }
                    @if let Some(whole) = whole_season {
                        details { summary { "The whole season together" } (blocks(&trimmed(whole), urls)) }
                    }
                    p.actions.no-print { (scene.ask("Can we still win?", Tab::Outlook, &[])) }
                    p.hint.no-print {
                        "Choose any underlined figure to see how it came about, or read the "
                        a href=[urls.at_week(None).to(Tab::Rules)] { "rules" } "."
                    }
                }
                div { (race::charts(scene, week, None)) }
            }
            div.results { (fixtures.card(last_results, "Results of week")) }
        }
    };
    Ok(Content::titled(&document, body).in_week(week))
}

/// `finding.js` shows it, and the names that are typed for.
fn finder(Scene { figures, urls }: Scene<'_>, week: Week) -> Markup {
    html! {
        div.finder.no-print role="search" hidden {
            input type="search" placeholder="Find your name" aria-label="Find your name" autocomplete="off";
            @for person in figures.bowlers(week).iter().map(|bowler| bowler.person) {
                a.button.small href=[urls.to(Link::Bowler(person.id))] hidden { (figures.name(person.id)) }
            }
            p.hint hidden { "Nobody in this season has that name." }
        }
    }
}

/// The coming night's once it is written, and until then the last one's.
fn announcement(scene: Scene<'_>, week: Week, next: Week) -> Option<&str> {
    let of = |week| scene.figures.season.nights.get(&week)?.announcement.as_deref();
    of(next).or_else(|| of(week))
}

fn no_teams(scene: Scene<'_>) -> Markup {
    let Scene { figures, urls } = scene;
    if figures.league.season(figures.season_id).is_some_and(|season| season.history) {
        return html! {
            section.empty {
                h2 { "This season has no standings" }
                p { "Only its bowlers' scores were kept. See the " a href=[urls.to(Tab::Averages)] { "averages" } "." }
            }
        };
    }
    scene.empty("No teams yet", "The standings appear once the teams are in.", (Tab::Office, "Add the teams"))
}

/// Without the columns that are nothing but zeros on most nights, so that a phone has room for the rest.
fn trimmed(mut document: Document) -> Document {
    let has_any = |name: &str| {
        let mut cells = document.tables().flat_map(|table| table.cells_named(name));
        cells.any(|cell| cell.value != Value::Whole(0))
    };
    let unused: Vec<_> = ["unearned", "pending"].into_iter().filter(|name| !has_any(name)).collect();
    for block in &mut document.blocks {
        if let Block::Table(table) = block {
            *table = Table::keeping(std::mem::take(table), |name| !unused.contains(&name));
        }
    }
    document
}
