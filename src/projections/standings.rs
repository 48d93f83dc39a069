//! The teams' table.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::{Figures, Lineup, Outcome, Round, Side};
use crate::league::{CarriedStanding, Counts, Highs, Points, Team, TeamId, Week};

#[derive(Debug, Clone, Copy)]
pub struct Standing<'a> {
    /// Shared by teams that are level on points and pins.
    pub place: u16,
    pub team: &'a Team,
    pub outcome: Outcome,
    pub scratch_pins: i32,
    pub total_pins: i32,
    pub highs: Highs,
}

impl<'a> Figures<'a> {
    /// Over these weeks, for one division or for all: by points won, then by pins with handicap.
    pub fn standings(&self, weeks: RangeInclusive<Week>, division: Option<&str>) -> Vec<Standing<'a>> {
        let teams = self
            .season
            .teams
            .values()
            .filter(|team| division.is_none() || team.division.as_deref() == division);
        let mut table: Vec<_> = teams.map(|team| self.standing(team, &weeks)).collect();
        let rank = |standing: &Standing<'_>| Reverse((standing.outcome.won, standing.total_pins));
        table.sort_by_key(|standing| (rank(standing), standing.team.number));
        let ranks: Vec<_> = table.iter().map(rank).collect();
        for standing in &mut table {
            standing.place = 1 + ranks.partition_point(|&other| other < rank(standing)) as u16;
        }
        table
    }

    /// From the start of its segment through `week`: what the current standings cover.
    pub fn segment_through(&self, week: Week) -> RangeInclusive<Week> {
        let segment = self.season.segments().into_iter().find(|segment| segment.contains(&week));
        segment.map_or(Week::FIRST, |segment| *segment.start())..=week
    }

    pub(super) fn standing(&self, team: &'a Team, weeks: &RangeInclusive<Week>) -> Standing<'a> {
        let (outcome, highs) = Default::default();
        let mut standing = Standing { place: 0, team, outcome, scratch_pins: 0, total_pins: 0, highs };
        for segment in self.season.segments() {
            let carried = team.carried.range(segment).rfind(|(through, _)| weeks.contains(through));
            carried.into_iter().for_each(|(_, carried)| standing.carry(carried));
        }
        self.sides(team.id, weeks).for_each(|(_, side)| standing.add(side));
        standing
    }

    /// The team's side of each match that counts in the standings of these weeks.
    pub(super) fn sides(
        &self,
        team: TeamId,
        weeks: &RangeInclusive<Week>,
    ) -> impl Iterator<Item = (Week, &Side)> {
        let counts = |week: &Week| {
            weeks.contains(week)
                && self.season.moved_in_after() < Some(*week)
                && self.season.nights.get(week).is_none_or(|night| night.counts == Counts::Everything)
        };
        let nights = self.nights.iter().filter(move |(week, _)| counts(week));
        nights.filter_map(move |(&week, night)| Some((week, night.match_of(team)?.side(team)?)))
    }
}

impl Standing<'_> {
    fn carry(&mut self, carried: &CarriedStanding) {
        let CarriedStanding { won, lost, unearned, scratch_pins, total_pins, highs } = *carried;
        self.outcome += Outcome { won, lost, unearned, pending: Points::ZERO };
        self.scratch_pins += scratch_pins;
        self.total_pins += total_pins;
        self.highs = self.highs.max(highs);
    }

    fn add(&mut self, side: &Side) {
        self.outcome += side.outcome;
        self.scratch_pins += side.series.scratch;
        self.total_pins += side.series.total();
        self.highs = self.highs.max(side.highs());
    }
}

impl Side {
    /// A high series needs every game bowled with a legal lineup.
    pub fn highs(&self) -> Highs {
        let whole = || self.games.iter().filter(|game| game.lineup == Lineup::Whole);
        let series = Some(&self.series).filter(|_| whole().count() == self.games.len());
        Highs {
            game: whole().map(|game| game.scratch).max(),
            series: series.map(|series| series.scratch),
            handicap_game: whole().map(Round::total).max(),
            handicap_series: series.map(Round::total),
        }
    }
}
