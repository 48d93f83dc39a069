use serde::Deserialize;

use super::check_has_nights;
use crate::{
    features::rules::in_words::rules_asked_for,
    league::{Input, Person, Refusal, Week, refusal},
    projections::{
        Basis, Figures, SeriesNeeded,
        bowlers::substitutes,
        targets::{self, pins_so_far},
        tonight::{coming_week, coming_week_for},
    },
    reports::{
        Block, Cell, Document, Link, SeasonReport, Table, Value, capitalized,
        cells::{self, bowler_cell, find_bowler, team_cell, week_name},
        row,
    },
};

const COLUMNS: [&str; 10] = [
    "bowler",
    "team",
    "week",
    "games",
    "average",
    "to_raise:Raises it",
    "to_keep:Keeps it",
    "needed",
    "so_far",
    "note",
];

/// The series that raises each bowler's average on the next night, and the one that keeps it
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Targets {
    /// Only this bowler
    pub bowler: Option<String>,
    /// Also the series that would make this their average
    #[arg(long)]
    pub average: Option<i32>,
    /// Only this team's bowlers
    #[arg(long)]
    pub team: Option<String>,
    /// For this week, and not the one that each bowler is in the middle of, or else the next
    #[arg(long)]
    pub week: Option<Week>,
}

impl SeasonReport for Targets {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let most = figures.season.scoring().perfect();
        if let Some(average) = self.average.filter(|average| !(1..=most).contains(average)) {
            let refusal = refusal!(InvalidValue, "{average} is not a possible average", "give 1 to {most}");
            return Err(refusal.about(Input::Average));
        }
        check_has_nights(figures)?;
        self.week.map(|week| figures.season.check_week(week)).transpose()?;
        let leagues_week = self.week.unwrap_or_else(|| coming_week(figures));
        let people = self.people(figures, leagues_week)?;
        let weeks: Vec<_> = people
            .iter()
            .map(|person| self.week.unwrap_or_else(|| coming_week_for(figures, person)))
            .collect();
        let (week, rules) =
            rules_asked_for(figures, Some(weeks.iter().copied().min().unwrap_or(leagues_week)))?;
        let mut data = Table::new(COLUMNS);
        for (person, &week) in people.iter().zip(&weeks) {
            data.push(self.row(figures, person, week));
        }

        let mut document = cells::document(figures, format!("Targets for {}", week_name(figures, week)));
        let is_usual = |name: &str, usual: Cell| data.cells_named(name).all(|cell| cell.value == usual.value);
        let games = figures.season.games_in(week);
        let is_one_week = is_usual("week", week.into());
        let mut shown = data.clone().keeping(|name| !is_one_week || !["week", "games"].contains(&name));
        for column in shown.columns.iter_mut().filter(|column| column.name == "needed") {
            column.label = format!("For {}", self.average.unwrap_or_default());
        }
        // The column that was asked for stays, even if nobody has a figure in it.
        let filled = shown.clone().without_blank_columns().columns;
        let is_asked_for = |name: &str| name == "needed" && self.average.is_some();
        let mut shown = shown.keeping(|name| is_asked_for(name) || filled.iter().any(|it| it.name == name));
        if let Some(column) = shown.columns.iter().position(|column| column.name == "needed") {
            for row in shown.rows.iter_mut().filter(|row| row[column].value == Value::Blank) {
                row[column] = "None".into();
            }
        }
        document.push(shown);
        document.push(Block::Text(format!(
            "Each is the lowest scratch series of {games} games that does it, by the league's own rule for averages."
        )));
        if rules.average.last_games.is_some_and(|window| window < games.into()) {
            document
                .caveats
                .push("The average takes fewer games than a night has, so they are taken as equal".into());
        }
        if figures.season.is_closed() {
            document.caveats.push("The season is closed, so that night will not be bowled".into());
        } else if figures.season.check_week(week).is_err() {
            document.caveats.push("The schedule has no more nights".into());
        }
        Ok(Document { data: Some(data), ..document }.with_caveats_shown())
    }
}

impl Targets {
    /// Returns the bowlers to list. Without a filter, they are ordered by team and lineup position, followed by
    /// the substitutes.
    fn people<'a>(&self, figures: &Figures<'a>, week: Week) -> Result<Vec<&'a Person>, Refusal> {
        let season = figures.season;
        let people = figures.people();
        if let Some(name) = &self.bowler {
            return Ok(vec![find_bowler(figures, name)?]);
        }
        if let Some(name) = &self.team {
            return Ok(season.roster(people, season.find_team(name)?.id, week));
        }
        let teams = season.teams_by_number().into_iter().filter(|team| team.plays_in(week));
        Ok(teams
            .flat_map(|team| season.roster(people, team.id, week))
            .chain(substitutes(figures, week))
            .collect())
    }

    fn row(&self, figures: &Figures<'_>, person: &Person, week: Week) -> Vec<Cell> {
        let so_far = if self.week.is_none() { pins_so_far(figures, person, week) } else { None };
        let aim = targets::aim(figures, person, week);
        let needs = [aim.to_raise(), aim.to_keep(), self.average.map(|average| aim.need(average))];
        let note = needs.iter().flatten().find_map(|need| need.why_none());
        let note =
            if figures.season.counts_in_averages(week) { note } else { Some("this night is in no average") };
        let note = note.or(aim.average().is_none().then_some("this night sets a first average"));
        let [to_raise, to_keep, needed] = needs.map(|need| need.and_then(SeriesNeeded::series));
        row![
            bowler_cell(figures, person.id),
            figures.season.member(person).team(week).map(|team| team_cell(figures, team)),
            Cell::from(week).link(Link::Week(week)),
            aim.games,
            aim.average().map(|average| average.cell(person.id.into(), week)),
            to_raise,
            to_keep,
            needed,
            so_far,
            note.map(capitalized),
        ]
    }
}

impl SeriesNeeded {
    pub fn series(self) -> Option<i32> {
        if let Self::Series(pins) = self { Some(pins) } else { None }
    }

    fn why_none(self) -> Option<&'static str> {
        Some(match self {
            Self::Series(0) => "with 0, any series does it",
            Self::Series(_) => return None,
            Self::OutOfReach => "out of reach in one night",
            Self::Held(Basis::Entering { .. }) => "the entering average will still apply",
            Self::Held(Basis::FirstNight(_)) => "the first night's average will still apply",
            Self::Held(_) => "the secretary has set the average",
        })
    }
}
