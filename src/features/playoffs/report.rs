//! The report of a playoff's matches, and of who advanced from each.

use serde::Deserialize;

use crate::{
    league::{DecidedBy, Entrant, GameRange, Playoff, PlayoffFormat, PlayoffMatch, Refusal, TeamId},
    projections::{Figures, PlayoffMatchResult},
    reports::{Block, Cell, Document, Link, SeasonReport, Table, Value, row, words::counted},
};

const OF_A_PLAYOFF_MATCH: [&str; 4] = ["round", "week", "games", "lanes"];
const OF_A_TEAM: [&str; 5] = ["seed", "team", "points", "total_pins", "result"];

/// The playoff's matches and results
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct PlayoffResults {}

impl SeasonReport for PlayoffResults {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let mut blocks = figures.playoff_blocks();
        if blocks.is_empty() {
            blocks.push(Block::Text("No playoff is arranged.".into()));
        }
        Ok(Document { blocks, data: Some(figures.playoff_table()), ..figures.document("Playoff") })
    }
}

impl Figures<'_> {
    /// Returns the blocks that show the playoff, or no blocks if the season has no playoff.
    pub fn playoff_blocks(&self) -> Vec<Block> {
        let Some(playoff) = &self.season.playoff else { return Vec::new() };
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
                self.round_name(&result.playoff_match),
                when.join(", ")
            ));
            self.entrant_rows(result).into_iter().for_each(|row| table.push(row));
            OF_A_TEAM.into_iter().fold(table, Table::without_blank)
        };
        vec![
            Block::Text(playoff.in_words()),
            Block::Abreast(2, self.bracket.playoff_matches.iter().map(of_playoff_match).collect()),
        ]
    }

    fn playoff_table(&self) -> Table {
        let mut table = Table::new(OF_A_PLAYOFF_MATCH.into_iter().chain(OF_A_TEAM));
        for result in &self.bracket.playoff_matches {
            let PlayoffMatch { week, games, ref lanes, .. } = result.playoff_match;

            let when = row![
                self.round_name(&result.playoff_match),
                week,
                games.map(|it| it.to_string()),
                lanes.as_ref()
            ];
            self.entrant_rows(result).into_iter().for_each(|who| table.push([when.clone(), who].concat()));
        }
        table
    }

    fn entrant_rows(&self, result: &PlayoffMatchResult) -> Vec<Vec<Cell>> {
        let row = |(name, team): (String, &Option<TeamId>)| {
            team.map_or(row![Value::Blank, name], |team| self.showing(result, team))
        };
        self.entrant_names(result).into_iter().zip(&result.teams).map(row).collect()
    }

    fn showing(&self, result: &PlayoffMatchResult, team: TeamId) -> Vec<Cell> {
        let seeds = self.season.playoff.iter().flat_map(|playoff| &playoff.teams);
        let seed = seeds.zip(1_usize..).find(|&(&own, _)| own == team).map(|(_, seed)| seed);
        let showing = result.showings.iter().find(|showing| showing.team == team);
        let is_only_match = self.pairings_of(team, result.playoff_match.week).len() == 1;
        let why = is_only_match.then_some(Link::WhyMatch(team, result.playoff_match.week));
        row![
            seed,
            self.team_cell(team).won(result.winner == Some(team)),
            Cell::from(showing.and_then(|showing| showing.points)).link(why),
            showing.map(|showing| showing.total_pins),
            result.outcome_for(team)
        ]
    }

    /// Returns the name of a match's round, such as `Final`, `Semi-final` or `Round 1`.
    pub fn round_name(&self, playoff_match: &PlayoffMatch) -> String {
        match self
            .season
            .playoff
            .as_ref()
            .map(|playoff| (playoff.format, playoff.rounds() - playoff_match.round))
        {
            None | Some((PlayoffFormat::Single, _)) => "Playoff".into(),
            Some((_, 1)) => "Final".into(),
            Some((_, 2)) => "Semi-final".into(),
            Some(_) => format!("Round {}", playoff_match.round + 1),
        }
    }

    /// Returns the name of each team in a match. For a team that is not decided yet, it says where the team
    /// will come from.
    pub fn entrant_names(&self, result: &PlayoffMatchResult) -> Vec<String> {
        let name = |(entrant, team): (&Entrant, &Option<TeamId>)| match (*entrant, *team) {
            (_, Some(team)) | (Entrant::Seed(team), _) => self.season.team_name(team).to_owned(),
            (Entrant::WinnerOf(earlier), None) => match &self.bracket.playoff_matches[earlier].teams[..] {
                [Some(one), Some(other)] => {
                    format!("{} or {}", self.season.team_name(*one), self.season.team_name(*other))
                }
                _ => "an earlier round's winner".into(),
            },
        };
        result.playoff_match.entrants.iter().zip(&result.teams).map(name).collect()
    }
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
