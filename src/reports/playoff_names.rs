//! The names of a playoff's rounds, and of the teams in its matches.

use crate::{
    league::{Entrant, PlayoffFormat, PlayoffMatch, TeamId},
    projections::{Figures, PlayoffMatchResult},
};

/// Returns the name of a match's round, such as `Final`, `Semi-final` or `Round 1`.
pub fn round_name(figures: &Figures<'_>, playoff_match: &PlayoffMatch) -> String {
    match figures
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
pub fn entrant_names(figures: &Figures<'_>, result: &PlayoffMatchResult) -> Vec<String> {
    let name = |(entrant, team): (&Entrant, &Option<TeamId>)| match (*entrant, *team) {
        (_, Some(team)) | (Entrant::Seed(team), _) => figures.season.team_name(team).to_owned(),
        (Entrant::WinnerOf(earlier), None) => match &figures.bracket.playoff_matches[earlier].teams[..] {
            [Some(one), Some(other)] => {
                format!("{} or {}", figures.season.team_name(*one), figures.season.team_name(*other))
            }
            _ => "an earlier round's winner".into(),
        },
    };
    result.playoff_match.entrants.iter().zip(&result.teams).map(name).collect()
}
