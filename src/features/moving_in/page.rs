//! The page for moving in from another program. It shows the steps in order, and the progress of each.

use maud::{Markup, html};

use super::forms::SECTION;

use crate::{
    features::{office::more, standings::StandingsSheet},
    forms::singles::wording_for,
    league::{Season, Week},
    projections::Figures,
    reports::{counted, segment_name},
    ui::{
        Managing, Page, PageResult, Urls, blocks,
        office::{heading, page, plain_urls, present, read_context},
    },
};

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let urls = plain_urls(&visit);
    let snapshot = present(&visit).await?;
    let season = snapshot.season();
    let mut sheet = None;
    if let Some(week) = season.moved_in_after() {
        // Standings can be carried through a week that the schedule lacks, and then the newest sheet is shown.
        let query =
            StandingsSheet { week: season.check_week(week).is_ok().then_some(week), ..Default::default() };
        sheet = Some((week, visit.app.ask(&read_context(&visit), &query).await?));
    }
    let carried = snapshot
        .figures()
        .people()
        .iter()
        .filter(|person| season.member(person).carried.tally.games > 0)
        .count();
    let body = html! {
        (heading(&urls, None, SECTION.title, "Have the old program's last standings sheet and roster at hand, as files if you can."))
        section.card.sheet.questions {
            h2 { "Coming from BLS?" }
            p { "Its standings sheets bring a later week's games, a finished half, the schedule and past seasons, with no typing." }
            a.button href=(urls.page(super::bls::pages::LATER_SHEETS)) { "Sheets from BLS" }
        }
        (split(season, &urls))
        (roster(snapshot.figures(), carried, &urls))
        (schedule(season, &urls))
        (standings(snapshot.figures(), &urls))
        @if let Some((week, sheet)) = &sheet {
            (step(5, "Compare our sheet with their last", false, html! {
                p {
                    "The points, pins, averages and high scores below should be those on their sheet for week " (week)
                    ". If a handicap differs, " a href=(urls.page("/office/rules")) { "look over the rules" } "."
                }
                p.actions {
                    a.button href=(urls.at_week(season.check_week(*week).is_ok().then_some(*week)).page("/print/standings-sheet")) { "Print it" }
                    a.button.primary href=(urls.page("/night")) { "Enter the next night" }
                }
            }))
            div.listing { (blocks(sheet, &urls)) }
        }
        section.card.sheet { h2 { "By hand, and past seasons" }
            p { a href=(urls.page("/upload?kind=history")) { "Upload past seasons" } }
            (more::tasks(&SECTION, snapshot.figures(), &urls)) }
    };
    Ok(page(&visit, SECTION.title, body))
}

fn step(number: u8, title: &str, is_done: bool, body: Markup) -> Markup {
    html! { section.card.sheet.questions { h2 { (number) ". " (title) @if is_done { " " span.badge { "Done" } } } (body) } }
}

fn upload(urls: &Urls, kind: &str) -> String {
    urls.page_with("/upload", &[("kind", &kind), ("moving_in", &true)])
}

fn split(season: &Season, urls: &Urls) -> Markup {
    let starts: Vec<_> = season.segments().iter().skip(1).map(|weeks| weeks.start().to_string()).collect();
    step(
        1,
        "Is the season split?",
        !starts.is_empty(),
        html! {
            @if starts.is_empty() {
                p { "It is set up as one race from the first week to the last. If the points start again for each half or third, say so first." }
            } @else {
                p { "The points start again in week " (starts.join(" and week ")) "." }
            }
            a.button href=(urls.page("/office/season-split")) { "Say when the points start again" }
        },
    )
}

fn roster(figures: &Figures<'_>, carried: usize, urls: &Urls) -> Markup {
    let season = figures.season;
    step(
        2,
        "The roster",
        season.teams.len() > 1,
        html! {
            p {
                @if season.teams.is_empty() {
                    "Upload their roster. If it has pins, games and highs, you will be asked whether they are this season's."
                } @else {
                    "The season has " (counted(season.teams.len(), &wording_for(figures, "team"))) ". Pins and games are carried over for "
                    (counted(carried, "bowler")) "."
                }
            }
            a.button.primary[season.teams.is_empty()] href=(upload(urls, "roster")) { "Upload the roster" }
        },
    )
}

fn schedule(season: &Season, urls: &Urls) -> Markup {
    let weeks = season.nights.values().filter(|night| !night.matches.is_empty()).count();
    step(
        3,
        "The schedule",
        weeks > 0,
        html! {
            p { @if weeks > 0 { "It has matches for " (counted(weeks, "week")) "." } @else { "The center's grid of weeks and lanes will do." } }
            p.actions {
                a.button href=(upload(urls, "schedule")) { "Upload the schedule" }
                a.button href=(urls.page("/office/schedule-generate")) { "Make one" }
            }
        },
    )
}

fn standings(figures: &Figures<'_>, urls: &Urls) -> Markup {
    let season = figures.season;
    let through = season.moved_in_after();
    let segments = (1..=u8::MAX).zip(season.segments());
    let finished = segments.filter(|(_, weeks)| through.is_some_and(|through| *weeks.end() < through));
    step(
        4,
        "Has the season begun?",
        through.is_some(),
        html! {
            @match through {
                Some(week) => p { "The standings are carried over through week " (week) "." },
                None => p {
                    "If not, you are ready to " a href=(urls.page("/night")) { "enter the first night" }
                    ". If it has, upload their last standings. The weeks before then need no scores."
                },
            }
            form action=(urls.bare("/upload")) {
                @for (name, value) in urls.carried() { input type="hidden" name=(name) value=(value); }
                input type="hidden" name="kind" value="standings";
                input type="hidden" name="moving_in" value="true";
                label.field { "Last week on their sheet"
                    input #through type="number" name="through" min="1" max=(Week::LAST) value=[through] required;
                    @if season.segments().len() > 1 { span.hint { "Give the standings of that week's half or third, and not the whole season's." } }
                }
                p.actions { button { "Upload the standings" } }
            }
            @for (number, weeks) in finished {
                p {
                    (segment_name(figures, number.into())) " ended in week " (weeks.end()) ". "
                    a href=(urls.page_with("/office/season-carry-winner", &[("segment", &number)])) { "Say who won it" } "."
                }
            }
        },
    )
}
