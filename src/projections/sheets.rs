//! The teams that share a score sheet. A sheet has a match's two teams, or one team alone if its opponent
//! changes during the night.

use chrono::NaiveDate;

use super::{Figures, Lineup, PlayoffMatchResult};
use crate::league::{Match, TeamId, Week};

/// Returns the week's matches, including the playoff matches whose teams are known.
pub fn pairings(figures: &Figures<'_>, week: Week) -> Vec<Match> {
    let playoff_matches =
        figures.bracket.playoff_matches.iter().filter(|result| result.playoff_match.week == week);
    figures.season.matches(week).chain(playoff_matches.flat_map(|result| result.pairings())).collect()
}

pub fn pairings_of(figures: &Figures<'_>, team: TeamId, week: Week) -> Vec<Match> {
    let mut pairings = pairings(figures, week);
    pairings.retain(|pairing| pairing.has(team));
    pairings.sort_by_key(|pairing| pairing.games);
    pairings
}

pub fn playoff_match_of<'f>(
    figures: &'f Figures<'_>,
    pairing: &Match,
    week: Week,
) -> Option<&'f PlayoffMatchResult> {
    let is_it = |it: &&PlayoffMatchResult| {
        (it.playoff_match.week, it.playoff_match.games) == (week, pairing.games) && it.has(pairing.team)
    };
    figures.bracket.playoff_matches.iter().find(is_it)
}

/// Returns the week's score sheets. If no teams are paired, each team has a sheet to itself.
pub fn sheets(figures: &Figures<'_>, week: Week) -> Vec<Match> {
    let (mut sheets, parts): (Vec<_>, Vec<_>) =
        pairings(figures, week).into_iter().partition(|it| it.games.is_none());
    let is_unpaired = sheets.is_empty() && parts.is_empty();
    let is_alone = |team: TeamId| match figures.season.playoff_in(week) {
        Some(playoff) if playoff.rounds_in(week) > 1 || is_unpaired => {
            playoff.teams.contains(&team) && !figures.bracket.is_out(team, week)
        }
        _ => is_unpaired && figures.season.plays(team, week) || parts.iter().any(|part| part.has(team)),
    };
    let teams = figures.season.teams_by_number().into_iter().map(|team| team.id);
    let mut alone: Vec<_> = teams.filter(|&team| is_alone(team)).collect();
    // Teams that meet first are listed next to each other.
    alone.sort_by_cached_key(|&team| {
        let playoff_match = figures
            .bracket
            .playoff_matches
            .iter()
            .position(|it| it.playoff_match.week == week && it.has(team));
        playoff_match.or(parts.iter().position(|part| part.has(team))).unwrap_or(usize::MAX)
    });
    sheets.extend(alone.into_iter().map(Match::alone));
    sheets
}

pub fn sheet_of(figures: &Figures<'_>, team: TeamId, week: Week) -> Match {
    let whole_night = pairings(figures, week).into_iter().find(|it| it.has(team) && it.games.is_none());
    whole_night.unwrap_or(Match::alone(team))
}

/// Returns whether the team has a match in that game. Outside a playoff, a team with no match that week is
/// assumed to bowl every game.
pub fn bowls_in(figures: &Figures<'_>, team: TeamId, week: Week, game: u8) -> bool {
    if figures.season.playoff_in(week).is_some() {
        let mut own =
            figures.bracket.playoff_matches.iter().filter(|it| it.playoff_match.week == week && it.has(team));
        return own.any(|it| it.playoff_match.games.is_none_or(|games| games.numbers().contains(&game)));
    }
    let mut own = figures.season.matches_of(team, week).peekable();
    own.peek().is_none() || own.any(|pairing| pairing.covers(game))
}

/// Returns whether any team on the sheet has scores missing. A playoff match has none missing once its
/// result, or its tie, is known.
pub fn lacks_scores(figures: &Figures<'_>, sheet: &Match, week: Week) -> bool {
    let is_whole = |team| {
        let mut playoff_matches = figures
            .bracket
            .playoff_matches
            .iter()
            .filter(|it| it.playoff_match.week == week && it.has(team))
            .peekable();
        if playoff_matches.peek().is_some() {
            return playoff_matches.all(|result| !result.showings.is_empty());
        }
        let side = figures.nights.get(&week).and_then(|night| night.side_of(team));
        side.is_some_and(|side| side.series.lineup != Lineup::ScoresMissing)
    };
    !sheet.teams().all(is_whole)
}

/// Returns `Some` for a postponed match, holding its new date if it has one.
pub fn postponement(figures: &Figures<'_>, pairing: &Match, week: Week) -> Option<Option<NaiveDate>> {
    let postponed = &figures.season.nights.get(&week)?.postponed;
    pairing.teams().filter_map(|team| postponed.get(&team).copied()).max()
}

/// Returns the date that the team's night was postponed to.
pub fn new_date(figures: &Figures<'_>, team: TeamId, week: Week) -> Option<NaiveDate> {
    postponement(figures, &sheet_of(figures, team, week), week).flatten()
}
