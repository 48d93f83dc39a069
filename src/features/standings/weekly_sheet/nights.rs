//! Last week's results, and the lanes of the weeks to come.

use super::WeeklyPrintout;
use crate::{
    features::{games::results, schedule::in_house_order},
    league::{Counts, Match, SheetPart, TeamId, Week},
    projections::sheets::{self, pairings_of},
    reports::{Block, Cell, Table, capitalized, cells::week_name},
};

impl WeeklyPrintout<'_, '_> {
    pub(super) fn nights(&self) -> Vec<Block> {
        let results = self.shows(SheetPart::Results).then(|| self.results());
        let (lanes, notes) = self.shows(SheetPart::Lanes).then(|| self.lanes()).unzip();
        let tables: Vec<_> =
            results.into_iter().chain(lanes).filter(|table| !table.rows.is_empty()).collect();
        let tables = (!tables.is_empty()).then(|| self.with_numbers(Block::Abreast(tables.len(), tables)));
        tables.into_iter().chain(notes.flatten().map(Block::Text)).collect()
    }

    fn results(&self) -> Table {
        let counts = self.figures.season.nights.get(&self.week).map(|night| night.counts);
        let aside = if counts.is_some_and(|it| it != Counts::Everything) { ", for no points" } else { "" };
        let scoring =
            self.figures.season.other_scoring_in(self.week).map(|it| format!(", {it}")).unwrap_or_default();
        results::results(self.figures, self.week, None)
            .caption(format!("Results of week {}{scoring}{aside}", self.week))
    }

    /// Returns a table with a column of team numbers for each coming week, and a note on what is special about
    /// those weeks.
    fn lanes(&self) -> (Table, Option<String>) {
        let figures = self.figures;
        let season = self.figures.season;
        let weeks = season.nights.range(self.next..).map(|(&week, _)| week);
        let weeks: Vec<_> = weeks.take(figures.league.printing.lane_weeks.into()).collect();
        let notes: Vec<_> = weeks.iter().filter_map(|&week| self.note(week)).collect();
        let paired = weeks.into_iter().map(|week| (week, sheets::pairings(figures, week)));
        let paired: Vec<_> = paired.filter(|(_, pairings)| !pairings.is_empty()).collect();

        let label = |&(week, _): &(Week, _)| {
            let day =
                season.date(week).map(|date| date.format(" %b\u{a0}%-d").to_string()).unwrap_or_default();
            format!("week{week}:Week\u{a0}{week}{day}")
        };
        let mut table = Table::new(["lanes".into()].into_iter().chain(paired.iter().map(label)));
        let lanes = paired.iter().flat_map(|(_, pairings)| pairings).filter_map(|it| it.lanes.as_deref());
        for lanes in in_house_order(lanes.collect()) {
            let on_them = |(_, pairings): &(Week, Vec<Match>)| {
                let here = pairings.iter().filter(|it| it.lanes.as_deref() == Some(lanes));
                Cell::from(here.map(|it| self.numbers(it)).reduce(|a, b| format!("{a}, {b}")))
            };
            table.push([lanes.into()].into_iter().chain(paired.iter().map(on_them)).collect());
        }
        for index in 0.. {
            let elsewhere = |(_, pairings): &(Week, Vec<Match>)| {
                pairings.iter().filter(|it| it.lanes.is_none()).nth(index).map(|it| self.numbers(it))
            };
            let cells: Vec<_> = paired.iter().map(elsewhere).collect();
            if cells.iter().all(Option::is_none) {
                break;
            }
            table.push([Cell::default()].into_iter().chain(cells.into_iter().map(Cell::from)).collect());
        }
        (
            table.caption("Next, by team number").without_blank("lanes"),
            Some(notes.join(" ")).filter(|it| !it.is_empty()),
        )
    }

    /// Describes a match by its team numbers, such as `3–7`, `5 alone` or `3–7 (G1-2)`.
    fn numbers(&self, pairing: &Match) -> String {
        let number = |team| self.figures.season.teams.get(&team).map_or(0, |team| team.number);
        let other = pairing.opponent.map_or(" alone".into(), |team| format!("–{}", number(team)));
        let games = pairing.games.map(|games| format!(" (G{games})")).unwrap_or_default();
        format!("{}{other}{games}", number(pairing.team))
    }

    fn note(&self, week: Week) -> Option<String> {
        let season = self.figures.season;
        let what = match season.nights.get(&week)? {
            _ if season.playoff_in(week).is_some() => "is the playoff",
            night if night.position_round => "is a position round",
            _ if season.all_meet(week) => "is all against all",
            night => night.matches.is_empty().then_some("is not paired yet")?,
        };
        Some(capitalized(&format!("{} {what}.", week_name(self.figures, week))))
    }

    /// The team's lanes on the next night.
    pub(super) fn next_lanes(&self, team: TeamId) -> Option<String> {
        let pairings = pairings_of(self.figures, team, self.next);
        let is_a_bye = |it: &Match| it.opponent.is_none() && !self.figures.season.all_meet(self.next);
        let first = pairings.first()?;
        first.lanes.clone().or(is_a_bye(first).then(|| "Bye".into()))
    }
}
