//! The teams that share a score sheet. A sheet has a match's two teams, or one team alone if its opponent
//! changes during the night.

use chrono::NaiveDate;

use super::{Figures, Lineup, PlayoffMatchResult};
use crate::league::{Match, TeamId, Week};

impl Figures<'_> {
    /// Returns the week's matches, including the playoff matches whose teams are known.
    pub fn pairings(&self, week: Week) -> Vec<Match> {
        let playoff_matches =
            self.bracket.playoff_matches.iter().filter(|result| result.playoff_match.week == week);
        self.season.matches(week).chain(playoff_matches.flat_map(|result| result.pairings())).collect()
    }

    pub fn pairings_of(&self, team: TeamId, week: Week) -> Vec<Match> {
        let mut pairings = self.pairings(week);
        pairings.retain(|pairing| pairing.has(team));
        pairings.sort_by_key(|pairing| pairing.games);
        pairings
    }

    pub fn playoff_match_of(&self, pairing: &Match, week: Week) -> Option<&PlayoffMatchResult> {
        let is_it = |it: &&PlayoffMatchResult| {
            (it.playoff_match.week, it.playoff_match.games) == (week, pairing.games) && it.has(pairing.team)
        };
        self.bracket.playoff_matches.iter().find(is_it)
    }

    /// Returns the week's score sheets. If no teams are paired, each team has a sheet to itself.
    pub fn sheets(&self, week: Week) -> Vec<Match> {
        let (mut sheets, parts): (Vec<_>, Vec<_>) =
            self.pairings(week).into_iter().partition(|it| it.games.is_none());
        let is_unpaired = sheets.is_empty() && parts.is_empty();
        let is_alone = |team: TeamId| match self.season.playoff_in(week) {
            Some(playoff) if playoff.rounds_in(week) > 1 || is_unpaired => {
                playoff.teams.contains(&team) && !self.bracket.is_out(team, week)
            }
            _ => is_unpaired && self.season.plays(team, week) || parts.iter().any(|part| part.has(team)),
        };
        let teams = self.season.teams_by_number().into_iter().map(|team| team.id);
        let mut alone: Vec<_> = teams.filter(|&team| is_alone(team)).collect();
        // Teams that meet first are listed next to each other.
        alone.sort_by_cached_key(|&team| {
            let playoff_match = self
                .bracket
                .playoff_matches
                .iter()
                .position(|it| it.playoff_match.week == week && it.has(team));
            playoff_match.or(parts.iter().position(|part| part.has(team))).unwrap_or(usize::MAX)
        });
        sheets.extend(alone.into_iter().map(Match::alone));
        sheets
    }

    pub fn sheet_of(&self, team: TeamId, week: Week) -> Match {
        let whole_night = self.pairings(week).into_iter().find(|it| it.has(team) && it.games.is_none());
        whole_night.unwrap_or(Match::alone(team))
    }

    /// Returns whether the team has a match in that game. Outside a playoff, a team with no match that week is
    /// assumed to bowl every game.
    pub fn bowls_in(&self, team: TeamId, week: Week, game: u8) -> bool {
        if self.season.playoff_in(week).is_some() {
            let mut own = self
                .bracket
                .playoff_matches
                .iter()
                .filter(|it| it.playoff_match.week == week && it.has(team));
            return own.any(|it| it.playoff_match.games.is_none_or(|games| games.numbers().contains(&game)));
        }
        let mut own = self.season.matches_of(team, week).peekable();
        own.peek().is_none() || own.any(|pairing| pairing.covers(game))
    }

    /// Returns whether any team on the sheet has scores missing. A playoff match has none missing once its
    /// result, or its tie, is known.
    pub fn lacks_scores(&self, sheet: &Match, week: Week) -> bool {
        let is_whole = |team| {
            let mut playoff_matches = self
                .bracket
                .playoff_matches
                .iter()
                .filter(|it| it.playoff_match.week == week && it.has(team))
                .peekable();
            if playoff_matches.peek().is_some() {
                return playoff_matches.all(|result| !result.showings.is_empty());
            }
            let side = self.nights.get(&week).and_then(|night| night.side_of(team));
            side.is_some_and(|side| side.series.lineup != Lineup::ScoresMissing)
        };
        !sheet.teams().all(is_whole)
    }

    /// Returns `Some` for a postponed match, holding its new date if it has one.
    pub fn postponement(&self, pairing: &Match, week: Week) -> Option<Option<NaiveDate>> {
        let postponed = &self.season.nights.get(&week)?.postponed;
        pairing.teams().filter_map(|team| postponed.get(&team).copied()).max()
    }

    /// Returns the date that the team's night was postponed to.
    pub fn new_date(&self, team: TeamId, week: Week) -> Option<NaiveDate> {
        self.postponement(&self.sheet_of(team, week), week).flatten()
    }
}
