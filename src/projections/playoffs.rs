//! The teams that advance from each match of a playoff, and the places that the playoff settles.

use std::cmp::Reverse;

use super::{Lineup, MatchFigures, Side, referee::Referee};
use crate::league::{DecidedBy, Entrant, Match, Playoff, PlayoffMatch, Points, TeamId, Week};

/// A playoff's matches, as far as they are bowled. The bracket is empty in a season without a playoff.
#[derive(Debug, Clone, Default)]
pub struct Bracket {
    pub playoff_matches: Vec<PlayoffMatchResult>,
}

#[derive(Debug, Clone)]
pub struct PlayoffMatchResult {
    pub playoff_match: PlayoffMatch,
    /// The team for each entrant, or `None` until that team is known.
    pub teams: Vec<Option<TeamId>>,
    /// The teams' results, best first. The list is empty until all the scores are in.
    pub showings: Vec<Showing>,
    pub winner: Option<TeamId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Showing {
    pub team: TeamId,
    pub has_forfeited: bool,
    /// The points won, or `None` in a playoff that is decided by pins.
    pub points: Option<Points>,
    pub total_pins: i32,
}

/// How far a team got in the playoff. A smaller value is better, and teams that went out in the same round are
/// tied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    rounds_short: u8,
    teams_ahead: usize,
}

impl Showing {
    fn rank(&self) -> impl Ord + use<> {
        Reverse((!self.has_forfeited, self.points, self.total_pins))
    }
}

impl PlayoffMatchResult {
    /// Returns the teams that are tied for first, whether or not a tie-break has since separated them.
    pub fn level(&self) -> Vec<TeamId> {
        let best = self.showings.first().map(Showing::rank);
        let level: Vec<_> =
            self.showings.iter().filter(|it| Some(it.rank()) == best).map(|it| it.team).collect();
        if level.len() > 1 { level } else { Vec::new() }
    }

    pub fn has(&self, team: TeamId) -> bool {
        self.teams.contains(&Some(team))
    }

    /// Returns the match's pairing, once both teams are known. A match of more than two teams has a separate
    /// pairing for each team alone.
    pub fn pairings(&self) -> Vec<Match> {
        let alone = |team| Match {
            lanes: self.playoff_match.lanes.clone(),
            games: self.playoff_match.games,
            ..Match::alone(team)
        };
        match self.teams[..] {
            [Some(team), Some(opponent)] => vec![Match { opponent: Some(opponent), ..alone(team) }],
            [_, _] => Vec::new(),
            _ => self.teams.iter().flatten().copied().map(alone).collect(),
        }
    }
}

impl Bracket {
    pub fn winner(&self) -> Option<TeamId> {
        self.playoff_matches.last()?.winner
    }

    /// Returns how far a team got. Returns `None` until the final is over, and for a team that was not in the
    /// playoff.
    pub fn finish(&self, team: TeamId) -> Option<Finish> {
        let winner = self.winner()?;
        let last = self.playoff_matches.last()?;
        let went_out = self.playoff_matches.iter().rfind(|result| result.has(team))?;
        let own = went_out.showings.iter().find(|showing| showing.team == team)?;
        let is_ahead = |other: &&Showing| {
            other.team != team && (other.rank() < own.rank() || Some(other.team) == went_out.winner)
        };
        let teams_ahead = if team == winner { 0 } else { went_out.showings.iter().filter(is_ahead).count() };
        Some(Finish { rounds_short: last.playoff_match.round - went_out.playoff_match.round, teams_ahead })
    }

    /// Returns whether the team lost before this week.
    pub fn is_out(&self, team: TeamId, week: Week) -> bool {
        let has_lost = |result: &PlayoffMatchResult| {
            result.has(team) && result.winner.is_some_and(|winner| winner != team)
        };
        self.playoff_matches.iter().any(|result| result.playoff_match.week < week && has_lost(result))
    }

    /// Adds one night's playoff matches to the bracket, and returns the figures of those whose teams are known.
    pub(super) fn bowl(
        &mut self,
        playoff: &Playoff,
        week: Week,
        referee: &Referee<'_, '_>,
    ) -> Vec<MatchFigures> {
        let mut matches = Vec::new();
        for (index, playoff_match) in playoff
            .playoff_matches()
            .into_iter()
            .enumerate()
            .filter(|(_, playoff_match)| playoff_match.week == week)
        {
            let known = |entrant: &Entrant| match *entrant {
                Entrant::Seed(team) => Some(team),
                Entrant::WinnerOf(earlier) => self.playoff_matches.get(earlier)?.winner,
            };
            let teams = playoff_match.entrants.iter().map(known).collect();
            let mut result = PlayoffMatchResult { playoff_match, teams, showings: Vec::new(), winner: None };
            let mut figured: Vec<_> =
                result.pairings().into_iter().map(|it| referee.figure(it, true)).collect();
            if playoff.by == DecidedBy::Points {
                allot(referee, &mut figured);
            }
            result.showings = showings(playoff.by, figured.iter().flat_map(|it| &it.sides).collect());
            let level = result.level();
            let named =
                playoff.ties.iter().rfind(|tie| tie.playoff_match == index && level.contains(&tie.winner));
            let best = if level.is_empty() { result.showings.first() } else { None };
            result.winner = best.map(|best| best.team).or(named.map(|tie| tie.winner));
            matches.extend(figured);
            self.playoff_matches.push(result);
        }
        matches
    }
}

fn allot(referee: &Referee<'_, '_>, matches: &mut [MatchFigures]) {
    if !referee.all_meet {
        return matches.iter_mut().for_each(|figured| referee.allot(figured));
    }
    let field: Vec<Side> = matches.iter().flat_map(|figured| figured.sides.clone()).collect();
    for side in matches.iter_mut().flat_map(|figured| &mut figured.sides) {
        side.points_awarded = referee.against_all(side, &Vec::from_iter(&field));
        side.add_up(None);
    }
}

/// Returns the teams' results, best first, or nothing while scores are missing. A team whose opponents all
/// forfeit need not bowl.
fn showings(by: DecidedBy, sides: Vec<&Side>) -> Vec<Showing> {
    let bowling: Vec<_> = sides.iter().filter(|side| !side.series.lineup.is_forfeit()).collect();
    if bowling.len() > 1 && bowling.iter().any(|side| side.series.lineup == Lineup::ScoresMissing) {
        return Vec::new();
    }
    let showing = |side: &&Side| Showing {
        team: side.team,
        has_forfeited: side.series.lineup.is_forfeit(),
        points: (by == DecidedBy::Points).then_some(side.outcome.won),
        total_pins: side.series.total(),
    };
    let mut showings: Vec<_> = sides.iter().map(showing).collect();
    showings.sort_by_key(Showing::rank);
    showings
}
