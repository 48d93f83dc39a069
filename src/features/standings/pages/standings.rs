//! The league's front page: the standings, the race chart, the last night's results and the next night's
//! matches.

use maud::{Markup, html};

use super::race;
use crate::{
    features::{playoffs::PlayoffResults, schedule::page::Fixtures, standings::Standings},
    league::{Refusal, Week},
    projections::{
        bowlers::bowlers,
        standings::segment_through,
        tonight::{coming_week, is_today},
    },
    reports::{Block, Document, Link, SeasonReport, Table, Value},
    ui::{
        Tab, blocks,
        public_page::{Content, PageContext},
    },
};

pub fn page(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let PageContext { figures, urls } = page_context;
    if figures.season.teams.is_empty() || figures.season.is_history() {
        return Ok(Content::new("Standings", no_teams(page_context)));
    }
    let (week, request) =
        (page_context.week()?, Standings { week: page_context.asked_week()?, ..Standings::default() });
    // The champion leads the final standings, whichever division they are in.
    let has_divisions = figures.season.teams.values().any(|team| team.division.is_some());
    let whole_league = has_divisions && request.is_final(figures);
    let document = trimmed(Standings { whole_league, ..request.clone() }.document(figures)?);
    let by_division = whole_league.then(|| request.document(figures)).transpose()?;
    let is_later_segment = *segment_through(figures, week).start() > Week::FIRST;
    let whole_season = is_later_segment && !request.is_final(figures);
    let whole_season =
        whole_season.then(|| Standings { whole_season, ..request }.document(figures)).transpose()?;
    let fixtures = Fixtures::of(page_context)?;
    let next = page_context.coming_week(coming_week(figures))?;
    let coming = if is_today(figures, figures.season.date(next)) { "Tonight: week" } else { "Next: week" };
    // Tonight's card already shows its points so far, so the results card shows the week before.
    let last_results = if next == week { figures.week_before(week) } else { week };
    let body = html! {
        @if week < Week::FIRST { p.notice { "No scores are in yet. The table fills in after the first night." } }
        @if let Some(announcement) = announcement(page_context, week, next) { p.notice.lines { (announcement) } }
        (finder(page_context, week))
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
                    p.actions.no-print { (page_context.ask("Can we still win?", "/outlook", &[])) }
                    p.hint.no-print {
                        "Choose any underlined figure to see how it came about, or read the "
                        a href=[urls.at_week(None).to(Tab::Rules)] { "rules" } "."
                    }
                }
                div { (race::charts(page_context, week, None)) }
            }
            div.results { (fixtures.card(last_results, "Results of week")) }
        }
    };
    Ok(Content::titled(&document, body).in_week(week))
}

/// Draws the name search, hidden. `finding.js` reveals it, along with the names that match what is typed.
fn finder(PageContext { figures, urls }: PageContext<'_>, week: Week) -> Markup {
    html! {
        div.finder.no-print role="search" hidden {
            input type="search" placeholder="Find your name" aria-label="Find your name" autocomplete="off";
            @for person in bowlers(figures, week).iter().map(|bowler| bowler.person) {
                a.button.small href=[urls.to(Link::Bowler(person.id))] hidden { (figures.name(person.id)) }
            }
            p.hint hidden { "Nobody in this season has that name." }
        }
    }
}

/// Returns the coming night's announcement once it is written, and until then the last night's.
fn announcement(page_context: PageContext<'_>, week: Week, next: Week) -> Option<&str> {
    let of = |week| page_context.figures.season.nights.get(&week)?.announcement.as_deref();
    of(next).or_else(|| of(week))
}

fn no_teams(page_context: PageContext<'_>) -> Markup {
    let PageContext { figures, urls } = page_context;
    if figures.league.season(figures.season_id).is_some_and(|season| season.history) {
        return html! {
            section.empty {
                h2 { "This season has no standings" }
                p { "Only its bowlers' scores were kept. See the " a href=[urls.to(Tab::Averages)] { "averages" } "." }
            }
        };
    }
    page_context.empty(
        "No teams yet",
        "The standings appear once the teams are in.",
        (Tab::Office, "Add the teams"),
    )
}

/// Removes the "unearned" and "pending" columns if they hold only zeros, as they do on most nights, so that a
/// phone has room for the rest.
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
