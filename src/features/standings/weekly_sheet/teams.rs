//! The team standings on the weekly sheet.

use std::ops::RangeInclusive;

use super::WeeklyPrintout;
use crate::{
    features::{
        playoffs::report::playoff_blocks,
        seasons::winners::{race_line, segment_name},
        standings::teams::Standings,
    },
    league::{SheetPart, Week},
    projections::{
        RaceState, Standing, TableOf, TitleRace,
        lineups::expected_team,
        standings::{self, by_division, last_week_played, segment_through},
        titles,
    },
    reports::{
        Block, Cell, Fit, Link, SeasonReport, Table, Value,
        cells::{divisions_shown, team_cell},
        row,
    },
};

/// The columns, in the order that programs receive them. Short labels keep the columns narrow, so the type can
/// be large.
const COLUMNS: [&str; 19] = [
    "division",
    "place:",
    "team",
    "won",
    "lost",
    "unearned:Un- earned",
    "pending:To play",
    "percent:Won %",
    "season_won:Year won",
    "average:Avg",
    "handicap:Hcp",
    "total_pins:Total pins",
    "scratch_pins:Scr pins",
    "high_game:High gm",
    "high_series:High ser",
    "handicap_game:Hcp gm",
    "handicap_series:Hcp ser",
    "next_lanes:Next on",
    "number",
];

impl WeeklyPrintout<'_, '_> {
    /// Returns the blocks to print, with a table for each division, and one combined table for programs.
    pub(super) fn standings(&self) -> (Vec<Block>, Table) {
        let figures = self.figures;
        let season = self.figures.season;
        let weeks = segment_through(figures, self.week);
        let is_later_segment = *weeks.start() > Week::FIRST;
        let whole_season = standings::standings(figures, Week::FIRST..=self.week, None);

        let mut data = Table::new(COLUMNS);
        let mut tables = Vec::new();
        for division in divisions_shown(figures) {
            let mut table = Table::new(COLUMNS).caption(self.caption(division, &weeks));
            for standing in standings::standings(figures, weeks.clone(), division) {
                let overall = whole_season.iter().find(|overall| overall.team.id == standing.team.id);
                table.push(self.standing_row(&standing, overall.unwrap_or(&standing), division.is_none()));
            }
            data.rows.extend_from_slice(&table.rows);
            tables.push(table);
        }
        let is_shown = |column: &str| match column {
            "division" | "number" => false,
            "unearned" | "pending" => data.cells_named(column).any(|cell| cell.value != Value::Whole(0)),
            "percent" => self.shows(SheetPart::Percent),
            "season_won" => self.shows(SheetPart::SeasonWon) && is_later_segment,
            "average" => self.shows(SheetPart::TeamAverage),
            "handicap" => self.shows(SheetPart::TeamAverage) && self.has_handicap(),
            "total_pins" => self.shows(SheetPart::TotalPins) && self.has_handicap(),
            "scratch_pins" => self.shows(SheetPart::ScratchPins),
            "high_game" | "high_series" => self.shows(SheetPart::TeamHighs),
            "handicap_game" | "handicap_series" => {
                self.shows(SheetPart::TeamHandicapHighs) && self.has_handicap()
            }
            "next_lanes" => {
                self.shows(SheetPart::NextLanes)
                    && data.cells_named(column).any(|cell| cell.value != Value::Blank)
            }
            _ => true,
        };
        let tables =
            tables.into_iter().map(|table| Table { fit: Fit::Lead, ..table.keeping(is_shown) }).collect();
        let mut blocks = self.closing().unwrap_or_else(|| vec![Block::Abreast(1, tables)]);
        blocks.extend(self.titles());
        if season.playoff.as_ref().is_some_and(|playoff| self.next >= playoff.week) {
            blocks.extend(playoff_blocks(figures));
        }
        (blocks.into_iter().map(|block| self.with_numbers(block)).collect(), data)
    }

