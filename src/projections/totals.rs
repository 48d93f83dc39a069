//! Each team's totals over a range of nights. Every table, chart and award needs them, so each night caches its
//! running totals.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::OnceLock};

use super::{
    Figures, NightFigures, ranking::counts_in_standings, running_totals::Totals, standings::segment_through,
};
use crate::league::{TeamId, Week};

impl Figures<'_> {
    /// Returns a team's totals over these weeks, leaving out what was carried in from another program.
    pub(super) fn totals(&self, team: TeamId, weeks: &RangeInclusive<Week>) -> Totals {
        let first = *weeks.start();
        let nights = || self.nights.range(first..).take_while(|(week, _)| weeks.contains(week));
        let running: for<'n> fn(&'n NightFigures<'_>) -> &'n OnceLock<_> = match first {
            Week::FIRST => |night| &night.totals.of_season,
            _ if first == *segment_through(self, *weeks.end()).start() => |night| &night.totals.of_segment,
            _ => {
                return nights()
                    .fold(Totals::default(), |totals, night| self.with_night(totals, team, night));
            }
        };
        let of = |team, totals: Option<&BTreeMap<_, _>>| {
            totals.and_then(|all| all.get(&team).copied()).unwrap_or_default()
        };
        let last = nights().fold(None, |earlier, night| {
            let through_it = |&team| (team, self.with_night(of(team, earlier), team, night));
            Some(running(night.1).get_or_init(|| self.season.teams.keys().map(through_it).collect()))
        });
        of(team, last)
    }

    fn with_night(
        &self,
        mut totals: Totals,
        team: TeamId,
        (&week, night): (&Week, &NightFigures<'_>),
    ) -> Totals {
        if !counts_in_standings(self, week) {
            return totals;
        }
        let Some(side) = night.side_of(team) else { return totals };
        totals.outcome += side.outcome;
        totals.scratch_pins += side.series.scratch;
        totals.total_pins += side.series.total();
        if self.season.counts_in_averages(week) {
            totals.highs = totals.highs.max(side.highs());
        }
        totals
    }
}
