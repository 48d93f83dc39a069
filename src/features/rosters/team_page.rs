//! A team's page.

use axum::extract::Path;
use maud::{Markup, html};

use crate::{
    features::{
        games::results::points_cell,
        schedule::Schedule,
        standings::pages::{averages::averages_of, race},
    },
    league::{Refusal, Team, TeamId, Week},
    projections::{
        TableOf,
        bowlers::bowlers_among,
        sheets::{pairings_of, sheet_of},
        standings::table_with,
        tonight::{coming_week_of, day_of, is_today},
    },
    reports::{
        Cell, Column, Link, SeasonReport, Table,
        cells::{self, postponement_note, team_cell},
    },
    ui::{
        Page, PageResult, Viewing, content,
        public_page::{Content, PageContext},
        served::{number, show},
        table,
    },
};

pub fn page(page_context: PageContext<'_>, team: TeamId) -> Result<Content, Refusal> {
    let PageContext { figures, urls } = page_context;
    let team = page_context.team(team)?;
    let week = page_context.week()?;
    let coming = page_context.coming_week(coming_week_of(figures, team.id))?;
    let (_, standings) = table_with(figures, team, week, TableOf::default());
    let standing = standings.iter().find(|standing| standing.team.id == team.id);
    let body = html! {
        (next_match(page_context, team.id, coming))
        @if let Some(standing) = standing.filter(|_| week >= Week::FIRST) {
            (page_context.tiles([
                ("Place", Cell::from(standing.place).link(Link::WhyPlace(team.id, week, TableOf::default()))),
                ("Won", standing.outcome.won.into()),
                ("Lost", standing.outcome.lost.into()),
                ("Total pins", standing.total_pins.into()),
                ("High game", standing.highs.game.into()),
                ("High series", standing.highs.series.into()),
            ]))
        }
        (questions(page_context, team, coming))
        div.abreast {
            div { (table(&bowlers(page_context, team, coming)?, urls)) (race::charts(page_context, week, Some(team))) }
            @if let Some(matches) = matches(page_context, team, week)? { (table(&matches, urls)) }
        }
    };
    let about =
        team.division.iter().fold(format!("Team {}", team.number), |about, name| format!("{about}, {name}"));
    let captain = figures.season.captain(figures.people(), team.id, coming);
    let about =
        captain.into_iter().fold(about, |about, it| format!("{about} · Captain {}", figures.name(it.id)));
    Ok(Content::new(&team.name, body).about(about).in_week(week))
}

fn questions(page_context: PageContext<'_>, team: &Team, coming: Week) -> Markup {
    let figures = page_context.figures;
    let next = sheet_of(figures, team.id, coming).opponent_of(team.id);
    html! {
        p.actions.no-print {
            (page_context.ask("Can we still win?", "/outlook", &[]))
            @if let Some(other) = next.map(|other| figures.season.team_name(other)) {
                (page_context.ask(&format!("Our record against {other}"), "/versus", &[("first", &team.name), ("second", &other)]))
            }
            (page_context.ask("Against each team", "/games", &[("team", &team.name), ("by", &"opponent")]))
        }
    }
}

/// Describes when, where and against whom the team bowls in the week `next`.
pub fn next_match(page_context: PageContext<'_>, team: TeamId, next: Week) -> Markup {
    let PageContext { figures, urls } = page_context;
    let (Some(opposition), sheet) = (cells::opposition(figures, team, next), sheet_of(figures, team, next))
    else {
        return html! {};
    };
    html! {
        p.notice {
            strong { (if is_today(figures, day_of(figures, team, next)) { "Tonight: " } else { "Next: " }) } "week " (next)
            @if let Some(day) = page_context.day(next) { ", " (day) }
            @match sheet.opponent_of(team).filter(|_| !figures.season.all_meet(next)) {
                Some(other) => {
                    @if let Some(lanes) = &sheet.lanes { ", on lanes " (lanes) }
                    ", against " (content(&team_cell(figures, other), urls))
                },
                None => { ", " (opposition) },
            }
            @if let Some(note) = postponement_note(figures, &sheet, next) { ", " (note) }
            "."
        }
    }
}

/// Builds the table of the team's bowlers, with their figures going into the coming night. The handicaps are
/// the ones for that night.
fn bowlers(page_context: PageContext<'_>, team: &Team, coming: Week) -> Result<Table, Refusal> {
    let figures = page_context.figures;
    let shown = page_context.week()?;
    let week = if coming == shown { figures.week_before(coming) } else { shown };
    let roster = figures.season.roster(figures.people(), team.id, coming);
    let table = averages_of(figures, &bowlers_among(figures, roster, week), week);
    Ok(table.keeping(|name| !["team", "pins"].contains(&name)).without_blank("used").caption("Bowlers"))
}

/// Builds the team's schedule, with the points that it won in each match up to the week `through`.
fn matches(page_context: PageContext<'_>, team: &Team, through: Week) -> Result<Option<Table>, Refusal> {
    let schedule = Schedule { team: Some(team.name.clone()), week: None }.document(page_context.figures)?;
    let Some(mut table) = schedule.tables().next().cloned() else { return Ok(None) };
    table.columns.push(Column { name: "points".into(), label: "Points".into() });
    let figures = page_context.figures;
    let mut unlisted: Vec<_> = (figures.nights.range(..=through))
        .flat_map(|(&week, _)| {
            pairings_of(figures, team.id, week).into_iter().map(move |pairing| (week, pairing))
        })
        .collect();
    for row in &mut table.rows {
        let is_of_its_week =
            |(week, _): &(Week, _)| row.first().and_then(|cell| cell.link) == Some(Link::Week(*week));
        let own = unlisted.iter().position(is_of_its_week).map(|index| unlisted.remove(index));
        let points =
            own.filter(|(week, _)| figures.season.playoff_in(*week).is_none()).and_then(|(week, pairing)| {
                let figured = figures
                    .nights
                    .get(&week)?
                    .match_in(team.id, pairing.games.map_or(1, |games| games.first))?;
                Some(points_cell(figures, figured.side(team.id)?, week))
            });
        row.push(points.unwrap_or_default());
    }
    Ok(Some(table.caption("Matches")))
}

pub async fn show_team(Viewing(visit): Viewing, Path((_, id)): Path<(String, String)>) -> PageResult<Page> {
    let team = TeamId(number(&id)?);
    show(&visit, Link::Team(team).into(), |page_context| page(page_context, team)).await
}
