//! The report of a playoff's matches, and of who advanced from each.

use serde::Deserialize;

use crate::{
    league::{DecidedBy, GameRange, Playoff, PlayoffFormat, PlayoffMatch, Refusal, TeamId},
    projections::{Figures, PlayoffMatchResult, sheets::pairings_of},
    reports::{
        Block, Cell, Document, Link, SeasonReport, Table, Value,
        cells::{self, team_cell},
        playoff_names::{entrant_names, round_name},
        row,
        words::counted,
    },
};

const OF_A_PLAYOFF_MATCH: [&str; 4] = ["round", "week", "games", "lanes"];
const OF_A_TEAM: [&str; 5] = ["seed", "team", "points", "total_pins", "result"];

/// The playoff's matches and results
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct PlayoffResults {}

impl SeasonReport for PlayoffResults {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let mut blocks = playoff_blocks(figures);
        if blocks.is_empty() {
            blocks.push(Block::Text("No playoff is arranged.".into()));
        }
        Ok(Document { blocks, data: Some(playoff_table(figures)), ..cells::document(figures, "Playoff") })
    }
}

/// Returns the blocks that show the playoff, or no blocks if the season has no playoff.
pub fn playoff_blocks(figures: &Figures<'_>) -> Vec<Block> {
    let Some(playoff) = &figures.season.playoff else { return Vec::new() };
    let of_playoff_match = |result: &PlayoffMatchResult| {
        let PlayoffMatch { week, games, ref lanes, .. } = result.playoff_match;
        let when = [
            Some(format!("week {week}")),
            games.map(GameRange::in_words),
            lanes.as_ref().map(|it| format!("lanes {it}")),
        ];
        let when: Vec<_> = when.into_iter().flatten().collect();
        let mut table = Table::new(OF_A_TEAM).caption(format!(
            "{}: {}",
            round_name(figures, &result.playoff_match),
            when.join(", ")
        ));
        entrant_rows(figures, result).into_iter().for_each(|row| table.push(row));
        OF_A_TEAM.into_iter().fold(table, Table::without_blank)
    };
    vec![
        Block::Text(playoff.in_words()),
        Block::Abreast(2, figures.bracket.playoff_matches.iter().map(of_playoff_match).collect()),
    ]
}

fn playoff_table(figures: &Figures<'_>) -> Table {
    let mut table = Table::new(OF_A_PLAYOFF_MATCH.into_iter().chain(OF_A_TEAM));
    for result in &figures.bracket.playoff_matches {
        let PlayoffMatch { week, games, ref lanes, .. } = result.playoff_match;

        let when = row![
            round_name(figures, &result.playoff_match),
            week,
            games.map(|it| it.to_string()),
            lanes.as_ref()
        ];
        entrant_rows(figures, result).into_iter().for_each(|who| table.push([when.clone(), who].concat()));
    }
    table
}

fn entrant_rows(figures: &Figures<'_>, result: &PlayoffMatchResult) -> Vec<Vec<Cell>> {
    let row = |(name, team): (String, &Option<TeamId>)| {
        team.map_or(row![Value::Blank, name], |team| showing(figures, result, team))
    };
    entrant_names(figures, result).into_iter().zip(&result.teams).map(row).collect()
}

fn showing(figures: &Figures<'_>, result: &PlayoffMatchResult, team: TeamId) -> Vec<Cell> {
    let seeds = figures.season.playoff.iter().flat_map(|playoff| &playoff.teams);
    let seed = seeds.zip(1_usize..).find(|&(&own, _)| own == team).map(|(_, seed)| seed);
    let showing = result.showings.iter().find(|showing| showing.team == team);
    let is_only_match = pairings_of(figures, team, result.playoff_match.week).len() == 1;
    let why = is_only_match.then_some(Link::WhyMatch(team, result.playoff_match.week));
    row![
        seed,
        team_cell(figures, team).won(result.winner == Some(team)),
        Cell::from(showing.and_then(|showing| showing.points)).link(why),
        showing.map(|showing| showing.total_pins),
        result.outcome_for(team)
    ]
}

impl PlayoffMatchResult {
    /// Describes how the match ended for `team`, or returns `None` while scores are missing.
    pub fn outcome_for(&self, team: TeamId) -> Option<&'static str> {
        let own = self.showings.iter().find(|showing| showing.team == team)?;
        Some(match (self.winner.map(|winner| winner == team), self.level().contains(&team)) {
            (None, true) => "level, with a tie-break to bowl",
            (Some(true), true) => "won the tie-break",
            (Some(false), true) => "lost the tie-break",
            (Some(true), false) => "won",
            _ if own.has_forfeited => "forfeited",
            _ => "lost",
        })
    }
}

impl Playoff {
    pub fn in_words(&self) -> String {
        let format = match self.format {
            PlayoffFormat::Single => "The playoff is a single match",
            PlayoffFormat::KnockOut => "The playoff is a knock-out, with matches",
            PlayoffFormat::Stepladder => "The playoff is a stepladder, with matches",
        };
        let by = match self.by {
            DecidedBy::Points => "points, and then by total pins",
            DecidedBy::TotalPins => "total pins",
        };
        format!("{format} of {}, decided by {by}.", counted(self.games, "game"))
    }
}