    /// Returns the whole season's standings, followed by a short table for each segment. Returns `None` unless
    /// this is a playoff week or a split season's last sheet.
    fn closing(&self) -> Option<Vec<Block>> {
        let figures = self.figures;
        let segments = self.figures.season.segments();
        let is_over = figures.season.is_closed() || figures.season.nights.range(self.next..).next().is_none();
        let is_last =
            is_over && self.week >= figures.current_week() && self.week >= *segments.last()?.start();
        let is_a_playoff = figures.season.playoff_in(self.week).is_some();
        if !is_a_playoff && (segments.len() == 1 || !is_last) {
            return None;
        }
        let week = (!figures.season.is_closed() || !is_last).then_some(self.week);
        let whole =
            Standings { week, whole_season: true, whole_league: is_a_playoff, ..Standings::default() }
                .document(figures)
                .ok()?;
        let in_use = |table: &Table| {
            let is_used = |name: &str| table.cells_named(name).any(|cell| cell.value != Value::Whole(0));
            let table = Table { fit: Fit::Lead, ..table.clone() };
            table.keeping(|name| !["unearned", "pending"].contains(&name) || is_used(name))
        };
        let in_short = |(weeks, number): (&RangeInclusive<Week>, usize)| {
            let weeks = *weeks.start()..=last_week_played(figures).min(*weeks.end());
            let divisions = by_division(figures, standings::standings(figures, weeks.clone(), None), &weeks);
            divisions.into_iter().map(move |(division, standings)| {
                let caption = division
                    .into_iter()
                    .fold(segment_name(figures, number), |name, it| format!("{name}, {it}"));
                let mut table = Table::new(["place", "team", "won", "lost"]).caption(caption);
                for Standing { place, team, outcome, .. } in standings {
                    table.push(row![place, team_cell(figures, team.id), outcome.won, outcome.lost]);
                }
                table
            })
        };
        Some(vec![
            Block::Heading(if week.is_none() { "Final standings" } else { "The whole season" }.into()),
            Block::Abreast(1, whole.tables().map(in_use).collect()),
            Block::Abreast(
                segments.len().min(3),
                segments.iter().zip(1..).filter(|_| segments.len() > 1).flat_map(in_short).collect(),
            ),
        ])
    }

    fn caption(&self, division: Option<&str>, weeks: &RangeInclusive<Week>) -> String {
        let segments = self.figures.season.segments();
        let segment =
            (segments.len() > 1 && self.figures.season.playoff_in(self.week).is_none()).then(|| {
                format!(
                    ": {}, from week {}",
                    segment_name(self.figures, self.segment()).to_lowercase(),
                    weeks.start()
                )
            });
        format!("{}{}", division.unwrap_or("Team standings"), segment.unwrap_or_default())
    }

    /// Returns the number of the segment that the sheet's week is in, counting from 1.
    fn segment(&self) -> usize {
        self.figures.season.segments().partition_point(|segment| *segment.end() < self.week) + 1
    }

    /// Lists the winners of the earlier segments. The season's last sheet lists the other titles too.
    fn titles(&self) -> Option<Block> {
        let figures = self.figures;
        let is_earlier =
            |race: &TitleRace<'_>| race.segment.is_some_and(|it| usize::from(it) < self.segment());
        let is_over = |race: &TitleRace<'_>| {
            race.state != RaceState::UnderWay && self.week >= last_week_played(figures)
        };
        let races = titles::races(figures);
        let shown = races.iter().filter(|race| !race.teams.is_empty() && (is_earlier(race) || is_over(race)));
        let lines: Vec<_> = shown.map(|race| race_line(figures, race)).collect();
        (!lines.is_empty()).then(|| Block::Text(lines.join(" ")))
    }

    /// Returns a team's row. Like the awards, its highs cover the whole season.
    fn standing_row(&self, standing: &Standing<'_>, overall: &Standing<'_>, whole_league: bool) -> Vec<Cell> {
        let of = TableOf { whole_season: false, whole_league };
        let Standing { team, outcome, .. } = *standing;
        let expected = team.plays_in(self.next).then(|| expected_team(self.figures, team.id, self.next));
        row![
            team.division.as_ref(),
            Cell::from(standing.place)
                .link((self.week >= Week::FIRST).then_some(Link::WhyPlace(team.id, self.week, of))),
            team_cell(self.figures, team.id),
            outcome.won,
            outcome.lost,
            outcome.unearned,
            outcome.pending,
            standing.percent(),
            overall.outcome.won,
            expected.as_ref().and_then(|expected| expected.average),
            expected.as_ref().and_then(|expected| expected.handicap),
            standing.total_pins,
            standing.scratch_pins,
            overall.highs.game,
            overall.highs.series,
            overall.highs.handicap_game,
            overall.highs.handicap_series,
            self.next_lanes(team.id),
            team.number,
        ]
    }
}
