//! A team's page.

use maud::html;

use super::{Content, Scene, nights::points_cell, race};
use crate::{
    league::{Refusal, Team, TeamId, Week},
    reports::{Averages, Cell, Column, Link, Schedule, SeasonReport, Table},
    web::frame::table,
};

pub fn page(scene: Scene<'_>, team: TeamId) -> Result<Content, Refusal> {
    let Scene { figures, urls } = scene;
    let (team, week) = (scene.team(team)?, scene.week()?);
    let standings = figures.standings(figures.segment_through(week), team.division.as_deref());
    let standing = standings.iter().find(|standing| standing.team.id == team.id);
    let body = html! {
        @if let Some(standing) = standing.filter(|_| week >= Week::FIRST) {
            (scene.tiles([
                ("Place", Cell::from(standing.place).link(Link::WhyPlace(team.id, week))),
                ("Won", standing.outcome.won.into()),
                ("Lost", standing.outcome.lost.into()),
                ("Total pins", standing.total_pins.into()),
                ("High game", standing.highs.game.into()),
                ("High series", standing.highs.series.into()),
            ]))
        }
        div.abreast {
            div { (table(&bowlers(scene, team)?, urls)) (race::charts(scene, week, Some(team))) }
            @if let Some(matches) = matches(scene, team, week)? { (table(&matches, urls)) }
        }
    };
    let about =
        team.division.iter().fold(format!("Team {}", team.number), |about, name| format!("{about}, {name}"));
    Ok(Content::new(&team.name, body).about(about).in_week(week))
}

fn bowlers(scene: Scene<'_>, team: &Team) -> Result<Table, Refusal> {
    let averages = Averages { week: scene.urls.week }.document(scene.figures)?;
    let mut table = averages.data().cloned().unwrap_or_default();
    table.rows.retain(|row| row.iter().any(|cell| cell.link == Some(Link::Team(team.id))));
    Ok(table.keeping(|name| !["team", "pins"].contains(&name)).caption("Bowlers"))
}

/// The team's schedule, with the points that it won through `through`.
fn matches(scene: Scene<'_>, team: &Team, through: Week) -> Result<Option<Table>, Refusal> {
    let schedule = Schedule { team: Some(team.name.clone()), week: None }.document(scene.figures)?;
    let Some(mut table) = schedule.tables().next().cloned() else { return Ok(None) };
    table.columns.push(Column { name: "points".into(), label: "Points".into() });
    for row in &mut table.rows {
        let points = match row.first().and_then(|cell| cell.link) {
            Some(Link::Week(week)) if week <= through => points_cell(scene.figures, team.id, week),
            _ => Cell::default(),
        };
        row.push(points);
    }
    Ok(Some(table.caption("Matches")))
}
