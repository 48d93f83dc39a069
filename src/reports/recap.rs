//! One night: each match as its recap sheet has it, and a row per bowler for programs.

use serde::Deserialize;

use super::{Block, Cell, Document, Link, SeasonReport, Table, row};
use crate::{
    league::{Points, Refusal, TeamId, Week, refuse},
    projections::{Basis, Figures, Line, Lineup, NightFigures, Round, Side, Slot, Verdict},
};

/// One night's scores, with the averages and handicaps that applied
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Recap {
    /// This week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
    /// Only this team's match
    #[arg(long)]
    pub team: Option<String>,
}

impl SeasonReport for Recap {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let week = figures.week_or_current(self.week)?;
        let Some(night) = figures.nights.get(&week) else {
            refuse!(UnknownWeek, "there are no scores to recap yet: record some, or give a --week");
        };
        let only = self
            .team
            .as_deref()
            .map(|team| figures.season.find_team(team).map(|team| team.id))
            .transpose()?;
        let recorded =
            night.lines.iter().flat_map(|line| &line.games).map(|played| played.game.placement.number);
        let sheet = Sheet {
            figures,
            night,
            week,
            games: recorded.max().unwrap_or(0).max(figures.season.rules_in(week).games),
        };

        let mut document = figures.document(format!("Recap of {}", figures.week_name(week)));
        let mut teams = Vec::new();
        for figured in
            night.matches.iter().filter(|figured| only.is_none_or(|team| figured.side(team).is_some()))
        {
            let names: Vec<_> =
                figured.sides.iter().map(|side| figures.season.team_name(side.team)).collect();
            let bye = if names.len() == 1 && figured.is_scheduled { ", with a bye" } else { "" };
            let lanes = figured.lanes.as_ref().map(|lanes| format!("Lanes {lanes}: ")).unwrap_or_default();
            document.push(Block::Heading(format!("{lanes}{}{bye}", names.join(" against "))));
            document.push(Block::Abreast(2, figured.sides.iter().map(|side| sheet.side(side)).collect()));
            figured
                .sides
                .iter()
                .filter_map(|side| sheet.remark(side))
                .for_each(|remark| document.push(Block::Text(remark)));
            teams.extend(figured.sides.iter().map(|side| Some(side.team)));
        }
        if only.is_none() && night.lines.iter().any(|line| line.team.is_none()) {
            teams.push(None);
            document.push(sheet.data(&[None]));
        }
        document.data = Some(sheet.data(&teams));
        Ok(document)
    }
}

struct Sheet<'f, 'a> {
    figures: &'f Figures<'a>,
    night: &'f NightFigures<'a>,
    week: Week,
    /// With any extra ones.
    games: u8,
}

impl Sheet<'_, '_> {
    fn table(&self, before: &[&str], after: &[&str]) -> Table {
        let games = (1..=self.games).map(|number| format!("game{number}:Game {number}"));
        Table::new(
            before.iter().map(ToString::to_string).chain(games).chain(after.iter().map(ToString::to_string)),
        )
    }

    fn data(&self, teams: &[Option<TeamId>]) -> Table {
        let mut table = self.table(&["week", "team", "bowler", "average", "handicap"], &["series", "points"]);
        for line in
            teams.iter().flat_map(|&team| self.night.lines.iter().filter(move |line| line.team == team))
        {
            let team = line.team.map(|team| self.figures.team_cell(team));
            let mut cells = row![
                self.week,
                team,
                self.figures.bowler_cell(line.holder),
                line.average_cell(),
                line.handicap_cell()
            ];
            cells.extend((1..=self.games).map(|number| line.game_cell(number)));
            cells.extend(row![line.series(), line.points]);
            table.push(cells);
        }
        table
    }

    fn side(&self, side: &Side) -> Table {
        let points = &self.figures.season.rules_in(self.week).points;
        let head_to_head = points.bowler_game + points.bowler_series > Points::ZERO;
        let after: &[_] = if head_to_head { &["series", "points:Pts"] } else { &["series"] };
        let mut table = self
            .table(&["bowler", "average:Avg", "handicap:Hcp"], after)
            .caption(self.figures.season.team_name(side.team));
        for (index, line) in
            self.night.lines.iter().enumerate().filter(|(_, line)| line.team == Some(side.team))
        {
            let took = |slot: &Slot| slot.line == index && slot.present && slot.verdict.takes_points();
            let won = |round: Option<&Round>, stake| {
                stake > Points::ZERO && round.is_some_and(|round| round.slots.iter().any(took))
            };
            let mut cells =
                row![self.figures.bowler_cell(line.holder), line.average_cell(), line.handicap_cell()];
            cells.extend((1..=self.games).map(|number| {
                line.game_cell(number).won(won(side.games.get(usize::from(number) - 1), points.bowler_game))
            }));
            cells.push(Cell::from(line.series()).won(won(Some(&side.series), points.bowler_series)));
            cells.extend(head_to_head.then(|| Cell::from(line.points)));
            table.push(cells);
        }
        let whole = |round: &Round, pins: i32| Cell::from((round.lineup == Lineup::Whole).then_some(pins));
        table.push_total(self.totals("Scratch", side, |round| whole(round, round.scratch)));
        if side.rounds().any(|round| round.handicap.pins != 0) {
            table.push_total(self.totals("Handicap", side, |round| whole(round, round.handicap.pins)));
        }
        table.push_total(self.totals("Total", side, |round| match round.lineup.is_forfeit() {
            true => Cell::from("forfeit"),
            false => whole(round, round.total()).won(round.verdict.takes_points()),
        }));
        let mut won = self.totals("Points", side, |round| match round.verdict {
            Verdict::Pending => Cell::default(),
            _ if side.is_ruled || side.outcome.decided() == Points::ZERO => Cell::default(),
            verdict => verdict
                .share(if std::ptr::eq(round, &side.series) { points.series } else { points.game })
                .won
                .into(),
        });
        won[0] =
            Cell::from(format!("Points: {}", side.outcome.won)).link(Link::WhyMatch(side.team, self.week));
        table.push_total(won);
        table
    }

    fn totals(&self, label: &str, side: &Side, cell: impl Fn(&Round) -> Cell) -> Vec<Cell> {
        let mut cells = row![label, Cell::default(), Cell::default()];
        cells.extend(
            (0..self.games).map(|index| side.games.get(usize::from(index)).map(&cell).unwrap_or_default()),
        );
        cells.push(cell(&side.series));
        cells
    }

    fn remark(&self, side: &Side) -> Option<String> {
        let team = self.figures.season.team_name(side.team);
        let is_new = |line: &Line<'_>| matches!(line.average.basis, Basis::Tonight(_));
        if side.is_ruled {
            Some(format!("The board ruled on {team}'s points."))
        } else if side.outcome.pending > Points::ZERO && self.night.lines_of(side.team).any(is_new) {
            Some(format!(
                "{team}'s figures are provisional until its newcomer's last game sets their average."
            ))
        } else {
            None
        }
    }
}
