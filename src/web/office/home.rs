//! The office's front page, and the page of each of its sections.

use maud::{Markup, html};

use super::{
    heading, page, plain_urls, present,
    set_up::Step,
    tasks::{SECTIONS, Section, Task},
};
use crate::{
    app::Snapshot,
    web::frame::{Managing, Page, PageResult, Urls, Visit, blocks},
};

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let (snapshot, urls) = (present(&visit).await?, plain_urls(&visit));
    let link = |path: &str, title: &str| html! { li { a href=(urls.page(path)) { (title) } } };
    let body = html! {
        div.page-head { h1 { "Office" } (seasons(&snapshot, &urls)) }
        @if snapshot.state.season(snapshot.season_id).is_closed() {
            p.notice {
                "This season is closed. "
                a href=(urls.page("/office/season-next")) { "Start the next one" } ", or "
                a href=(urls.page("/office/season-reopen")) { "reopen it" } " to correct it."
            }
        }
        @if let Some(step) = Step::next_for(&snapshot) { (step.reminder(&urls)) }
        div.cards.office {
            @for section in SECTIONS { (card(section, &urls)) }
            section.card {
                h2 { "Sharing and safekeeping" }
                ul.tasks {
                    (link("/office/officials", if visit.access.is_public { "Who can see it: anyone" } else { "Make the league public" }))
                    (link("/office/officials#invite", "Invite a scorer or a secretary"))
                    (link("/office/safekeeping", "Download, back up and verify"))
                    (link("/office/officials#hand-over", "Hand the league over"))
                    @if visit.visitor.caller.is_administrator() { li { a href="/accounts" { "All accounts" } } }
                }
            }
        }
    };
    Ok(page(&visit, "Office", body))
}

fn seasons(snapshot: &Snapshot, urls: &Urls) -> Markup {
    html! {
        nav.actions aria-label="Season" {
            @for season in snapshot.state.league.seasons.iter().filter(|season| !season.history) {
                @if season.id == snapshot.season_id {
                    span.badge aria-current="true" { (season.name) }
                } @else {
                    a href=(urls.in_season(Some(season.name.clone())).page("/office")) { (season.name) }
                }
            }
        }
    }
}

fn card(section: &Section, urls: &Urls) -> Markup {
    html! {
        section.card {
            h2 { a href=(urls.page(&format!("/office/{}", section.slug))) { (section.title) } }
            (tasks(section, urls))
        }
    }
}

fn tasks(section: &Section, urls: &Urls) -> Markup {
    let (common, rare): (Vec<_>, Vec<_>) = section.tasks.iter().partition(|task| task.is_common);
    let list = |tasks: &[&Task]| {
        html! {
            ul.tasks {
                @for task in tasks { li { a href=(urls.page(&format!("/office/{}", task.slug))) { (task.title) } } }
            }
        }
    };
    html! { (list(&common)) @if !rare.is_empty() { details { summary { "More" } (list(&rare)) } } }
}

pub async fn section(visit: &Visit, section: &Section) -> PageResult<Page> {
    let (urls, mut reports) = (plain_urls(visit), Vec::new());
    for report in (section.reports)() {
        reports.push(visit.app.ask(&visit.access.viewpoint(visit.season.clone(), None), &*report).await?);
    }
    let body = html! {
        (heading(&urls, None, section.title, ""))
        div.with-tasks {
            nav.card aria-label="Tasks" {
                (tasks(section, &urls))
                @if section.slug == "rules" { a href=(urls.page("/office/rules.toml")) download { "Save the rules as a file" } }
            }
            div { @for report in &reports { h2 { (report.title) } (blocks(report, &urls)) } }
        }
    };
    Ok(page(visit, section.title, body))
}
