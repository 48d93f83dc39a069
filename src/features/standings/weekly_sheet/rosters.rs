//! Each team's bowlers, and then the substitutes.

use super::WeeklyPrintout;
use crate::{
    league::{Membership, SheetPart, Team, names},
    projections::{Basis, BowlerSeason, SeriesNeeded, bowlers, lineups::expected_team, targets::aim},
    reports::{
        Block, Cell, Fit, Link, Table, Value,
        cells::{bowler_cell, numbered_name},
        row,
    },
};

/// Three columns of rosters fit only if the league has left out most of the figures.
const MOST_ACROSS: usize = 3;

impl WeeklyPrintout<'_, '_> {
    /// Returns the rosters as they stand for the next night, which is the night that the averages and handicaps
    /// apply to.
    pub(super) fn rosters(&self) -> Vec<Block> {
        let figures = self.figures;
        let season = self.figures.season;
        let mut bowlers = bowlers::bowlers(figures, self.week);
        bowlers.sort_by_cached_key(|bowler| names::by_surname(bowler.person.name()));
        let of_team = |team: &Team| -> Vec<&BowlerSeason<'_>> {
            let roster = season.roster(figures.people(), team.id, self.next);
            roster.iter().filter_map(|person| bowlers.iter().find(|it| it.person.id == person.id)).collect()
        };
        let teams = season.teams_by_number();
        let mut tables = Vec::new();
        if self.shows(SheetPart::Rosters) && self.is_singles() {
            tables.push(self.roster(teams.into_iter().flat_map(of_team)));
        } else if self.shows(SheetPart::Rosters) {
            for team in teams {
                let table = self.roster(of_team(team).into_iter()).caption(numbered_name(figures, team.id));
                tables.push(Table { remark: self.lane_and_average(team), ..table });
            }
        }
        if self.shows(SheetPart::Substitutes) {
            tables.extend(self.others(&bowlers));
        }
        tables.retain(|table| !table.rows.is_empty());
        if tables.is_empty() {
            return Vec::new();
        }
        let heading = if self.is_singles() { "Bowlers" } else { "Rosters" };
        vec![Block::Heading(heading.into()), Block::Flow(MOST_ACROSS, tables), Block::Text(self.key())]
    }

    fn others(&self, bowlers: &[BowlerSeason<'_>]) -> Vec<Table> {
        let membership =
            |bowler: &BowlerSeason<'_>| self.figures.season.member(bowler.person).membership(self.next);
        let listed = bowlers::substitutes(self.figures, self.next);
        let substitutes = bowlers.iter().filter(|bowler| listed.iter().any(|it| it.id == bowler.person.id));
        let leavers =
            bowlers.iter().filter(|it| membership(it) == Some(Membership::Left) && it.tally.games > 0);
        vec![
            self.roster(substitutes).caption("Substitutes"),
            self.roster(leavers).caption("No longer bowling"),
        ]
    }

    /// Returns what follows a team's name, such as `Lane 7 · Avg 684 · Hcp 176`.
    fn lane_and_average(&self, team: &Team) -> Option<String> {
        if !team.plays_in(self.next) {
            return None;
        }
        let mut parts = Vec::new();
        if self.shows(SheetPart::NextLanes) {
            let lane = self.starting_lane(team.id).map(|lane| format!("Lane {lane}"));
            parts.extend(lane.or_else(|| self.next_lanes(team.id)));
        }
        let expected = expected_team(self.figures, team.id, self.next);
        parts.extend(expected.average.map(|pins| format!("Avg {pins}")));
        if self.has_handicap() {
            parts.extend(expected.handicap.map(|pins| format!("Hcp {pins}")));
        }
        if parts.is_empty() { None } else { Some(parts.join(" · ")) }
    }

    fn key(&self) -> String {
        let parts = [
            ("Averages and handicaps are for the next night. bk: an entering average.", true),
            ("a: absent. v: vacant. i: a partial game.", self.shows(SheetPart::LastScores)),
            ("HG and HS: high game and series.", self.shows(SheetPart::BowlerHighs)),
            ("Pts: match points.", self.is_shown("points")),
            ("+1: the series to raise your average.", self.shows(SheetPart::ToRaise)),
        ];
        parts.into_iter().filter(|part| part.1).map(|part| part.0).collect::<Vec<_>>().join(" ")
    }

    fn is_shown(&self, column: &str) -> bool {
        let mut rules = self.figures.season.rules.values();
        match column {
            "bowler" | "average" => true,
            "handicap" => self.has_handicap(),
            "pins" | "games" => self.shows(SheetPart::PinsAndGames),
            "high_game" | "high_series" => self.shows(SheetPart::BowlerHighs),
            "points" => self.shows(SheetPart::MatchPoints) && rules.any(|it| it.points.has_head_to_head()),
            "to_raise" => self.shows(SheetPart::ToRaise),
            _ => self.shows(SheetPart::LastScores),
        }
    }

    fn roster<'b>(&self, bowlers: impl Iterator<Item = &'b BowlerSeason<'b>>) -> Table {
        let night = self.figures.nights.get(&self.week).filter(|night| !night.lines.is_empty());
        let games = night.map_or(0, |_| self.figures.season.games_in(self.week));
        let before = ["bowler", "average:Avg", "handicap:Hcp", "pins", "games:Gms"].map(String::from);
        let after = ["high_game:HG", "high_series:HS", "points:Pts", "to_raise:+1"].map(String::from);
        let columns = before.into_iter().chain((1..=games).map(|it| format!("game{it}:G{it}"))).chain(after);
        let mut table = Table { fit: Fit::Dense, ..Table::new(columns) };
        for &BowlerSeason { person, tally, highs, next } in bowlers {
            let average = match next {
                Some((applied, _)) if matches!(applied.basis, Basis::Entering { .. }) => {
                    Cell::from(Value::Marked("bk", applied.pins))
                }
                _ => next.map(|(applied, _)| applied.pins).into(),
            };
            let mut cells = row![
                bowler_cell(self.figures, person.id),
                average.link(Link::WhyAverage(person.id, self.next)).strong(),
                Cell::from(next.map(|(_, handicap)| handicap.pins))
                    .link(Link::WhyHandicap(person.id, self.next)),
                tally.pins,
                tally.games
            ];
            let mut lines: Vec<_> = night.into_iter().flat_map(|night| night.lines_by(person.id)).collect();
            lines.sort_by_key(|line| line.is_substitute);
            cells.extend((1..=games).map(|number| {
                let line = lines.iter().find(|line| line.game(number).is_some());
                line.map(|line| line.game_cell(number)).unwrap_or_default()
            }));
            let to_raise = aim(self.figures, person, self.next).to_raise().and_then(SeriesNeeded::series);
            cells.extend(row![
                highs.game,
                highs.series,
                bowlers::match_points(self.figures, person, self.week),
                to_raise
            ]);
            table.push(cells);
        }
        table.keeping(|column| self.is_shown(column))
    }
}
