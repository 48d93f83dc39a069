//! The teams' race: each one's place after every week.

use maud::{Markup, html};

use super::{
    Scene,
    chart::{Chart, Point, Series},
};
use crate::{
    league::{Team, Week},
    projections::Standing,
    reports::{Cell, Table},
    web::frame::table,
};

/// The teams below these are grey.
const COLOURS: usize = 8;
const ROW_HEIGHT: f64 = 32.0;
/// In letters.
const LONGEST_NAME: usize = 15;

/// The table after each week.
type Race<'a> = Vec<(Week, Vec<Standing<'a>>)>;

/// One for each division, through the segment that `through` is in. With `only`, just that team's.
pub fn charts(scene: Scene<'_>, through: Week, only: Option<&Team>) -> Markup {
    let figures = scene.figures;
    let segment = figures.segment_through(through);
    let last = figures.last_week_played();
    let is_run = |week: &Week| {
        segment.contains(week) && *week <= last && figures.season.moved_in_after() <= Some(*week)
    };
    let mut races: Vec<(Option<&str>, Race<'_>)> = Vec::new();
    for week in figures.nights.keys().copied().filter(is_run) {
        let weeks = *segment.start()..=week;
        for (division, table) in figures.by_division(figures.standings(weeks.clone(), None), &weeks) {
            match races.iter_mut().find(|(own, _)| *own == division) {
                Some((_, race)) => race.push((week, table)),
                None => races.push((division, vec![(week, table)])),
            }
        }
    }
    races.retain(|(division, race)| {
        race.len() > 1 && only.is_none_or(|team| team.division.as_deref() == *division)
    });
    html! {
        @for (division, race) in &races {
            (chart(*division, race, only).figure(Some(table(&places(scene, race), scene.urls))))
        }
    }
}

fn teams<'a>(race: &Race<'a>) -> Vec<&'a Team> {
    race.last().into_iter().flat_map(|(_, table)| table).map(|standing| standing.team).collect()
}

/// The team's row in each week's table, and its standing there.
fn course<'r, 'a>(race: &'r Race<'a>, team: &Team) -> impl Iterator<Item = (Week, usize, &'r Standing<'a>)> {
    race.iter().filter_map(|(week, table)| {
        let (row, standing) = table.iter().enumerate().find(|(_, standing)| standing.team.id == team.id)?;
        Some((*week, row, standing))
    })
}

fn chart(division: Option<&str>, race: &Race<'_>, only: Option<&Team>) -> Chart {
    let teams = teams(race);
    let series = |(index, team): (usize, &&Team)| {
        // By row and not by place, so that two teams who share a place keep a line each.
        let points = course(race, team).map(|(week, row, standing)| Point {
            across: week.0.into(),
            up: (row + 1) as f64,
            tip: format!("{}: {} points", team.name, standing.outcome.won),
        });
        let class = match only {
            Some(only) if only.id == team.id => "hue-1 strong".into(),
            None if index < COLOURS => format!("hue-{}", index + 1),
            _ => "faint".into(),
        };
        Series { class, points: points.collect(), is_joined: true, label: Some(shortened(&team.name)) }
    };
    let columns: Vec<_> = race.iter().map(|(week, _)| (f64::from(week.0), week.to_string())).collect();
    let edge = |column: Option<&(f64, String)>| column.map_or(0.0, |column| column.0);
    Chart {
        title: division.map_or("The race".into(), |division| format!("The race in {division}")),
        legend: "Each team's place, week by week.".into(),
        height: ROW_HEIGHT * teams.len().max(2) as f64 - ROW_HEIGHT,
        across: (edge(columns.first()), edge(columns.last())),
        up: (teams.len() as f64, 1.0),
        columns,
        rows: (1..).take(teams.len()).collect(),
        // The leaders are drawn last, and so on top.
        series: teams.iter().enumerate().rev().map(series).collect(),
    }
}

fn places(scene: Scene<'_>, race: &Race<'_>) -> Table {
    let weeks = race.iter().map(|(week, _)| format!("week{week}:{week}"));
    let mut table = Table::new(["team:Place after week".to_owned()].into_iter().chain(weeks));
    for team in teams(race) {
        let places = course(race, team).map(|(.., standing)| Cell::from(standing.place));
        table.push([scene.figures.team_cell(team.id)].into_iter().chain(places).collect());
    }
    table
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.into();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}
