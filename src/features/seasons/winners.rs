use std::ops::RangeInclusive;

use serde::Deserialize;

pub use crate::reports::segment_name;

use crate::{
    league::{Refusal, TitleBy, Week},
    projections::{
        Figures, RaceState, TitleRace, ranking::last_week_played, standings::pending_in, titles::races,
    },
    reports::{
        Document, SeasonReport, Table,
        cells::{self, team_cell},
        row,
        words::listed,
    },
};

/// Who has won, or leads, each segment, each division and the season
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Winners {}

impl SeasonReport for Winners {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let mut table = Table::new(["title", "team", "won", "result"]);
        for race in races(figures) {
            let title = title_name(figures, &race);
            if race.teams.is_empty() {
                table.push(row![&title, None::<i32>, None::<i32>, race.result()]);
            }
            for standing in &race.teams {
                let won =
                    if standing.outcome != Default::default() { Some(standing.outcome.won) } else { None };
                table.push(row![&title, team_cell(figures, standing.team.id), won, race.result()]);
            }
        }
        let through = cells::through(figures, last_week_played(figures));
        Ok(cells::document(figures, format!("Winners {through}")).with(table))
    }
}

impl TitleRace<'_> {
    pub fn result(&self) -> &'static str {
        match self.state {
            RaceState::NotBegun => "no points yet",
            RaceState::UnderWay => "leading",
            RaceState::Won => "won",
            RaceState::Tied => "tied",
            RaceState::ToBePlayedOff => "to play off",
            RaceState::WonThePlayoff => "won the playoff",
            RaceState::Decided(TitleBy::RollOff) => "won the roll-off",
            RaceState::Decided(TitleBy::Carried) => "won before moving in",
        }
    }
}

/// Returns a title's name, such as `First half, East` or `Season`.
pub fn title_name(figures: &Figures<'_>, race: &TitleRace<'_>) -> String {
    let span = race.segment.map_or("Season".into(), |number| segment_name(figures, number.into()));
    race.division.map_or(span.clone(), |division| format!("{span}, {division}"))
}

/// If any points are pending in `weeks`, returns a note such as `points are pending in week 3 (Alley Oops
/// against Ten Back)`.
pub fn pending_note(figures: &Figures<'_>, weeks: RangeInclusive<Week>) -> Option<String> {
    let pending = pending_in(figures, weeks);
    let (week, first) = pending.first()?;
    let more = match pending.len() - 1 {
        0 => String::new(),
        1 => " and in 1 more match".into(),
        more => format!(" and in {more} more matches"),
    };
    Some(format!("points are pending in week {week} ({}){more}", figures.season.match_name(first, *week)))
}

/// Describes a race for a title in one sentence, such as `First half: Alley Oops and Ten Back tied.`
pub fn race_line(figures: &Figures<'_>, race: &TitleRace<'_>) -> String {
    race_state(figures, race) + "."
}

pub fn race_state(figures: &Figures<'_>, race: &TitleRace<'_>) -> String {
    let teams: Vec<_> = race.teams.iter().map(|standing| standing.team.name.as_str()).collect();
    format!("{}: {} {}", title_name(figures, race), listed(teams), race.result())
}
