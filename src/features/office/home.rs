//! The office's front page, and the page of each of its sections.

use chrono::{Local, Months, Utc};
use maud::{Markup, html};

use crate::{
    app::Snapshot,
    features::{FORM_SECTIONS, leagues::pages::set_up::SetUpStep},
    forms::{Section, Task},
    reports::{Block, Document},
    ui::{
        Managing, Page, PageResult, Urls, Visit, blocks,
        office::{heading, page, plain_urls, present, read_context},
    },
};

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let urls = plain_urls(&visit);
    if visit.app.reading(&visit.access.read_context(None, None)).await?.league.find_season(None).is_err() {
        return Ok(page(&visit, "Office", no_season(&urls)));
    }
    let snapshot = present(&visit).await?;
    let backup = crate::features::backups::page::last_good(&visit).await?;
    let link = |path: &str, title: &str| html! { li { a href=(urls.page(path)) { (title) } } };
    let body = html! {
        div.page-head { h1 { "Office" } (seasons(&snapshot, &urls, "/office")) }
        @if snapshot.season().is_closed() {
            p.notice {
                "This season is closed. "
                a href=(urls.page("/office/season-next")) { "Start the next one" } ", or "
                a href=(urls.page("/office/season-reopen")) { "reopen it" } " to correct it."
            }
        }
        @if lacks_time_zone(&snapshot) {
            p.notice.warn {
                "This computer keeps universal time, so its day may not be your league's. "
                a href=(urls.page("/office/league-time-zone")) { "Set the time zone" } "."
            }
        }
        @if let Some(step) = SetUpStep::next_for(&snapshot) { (step.reminder(&urls)) }
        (visit.visitor.backups_reminder().await?)
        div.cards.office {
            @for section in FORM_SECTIONS { (card(section, &urls)) }
            section.card {
                h2 { "Sharing and safekeeping" }
                ul.tasks {
                    (link("/office/officials", if visit.access.is_public { "Who can see it: anyone" } else { "Make the league public" }))
                    (link("/office/officials#invite", "Invite a scorer, a treasurer or a secretary"))
                    (link("/office/sheet", "Choose what the standings sheet shows"))
                    (link("/office/send", "Send the standings sheet"))
                    (link("/office/phones", "Phones on the wifi"))
                    (link("/office/publish", "Publish to a web site"))
                    (link("/office/safekeeping", "Download, back up and verify"))
                    (link("/office/officials#hand-over", "Hand the league over"))
                    @if visit.visitor.caller.is_administrator() { li { a href="/accounts" { "All accounts" } } }
                }
                (backup)
            }
        }
    };
    Ok(page(&visit, "Office", body))
}

/// Returns whether the league has no time zone and this computer is on UTC. A laptop's time zone is its
/// owner's, but a server that is left on UTC says nothing about where a league bowls.
fn lacks_time_zone(snapshot: &Snapshot) -> bool {
    // Britain is on UTC too in winter, but not half a year later.
    let now = Utc::now();
    let is_on_utc = [now, now + Months::new(6)]
        .iter()
        .all(|time| time.with_timezone(&Local).offset().local_minus_utc() == 0);
    is_on_utc && snapshot.state().league.time_zone.is_none()
}

fn no_season(urls: &Urls) -> Markup {
    html! {
        h1 { "Office" }
        div.empty {
            p { "This league has no season. Start one under the league's own name, or bring one back from the history." }
            p.actions {
                a.button.primary href="/new" { "Start a season" }
                a.button href=(urls.page("/history")) { "History" }
            }
        }
    }
}

/// Draws the list of seasons. Each link leads to the page at `path` in that season.
pub fn seasons(snapshot: &Snapshot, urls: &Urls, path: &str) -> Markup {
    html! {
        nav.actions aria-label="Season" {
            @for season in snapshot.state().league.seasons.iter().filter(|season| !season.history) {
                @if season.id == snapshot.season_id {
                    span.badge aria-current="true" { (season.name) }
                } @else {
                    a href=(urls.in_season(Some(season.name.clone())).page(path)) { (season.name) }
                }
            }
        }
    }
}

fn card(section: &Section, urls: &Urls) -> Markup {
    html! {
        section.card {
            h2 { a href=(urls.page(&format!("/office/{}", section.slug))) { (section.title) } }
            @if section.slug == "moving-in" {
                p.hint { "From another program, " a href=(urls.page("/office/moving-in")) { "step by step" } "." }
            }
            (tasks(section, urls))
        }
    }
}

pub fn tasks(section: &Section, urls: &Urls) -> Markup {
    let link = |task: &Task| (task.title, urls.page(&section.address_of(task)));
    let links = |is_common| section.tasks.iter().filter(move |task| task.is_common == is_common).map(link);
    let list = |links: Vec<(&str, String)>| {
        html! { ul.tasks { @for (title, address) in links { li { a href=(address) { (title) } } } } }
    };
    let rare = links(false).chain(files(section, urls)).collect();
    html! { (list(links(true).collect())) details { summary { "More" } (list(rare)) } }
}

/// Returns a section's links for uploading and downloading files.
fn files(section: &Section, urls: &Urls) -> Vec<(&'static str, String)> {
    let upload = |kind: &str| urls.page_with("/upload", &[("kind", &kind)]);
    match section.slug {
        "teams" => vec![("Upload a roster", upload("roster"))],
        "schedule" => vec![("Upload a schedule", upload("schedule"))],
        "rules" => vec![
            ("Save the rules as a file", format!("/api/v1{}", urls.page("/rules/save"))),
            ("Keep dues and prize money", urls.page("/money")),
        ],
        "dues" => vec![("Upload a sheet of payments", upload("payments"))],
        "moving-in" => vec![
            ("Upload the old standings", upload("standings")),
            ("Upload past seasons", upload("history")),
        ],
        _ => Vec::new(),
    }
}

pub async fn section(visit: &Visit, section: &Section) -> PageResult<Page> {
    let urls = plain_urls(visit);
    let mut reports = Vec::new();
    for report in (section.reports)() {
        reports.push(without_blank_columns(visit.app.ask(&read_context(visit), &*report).await?));
    }
    let body = html! {
        (heading(&urls, None, section.title, ""))
        div.with-tasks {
            nav.card aria-label="Tasks" { (tasks(section, &urls)) }
            div.listing { @for report in &reports { h2 { (report.title) } (blocks(report, &urls)) } }
        }
    };
    Ok(page(visit, section.title, body))
}

/// Removes the blank columns from a report's tables, because most leagues have no divisions, classes or carried
/// pins.
fn without_blank_columns(mut report: Document) -> Document {
    for table in report.blocks.iter_mut().flat_map(Block::tables_mut) {
        *table = std::mem::take(table).without_blank_columns();
    }
    report
}
