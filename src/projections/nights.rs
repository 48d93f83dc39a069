//! One night's figures: its bowlers' lines and its matches.

use std::sync::OnceLock;

use chrono::NaiveDate;

use super::{Line, MatchFigures, Placed, Side, lines::of_team, running_totals::RunningTotals};
use crate::league::{BowlerId, TeamId};

#[derive(Debug, Clone)]
pub struct NightFigures<'a> {
    pub date: Option<NaiveDate>,
    /// Whether the night has a finished score that is not a pre-bowl.
    pub is_under_way: bool,
    /// The lines, sorted by team.
    pub lines: Vec<Line<'a>>,
    pub matches: Vec<MatchFigures>,
    /// The combined side of each team that is in several of the night's matches.
    pub(super) joined: Vec<Side>,
    /// Sorted pairs of a bowler and an index into `lines`. `matches_by_team` likewise pairs a team with an
    /// index into `matches`.
    pub(super) lines_by_bowler: Vec<(BowlerId, usize)>,
    pub(super) matches_by_team: Vec<(TeamId, usize)>,
    /// The cache for `standings::places_over`.
    pub(super) places: OnceLock<Vec<Placed>>,
    pub(super) totals: RunningTotals,
}

impl<'a> NightFigures<'a> {
    pub fn lines_of(&self, team: TeamId) -> impl Iterator<Item = &Line<'a>> {
        self.numbered_lines_of(Some(team)).map(|(_, line)| line)
    }

    /// Returns a team's lines, each with its index in `lines`.
    pub fn numbered_lines_of(&self, team: Option<TeamId>) -> impl Iterator<Item = (usize, &Line<'a>)> {
        of_team(&self.lines, team)
    }

    pub fn lines_by(&self, bowler: BowlerId) -> impl Iterator<Item = &Line<'a>> {
        indexes_of(&self.lines_by_bowler, bowler).map(|index| &self.lines[index])
    }

    pub fn matches_of(&self, team: TeamId) -> impl Iterator<Item = &MatchFigures> {
        indexes_of(&self.matches_by_team, team).map(|index| &self.matches[index])
    }

    pub fn match_in(&self, team: TeamId, game: u8) -> Option<&MatchFigures> {
        let has_it =
            |figured: &&MatchFigures| figured.games.is_none_or(|games| games.numbers().contains(&game));
        self.matches_of(team).find(has_it)
    }

    /// Returns the team's side for the whole night, with all its points.
    pub fn side_of(&self, team: TeamId) -> Option<&Side> {
        let joined = self.joined.iter().find(|side| side.team == team);
        joined.or_else(|| self.matches_of(team).find_map(|figured| figured.side(team)))
    }

    /// Returns one side for each team, covering its whole night.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        let is_whole = |side: &&Side| self.joined.iter().all(|joined| joined.team != side.team);
        self.matches.iter().flat_map(|figured| &figured.sides).filter(is_whole).chain(&self.joined)
    }

    pub(super) fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        let joined: Vec<_> = self.joined.iter().map(|side| side.team).collect();
        let sides = self.matches.iter_mut().flat_map(|figured| &mut figured.sides);
        sides.filter(move |side| !joined.contains(&side.team)).chain(&mut self.joined)
    }

    pub(super) fn is_scheduled(&self, team: TeamId) -> bool {
        self.matches_of(team).any(|figured| figured.is_scheduled)
    }
}

pub(super) fn indexes_of<Key: Ord + Copy>(pairs: &[(Key, usize)], key: Key) -> impl Iterator<Item = usize> {
    let from_the_first = &pairs[pairs.partition_point(|&(own, _)| own < key)..];
    from_the_first.iter().take_while(move |&&(own, _)| own == key).map(|&(_, index)| index)
}
