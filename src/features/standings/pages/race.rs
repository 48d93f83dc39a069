//! The race chart, which shows each team's place after every week.

use maud::{Markup, html};

use crate::{
    league::{Team, TeamId, Week},
    projections::{
        Placed,
        ranking::last_week_played,
        standings::{places_over, segment_through},
    },
    reports::{Cell, Table, cells::team_cell},
    ui::{
        chart::{Chart, Point, Series},
        hue,
        public_page::PageContext,
        table,
    },
};

/// The number of leading teams that get a color. The teams below them are gray.
const COLORS: usize = 8;
const ROW_HEIGHT: f64 = 32.0;
/// The longest team name, in characters, that is shown in full.
const LONGEST_NAME: usize = 15;

/// If a table has more teams than this, a team's own page draws only that team, and limits the chart's height
/// to this many rows.
const MOST_ROWS: usize = 32;

/// The race within one division.
struct DivisionRace<'f> {
    division: Option<&'f str>,
    /// The standings table after each week.
    tables: Vec<(Week, &'f [Placed])>,
}

/// Draws a chart for each division, over the segment that contains `through`. If `only` is given, just that
/// team's division is drawn.
pub fn charts(page_context: PageContext<'_>, through: Week, only: Option<&Team>) -> Markup {
    let figures = page_context.figures;
    let segment = segment_through(figures, through);
    let last = last_week_played(figures);
    let first = figures.season.moved_in_after();
    let is_run = |week: &Week| segment.contains(week) && *week <= last && first <= Some(*week);
    let division = |placed: &Placed| figures.season.teams.get(&placed.team)?.division.as_deref();
    let mut races: Vec<DivisionRace<'_>> = Vec::new();
    let weeks = figures.nights.keys().copied().filter(is_run);
    let places: Vec<_> = weeks.map(|week| (week, places_over(figures, *segment.start()..=week))).collect();
    for &(week, ref places) in &places {
        let mut rest = &places[..];
        while let Some(first) = rest.first() {
            let length = rest.partition_point(|it| division(it) == division(first));
            let division = division(first);
            let table = rest.split_off(..length).unwrap_or_default();
            match races.iter_mut().find(|race| race.division == division) {
                Some(race) => race.tables.push((week, table)),
                None => races.push(DivisionRace { division, tables: vec![(week, table)] }),
            }
        }
    }
    races.retain(|race| {
        race.tables.len() > 1 && only.is_none_or(|team| team.division.as_deref() == race.division)
    });
    let only = only.map(|team| team.id);
    html! {
        @for race in &races { (race.chart(page_context, only).figure(Some(table(&race.places(page_context, only), page_context.urls)))) }
    }
}

impl DivisionRace<'_> {
    fn latest(&self) -> &[Placed] {
        self.tables.last().map_or(&[], |&(_, table)| table)
    }

    /// Returns the teams that are drawn, each with its row in the latest table.
    fn teams(&self, only: Option<TeamId>) -> impl DoubleEndedIterator<Item = (usize, TeamId)> {
        let alone = if self.latest().len() > MOST_ROWS { only } else { None };
        let teams = self.latest().iter().map(|placed| placed.team).enumerate();
        teams.filter(move |&(_, team)| alone.is_none_or(|alone| alone == team))
    }

    /// Returns the team's row and place in each week's table.
    fn course(&self, team: TeamId) -> impl Iterator<Item = (Week, usize, &Placed)> {
        self.tables.iter().filter_map(move |(week, table)| {
            let (row, placed) = table.iter().enumerate().find(|(_, placed)| placed.team == team)?;
            Some((*week, row, placed))
        })
    }

    fn chart(&self, page_context: PageContext<'_>, only: Option<TeamId>) -> Chart {
        let series = |(index, team): (usize, TeamId)| {
            let name = page_context.figures.season.team_name(team);
            // Teams are plotted by row, not by place, so that two teams that share a place each keep their own
            // line.
            let points = self.course(team).map(|(week, row, placed)| Point {
                across: week.0.into(),
                up: (row + 1) as f64,
                tip: format!("{name}: {} points", placed.won),
            });
            let color = hue(page_context.figures.season.teams.get(&team).map_or(1, |team| team.number));
            let class = match only {
                Some(only) if only == team => format!("{color} strong"),
                None if index < COLORS => color,
                _ => "faint".into(),
            };
            Series { class, points: points.collect(), is_joined: true, label: Some(shortened(name)) }
        };
        let columns: Vec<_> =
            self.tables.iter().map(|(week, _)| (f64::from(week.0), week.to_string())).collect();
        let edge = |column: Option<&(f64, String)>| column.map_or(0.0, |column| column.0);
        let teams = self.latest().len();
        let step = if only.is_some() { teams.div_ceil(MOST_ROWS).max(1) } else { 1 };
        Chart {
            title: self.division.map_or("The race".into(), |division| format!("The race in {division}")),
            legend: "The places, week by week.".into(),
            height: ROW_HEIGHT * (teams / step).max(2) as f64 - ROW_HEIGHT,
            across: (edge(columns.first()), edge(columns.last())),
            up: (teams as f64, 1.0),
            columns,
            rows: (1..).take(teams).step_by(step).collect(),
            // The leaders are drawn last, so that their lines are on top.
            series: self.teams(only).rev().map(series).collect(),
        }
    }

    fn places(&self, page_context: PageContext<'_>, only: Option<TeamId>) -> Table {
        let weeks = self.tables.iter().map(|(week, _)| format!("week{week}:{week}"));
        let mut table = Table::new(["team:Place after week".to_owned()].into_iter().chain(weeks));
        for (_, team) in self.teams(only) {
            let places = self.course(team).map(|(.., placed)| Cell::from(placed.place));
            table.push([team_cell(page_context.figures, team)].into_iter().chain(places).collect());
        }
        table
    }
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.into();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}
