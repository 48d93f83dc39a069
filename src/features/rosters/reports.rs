//! The reports that list the teams and their bowlers.

use serde::Deserialize;

use crate::{
    league::{Membership, Person, Refusal, Week},
    projections::Figures,
    reports::{
        Cell, Document, SeasonReport, Table,
        cells::{self, bowler_cell, team_cell, week_name},
        row,
    },
};

/// The season's teams
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Teams {}

impl SeasonReport for Teams {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let mut table =
            Table::new(["number", "team", "division", "bowlers", "withdrawn_from:Out from week", "captain"]);
        for team in figures.season.teams_by_number() {
            let people = figures.people();
            let week = figures.next_week();
            let bowlers = figures.season.roster(people, team.id, week).len();
            let captain = figures.season.captain(people, team.id, week).map(|it| bowler_cell(figures, it.id));
            let name = team_cell(figures, team.id);
            table.push(row![
                team.number,
                name,
                team.division.as_ref(),
                bowlers,
                team.withdrawn_from,
                captain
            ]);
        }
        Ok(cells::document(figures, "Teams").with(table))
    }
}

/// Each team's bowlers in their usual order, and then the substitutes
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Rosters {
    /// In this week, and not the next one to be bowled
    #[arg(long)]
    pub week: Option<Week>,
    /// Only this team
    #[arg(long)]
    pub team: Option<String>,
}

impl SeasonReport for Rosters {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let season = figures.season;
        let week = self.week.unwrap_or(figures.next_week());
        self.week.map(Week::check).transpose()?;
        let mut table = Table::new([
            "team",
            "position",
            "bowler",
            "class",
            "entering_average:Entering",
            "entering_source:From",
            "carried_pins",
            "carried_games",
            "average_override:Override",
        ]);
        let teams = match &self.team {
            Some(name) => vec![season.find_team(name)?],
            None => season.teams_by_number(),
        };
        for team in teams {
            for (person, position) in
                season.roster(figures.people(), team.id, week).into_iter().zip(1_usize..)
            {
                table.push(
                    [row![team_cell(figures, team.id), position], details(figures, person, week)].concat(),
                );
            }
        }
        let regulars = table.clone();
        let mut substitutes = Table { rows: Vec::new(), ..table.clone() };
        let is_substitute =
            |person: &&Person| season.member(person).membership(week) == Some(Membership::Substitute);
        if self.team.is_none() {
            for person in figures.people().iter().filter(is_substitute) {
                substitutes.push([vec![Cell::default(); 2], details(figures, person, week)].concat());
            }
        }
        table.rows.extend_from_slice(&substitutes.rows);
        let mut document = cells::document(figures, format!("Rosters in {}", week_name(figures, week)));
        document.push(regulars.without_blank_columns());
        if !substitutes.rows.is_empty() {
            document.push(substitutes.caption("Substitutes").without_blank_columns());
        }
        Ok(Document { data: Some(table), is_flat: true, ..document })
    }
}

fn details(figures: &Figures<'_>, person: &Person, week: Week) -> Vec<Cell> {
    let member = figures.season.member(person);
    let entering = member.entering.as_ref();
    let carried = Some(member.carried.tally).filter(|it| it.games > 0);
    let tonight = figures.season.average_override(figures.people(), person.id.into(), week);
    row![
        bowler_cell(figures, person.id),
        member.class.as_ref(),
        entering.map(|entering| entering.average),
        entering.and_then(|entering| entering.source.as_ref()),
        carried.map(|carried| carried.pins),
        carried.map(|carried| carried.games),
        tonight.or(member.fixed_average(week))
    ]
}
