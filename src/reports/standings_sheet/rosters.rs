//! Each team's bowlers, and then the substitutes.

use super::Sheet;
use crate::{
    league::Membership,
    projections::{Basis, BowlerSeason},
    reports::{Block, Cell, Link, Table, Value, row},
};

impl Sheet<'_, '_> {
    /// As they stand for the next night, which the averages and handicaps are for.
    pub(super) fn rosters(&self) -> Vec<Block> {
        let (figures, season) = (self.figures, self.figures.season);
        let bowlers = figures.bowlers(self.week);
        let mut tables = Vec::new();
        for team in season.teams_by_number() {
            let roster = season.roster(figures.people(), team.id, self.next);
            let roster =
                roster.iter().filter_map(|person| bowlers.iter().find(|it| it.person.id == person.id));
            tables.push(self.roster(format!("{}. {}", team.number, team.name), roster));
        }
        let membership = |bowler: &BowlerSeason<'_>| season.member(bowler.person).membership(self.next);
        let substitutes = bowlers.iter().filter(|bowler| match membership(bowler) {
            None => bowler.tally.games > 0,
            Some(membership) => membership == Membership::Substitute,
        });
        tables.push(self.roster("Substitutes".into(), substitutes));
        let leavers =
            bowlers.iter().filter(|it| membership(it) == Some(Membership::Left) && it.tally.games > 0);
        tables.push(self.roster("No longer bowling".into(), leavers));
        tables.retain(|table| !table.rows.is_empty());
        if tables.is_empty() {
            return Vec::new();
        }
        let key = "Averages and handicaps are for the next night. bk: an entering average. a: absent. \
                   v: vacant. i: a partial game.";
        vec![Block::Heading("Rosters".into()), Block::Text(key.into()), Block::Abreast(1, tables)]
    }

    fn roster<'b>(&self, caption: String, bowlers: impl Iterator<Item = &'b BowlerSeason<'b>>) -> Table {
        let night = self.figures.nights.get(&self.week).filter(|night| !night.lines.is_empty());
        let games = night.map_or(0, |_| self.figures.season.games_in(self.week));
        let before = ["bowler", "average:Avg", "handicap:Hcp", "pins", "games"];
        let mut table = Table::with_games(&before, games, &["high_game", "high_series"]).caption(caption);
        for bowler in bowlers {
            let BowlerSeason { person, tally, highs, next } = *bowler;
            let average = match next {
                Some((applied, _)) if matches!(applied.basis, Basis::Entering { .. }) => {
                    Cell::from(Value::Marked("bk", applied.pins))
                }
                _ => next.map(|(applied, _)| applied.pins).into(),
            };
            let mut cells = row![
                self.figures.bowler_cell(person.id),
                average.link(Link::WhyAverage(person.id, self.next)),
                Cell::from(next.map(|(_, handicap)| handicap.pins))
                    .link(Link::WhyHandicap(person.id, self.next)),
                tally.pins,
                tally.games
            ];
            let lines = night.into_iter().flat_map(|night| &night.lines);
            let mut lines: Vec<_> = lines.filter(|line| line.holder.bowler() == Some(person.id)).collect();
            lines.sort_by_key(|line| line.is_substitute);
            cells.extend((1..=games).map(|number| {
                let line = lines.iter().find(|line| line.game(number).is_some());
                line.map(|line| line.game_cell(number)).unwrap_or_default()
            }));
            cells.extend(row![highs.game, highs.series]);
            table.push(cells);
        }
        table.keeping(|column| column != "handicap" || self.has_handicap())
    }
}
