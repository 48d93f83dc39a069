//! The pages of averages and of leaders.

use maud::html;

use crate::{
    features::{
        following::home::find_me,
        standings::{Averages, Awards},
    },
    league::{Refusal, Week},
    projections::{BowlerSeason, Figures, bowlers},
    reports::{Cell, Column, Link, SeasonReport, Table, Value, capitalized, cells},
    ui::{
        Tab, blocks,
        public_page::{Content, PageContext},
        table,
    },
};

const PLACES: u8 = 5;

pub fn averages(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let figures = page_context.figures;
    let week = page_context.week()?;
    let averages = averages_of(figures, &bowlers::bowlers(figures, week), week);
    if averages.rows.is_empty() {
        let words = "Averages appear once the bowlers are in.";
        return Ok(Content::new(
            "Averages",
            page_context.empty("No bowlers yet", words, (Tab::Office, "Add the bowlers")),
        ));
    }
    let (averages, has_substitutes) = with_substitutes_named(page_context, averages)?;
    let body = html! {
    div.chips.no-print {
        (find_me("Me"))
        @if has_substitutes { a.button.small href="#find=substitutes" { "Substitutes" } }
        @if !page_context.urls.is_secretary { a.button.small href=[page_context.urls.to(Tab::Leaders)] { "Leaders" } }
        @if !figures.season.is_history() { (page_context.ask("What do I need?", "/targets", &[])) }
    }
    div data-search="A name, or: substitutes near 160" { (table(&averages, page_context.urls)) }
    p.hint {
        "Each handicap is the one for the next night. Where it comes from another average than the season's, that \
         one is shown too, and bk marks an entering average."
    } };
    Ok(Content::new("Averages", body).about(capitalized(&cells::through(figures, week))).in_week(week))
}

/// Writes "Substitute" in the team column of each substitute's row, so that a search finds them. Also returns
/// whether there are any substitutes.
fn with_substitutes_named(
    page_context: PageContext<'_>,
    mut averages: Table,
) -> Result<(Table, bool), Refusal> {
    let substitutes =
        bowlers::substitutes(page_context.figures, page_context.figures.week_after(page_context.week()?));
    let is_one = |row: &&mut Vec<Cell>| substitutes.iter().any(|it| row[0].link == Some(Link::Bowler(it.id)));
    if let Some(team) = averages.columns.iter().position(|column| column.name == "team") {
        averages.rows.iter_mut().filter(is_one).for_each(|row| row[team] = "Substitute".into());
    }
    Ok((averages, !substitutes.is_empty()))
}

/// Builds the table of averages. If the next night's handicap comes from a different average, that average is
/// shown in a "Handicap from" column.
pub fn averages_of(figures: &Figures<'_>, bowlers: &[BowlerSeason<'_>], week: Week) -> Table {
    let mut averages = Averages::table(figures, bowlers, week);
    if averages.cells_named("handicap").all(|cell| matches!(cell.value, Value::Blank | Value::Whole(0))) {
        return averages.keeping(|name| name != "handicap");
    }
    let Some(at) = averages.columns.iter().position(|column| column.name == "handicap") else {
        return averages;
    };
    averages.columns.insert(at, Column { name: "used".into(), label: "Handicap from".into() });
    for (row, bowler) in averages.rows.iter_mut().zip(bowlers) {
        let used = bowler
            .next
            .map(|(used, _)| used)
            .filter(|used| Some(used.pins) != figures.average_of(bowler.tally, week));
        row.insert(
            at,
            Cell::from(used.map(|used| used.cell(bowler.person.id.into(), figures.week_after(week)))),
        );
    }
    averages.without_blank("used")
}

pub fn leaders(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let document = Awards { week: page_context.asked_week()?, places: Some(PLACES), bowler: None }
        .document(page_context.figures)?;
    let body = html! {
        div.chips.no-print {
            (page_context.ask("All-time records", "/records", &[]))
            @if page_context.has_achievements() { (page_context.ask("Achievements", "/achievements", &[])) }
        }
        @for line in document.subtitles.iter().skip(1) { p.hint { (line) } }
        (blocks(&document, page_context.urls))
    };
    Ok(Content { title: "Leaders".into(), ..Content::titled(&document, body).in_week(page_context.week()?) })
}
