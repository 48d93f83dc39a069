//! Each team's bowlers, and then the substitutes.

use super::WeeklyPrintout;
use crate::{
    league::{Membership, Person, Points, SheetPart, Team, names},
    projections::{
        Basis, BowlerSeason, SeriesNeeded, bowlers,
        sheets::{pairings_of, sheet_of},
        targets::aim,
    },
    reports::{
        Block, Cell, Fit, Link, Table, Value,
        cells::{bowler_cell, numbered_name},
        row,
    },
};

/// With more lines than this, one column of rosters would not fit a page.
const MOST_LINES: usize = 64;
/// The lines taken by a roster's caption, its header and the space under it.
const LINES_AROUND: usize = 3;

impl WeeklyPrintout<'_, '_> {
    /// Returns the rosters as they stand for the next night, which is the night that the averages and handicaps
    /// apply to.
    pub(super) fn rosters(&self) -> Vec<Block> {
        let figures = self.figures;
        let season = self.figures.season;
        let mut bowlers = bowlers::bowlers(figures, self.week);
        bowlers.sort_by_cached_key(|bowler| names::by_surname(bowler.person.name()));
        let of_team = |team: &Team| {
            let roster = season.roster(figures.people(), team.id, self.next);
            let roster =
                roster.iter().filter_map(|person| bowlers.iter().find(|it| it.person.id == person.id));
            self.roster(self.caption_of(team), roster)
        };
        let teams = season.teams_by_number().into_iter().filter(|_| self.shows(SheetPart::Rosters));
        let teams: Vec<_> = match season.rules_in(self.next).team_size {
            1 => self.singles(teams.map(of_team).collect()),
            _ => teams.map(of_team).filter(|table| !table.rows.is_empty()).collect(),
        };
        let others = self.others(&bowlers);
        let lines: usize = teams.iter().chain(&others).map(|table| table.rows.len() + LINES_AROUND).sum();
        let tables = match lines {
            0 => return Vec::new(),
            1..=MOST_LINES => vec![
                Block::Abreast(1, teams),
                Block::Abreast(2, others.into_iter().flat_map(halves).collect()),
            ],
            _ if teams.len() == 1 => {
                vec![Block::Abreast(2, teams.into_iter().chain(others).flat_map(halves).collect())]
            }
            _ => vec![
                Block::Abreast(2, teams),
                Block::Abreast(2, others.into_iter().flat_map(halves).collect()),
            ],
        };
        let tables = tables.into_iter().filter(|block| !block.tables().is_empty());
        [Block::Heading("Rosters".into()), Block::Text(self.key())].into_iter().chain(tables).collect()
    }

    /// Merges the rosters of one-bowler teams into a single table.
    fn singles(&self, teams: Vec<Table>) -> Vec<Table> {
        let rows: Vec<_> = teams.into_iter().flat_map(|team| team.rows).collect();
        Vec::from_iter((!rows.is_empty()).then(|| Table { rows, ..self.roster("Bowlers".into(), [].iter()) }))
    }

    fn others(&self, bowlers: &[BowlerSeason<'_>]) -> Vec<Table> {
        let membership =
            |bowler: &BowlerSeason<'_>| self.figures.season.member(bowler.person).membership(self.next);
        let listed = bowlers::substitutes(self.figures, self.next);
        let substitutes = bowlers.iter().filter(|bowler| listed.iter().any(|it| it.id == bowler.person.id));
        let leavers =
            bowlers.iter().filter(|it| membership(it) == Some(Membership::Left) && it.tally.games > 0);
        let tables = [
            self.roster("Substitutes".into(), substitutes),
            self.roster("No longer bowling".into(), leavers),
        ];
        tables
            .into_iter()
            .filter(|table| !table.rows.is_empty() && self.shows(SheetPart::Substitutes))
            .collect()
    }

    /// Returns a roster's caption, such as `#7 Alley Oops, next on 3-4 against #2`.
    fn caption_of(&self, team: &Team) -> String {
        let figures = self.figures;
        let name = numbered_name(self.figures, team.id);
        let opponent = sheet_of(figures, team.id, self.next).opponent_of(team.id);
        let opponent = if !figures.season.all_meet(self.next) {
            opponent.and_then(|it| figures.season.teams.get(&it))
        } else {
            None
        };
        let lanes = pairings_of(figures, team.id, self.next).into_iter().find_map(|pairing| pairing.lanes);
        let parts = [
            lanes.map(|lanes| format!(" on {lanes}")),
            opponent.map(|it| format!(" against #{}", it.number)),
        ];
        match parts.into_iter().flatten().collect::<String>() {
            next if next.is_empty() || !self.shows(SheetPart::NextLanes) => name,
            next => format!("{name}, next{next}"),
        }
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

    fn roster<'b>(&self, caption: String, bowlers: impl Iterator<Item = &'b BowlerSeason<'b>>) -> Table {
        let night = self.figures.nights.get(&self.week).filter(|night| !night.lines.is_empty());
        let games = night.map_or(0, |_| self.figures.season.games_in(self.week));
        let before = ["bowler", "average:Avg", "handicap:Hcp", "pins", "games:Gms"].map(String::from);
        let after = ["high_game:HG", "high_series:HS", "points:Pts", "to_raise:+1"].map(String::from);
        let columns = before.into_iter().chain((1..=games).map(|it| format!("game{it}:G{it}"))).chain(after);
        let mut table = Table { fit: Fit::Dense, ..Table::new(columns).caption(caption) };
        for &BowlerSeason { person, tally, highs, next } in bowlers {
            let average = match next {
                Some((applied, _)) if matches!(applied.basis, Basis::Entering { .. }) => {
                    Cell::from(Value::Marked("bk", applied.pins))
                }
                _ => next.map(|(applied, _)| applied.pins).into(),
            };
            let mut cells = row![
                bowler_cell(self.figures, person.id),
                average.link(Link::WhyAverage(person.id, self.next)),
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
            cells.extend(row![highs.game, highs.series, self.match_points(person), to_raise]);
            table.push(cells);
        }
        table.keeping(|column| self.is_shown(column))
    }

    /// Returns the bowler's match points outside the playoff. Like the highs, they cover the whole season so
    /// far, and not one segment.
    fn match_points(&self, person: &Person) -> Points {
        let nights = self.figures.nights.range(..=self.week);
        let regular = nights.filter(|(week, _)| self.figures.season.playoff_in(**week).is_none());
        regular.flat_map(|(_, night)| night.lines_by(person.id)).map(|line| line.points).sum()
    }
}

/// Splits a table into two halves, to be printed side by side.
fn halves(mut table: Table) -> Vec<Table> {
    let rows = table.rows.split_off(table.rows.len().div_ceil(2));
    let caption = table.caption.as_ref().map(|caption| format!("{caption}, continued"));
    let rest = (!rows.is_empty()).then(|| Table { rows, caption, ..table.clone() });
    [table].into_iter().chain(rest).collect()
}
