//! The recap of one night. People get each match laid out like its recap sheet, and programs get one row for
//! each bowler.

use serde::Deserialize;

use super::results::results;
use crate::{
    features::playoffs::report::playoff_blocks,
    league::{Input, Points, Refusal, TeamId, Week, refuse},
    projections::{
        Basis, Figures, Line, Lineup, MatchFigures, NightFigures, Outcome, Reason, Round, Side, Span,
    },
    reports::{
        Block, Cell, Document, Link, SeasonReport, Table,
        cells::{self, bowler_cell, match_heading, postponement_note, team_cell, week_name},
        row,
    },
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

/// Where the link on a bowler's score leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScoreLinks {
    ToFrames,
    ToCorrections,
}

impl SeasonReport for Recap {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        self.with_links(figures, ScoreLinks::ToFrames)
    }
}

impl Recap {
    pub fn with_links(&self, figures: &Figures<'_>, links: ScoreLinks) -> Result<Document, Refusal> {
        let week = figures.week_or_current(self.week)?;
        let Some(night) = figures.nights.get(&week) else {
            refuse!(UnknownWeek, "there are no scores to recap yet", "record some", Input::Week);
        };
        let only = self
            .team
            .as_deref()
            .map(|team| figures.season.find_team(team).map(|team| team.id))
            .transpose()?;
        let sheet = RecapPrintout::new(figures, night, week, links, |_| true);

        let mut document = cells::document(figures, format!("Recap of {}", week_name(figures, week)));
        let mut teams = Vec::new();
        let shown =
            night.matches.iter().filter(|figured| only.is_none_or(|team| figured.side(team).is_some()));
        // A team that has several opponents is shown once, with its whole night.
        let (whole, parts): (Vec<_>, Vec<_>) =
            shown.partition(|figured| figured.games.is_none() && !figures.season.all_meet(week));
        for figured in whole {
            let is_in_it = |line: &Line<'_>| line.team.is_some_and(|team| figured.side(team).is_some());
            document
                .blocks
                .extend(RecapPrintout::new(figures, night, week, links, is_in_it).of_match(figured));
            teams.extend(figured.sides.iter().map(|side| Some(side.team)));
        }
        let is_in_parts = |side: &&Side| parts.iter().any(|figured| figured.side(side.team).is_some());
        let sides: Vec<_> = night.sides().filter(is_in_parts).collect();
        if !sides.is_empty() {
            document.push(results(figures, week, only).caption("Results"));
            document.blocks.extend(sheet.of_sides(&sides, Vec::new()));
            teams.extend(sides.iter().map(|side| Some(side.team)));
        }
        if figures.season.playoff_in(week).is_some() {
            document.blocks.extend(playoff_blocks(figures));
        }
        if only.is_none() && night.lines.iter().any(|line| line.team.is_none()) {
            teams.push(None);
            document.push(sheet.data(&[None]));
        }
        document.data = Some(sheet.data(&teams));
        Ok(document)
    }
}

struct RecapPrintout<'f, 'a> {
    figures: &'f Figures<'a>,
    night: &'f NightFigures<'a>,
    week: Week,
    /// The number of game columns, including any extra games.
    games: u8,
    links: ScoreLinks,
}

impl<'f, 'a> RecapPrintout<'f, 'a> {
    /// Creates a sheet with enough game columns for the lines that `is_shown` accepts.
    fn new(
        figures: &'f Figures<'a>,
        night: &'f NightFigures<'a>,
        week: Week,
        links: ScoreLinks,
        is_shown: impl Fn(&Line<'_>) -> bool,
    ) -> Self {
        let played = night.lines.iter().filter(|line| is_shown(line)).flat_map(|line| &line.games);
        let games =
            played.map(|played| played.game.placement.number).fold(figures.season.games_in(week), u8::max);
        Self { figures, night, week, games, links }
    }

    fn of_match(&self, figured: &MatchFigures) -> Vec<Block> {
        let Some(pairing) = figured.pairing() else { return Vec::new() };
        let is_pending = figured.sides.iter().any(|side| side.outcome.pending > Points::ZERO);
        let postponed = if is_pending { postponement_note(self.figures, &pairing, self.week) } else { None };
        let diagnostics = Vec::from_iter(postponed.map(|note| format!("The match was {note}.")));
        let heading = Block::Heading(match_heading(self.figures, &pairing, self.week));
        [vec![heading], self.of_sides(&Vec::from_iter(&figured.sides), diagnostics)].concat()
    }

    fn of_sides(&self, sides: &[&Side], mut diagnostics: Vec<String>) -> Vec<Block> {
        diagnostics.extend(sides.iter().flat_map(|side| self.diagnostics(side)));
        let mut blocks = vec![Block::Abreast(2, sides.iter().map(|side| self.side(side)).collect())];
        if !diagnostics.is_empty() {
            blocks.push(Block::Text(diagnostics.join(" ")));
        }
        blocks
    }

    fn data(&self, teams: &[Option<TeamId>]) -> Table {
        let mut table = Table::with_games(
            &["week", "team", "bowler", "average", "handicap"],
            self.games,
            &["series", "points"],
        );
        for (_, line) in teams.iter().flat_map(|&team| self.night.numbered_lines_of(team)) {
            let team = line.team.map(|team| team_cell(self.figures, team));
            let mut cells = row![
                self.week,
                team,
                bowler_cell(self.figures, line.holder),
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
        let mut table = Table::with_games(
            &["bowler", "average:Avg", "handicap:Hcp"],
            self.games,
            &["series", "points:Pts"],
        )
        .caption(self.figures.season.team_name(side.team));
        for (index, line) in self.night.numbered_lines_of(Some(side.team)) {
            let mut cells =
                row![bowler_cell(self.figures, line.holder), line.average_cell(), line.handicap_cell()];
            cells.extend(
                (1..=self.games)
                    .map(|number| self.game_cell(line, number).won(side.credits(index, Span::Game(number)))),
            );
            cells.push(Cell::from(line.match_series()).won(side.credits(index, Span::Series)));
            cells.push(line.points.into());
            table.push(cells);
        }
        let has_handicap = self.figures.season.rules_in(self.week).handicap.is_some()
            || side.rounds().any(|round| round.handicap.pins != 0);
        self.add_totals(&mut table, side, has_handicap);
        table.keeping(|column| match column {
            "handicap" => has_handicap,
            "points" => points.has_head_to_head(),
            _ => true,
        })
    }

    fn game_cell(&self, line: &Line<'_>, number: u8) -> Cell {
        let cell = line.game_cell(number);
        match self.links {
            ScoreLinks::ToFrames => cell,
            ScoreLinks::ToCorrections => {
                cell.link(Link::Correction { holder: line.holder, week: self.week, number })
            }
        }
    }

    fn add_totals(&self, table: &mut Table, side: &Side, has_handicap: bool) {
        let whole = |round: &Round, pins: i32| Cell::from((round.lineup == Lineup::Whole).then_some(pins));
        if has_handicap {
            table.push_total(self.totals("Scratch", side, |round| whole(round, round.scratch)));
            table.push_total(self.totals("Handicap", side, |round| whole(round, round.handicap.pins)));
        }
        table.push_total(self.totals("Total", side, |round| {
            if round.lineup.is_forfeit() {
                Cell::from("forfeit")
            } else {
                whole(round, round.total()).won(round.judgment.takes_points())
            }
        }));
        let is_unopposed = |round: &Round| matches!(round.judgment.reason, Reason::Target(_));
        if side.rounds().any(is_unopposed) {
            let target = |round: &Round| {
                let target = if is_unopposed(round) { round.target } else { None };
                target.into()
            };
            table.push_total(self.totals("Scratch needed", side, target));
        }
        let is_for_pins =
            self.figures.season.playoff_in(self.week).is_some() && side.points_awarded.is_empty();
        if is_for_pins {
            return;
        }
        let mut won = self.totals("Points", side, |round| side.points_won(round.span).into());
        let Outcome { won: total, pending, .. } = side.outcome;
        let pending = if pending > Points::ZERO { format!(", {pending} pending") } else { String::new() };
        won[0] = Cell::from(format!("Points: {total}{pending}")).link(Link::WhyMatch(side.team, self.week));
        table.push_total(won);
    }

    fn totals(&self, label: &str, side: &Side, cell: impl Fn(&Round) -> Cell) -> Vec<Cell> {
        let mut cells = row![label, Cell::default(), Cell::default()];
        cells.extend(
            (1..=self.games).map(|number| side.round(Span::Game(number)).map(&cell).unwrap_or_default()),
        );
        cells.push(cell(&side.series));
        cells
    }

    fn diagnostics(&self, side: &Side) -> Vec<String> {
        let team = self.figures.season.team_name(side.team);
        let lines = || self.night.lines_of(side.team);
        let mut diagnostics = Vec::new();
        for line in lines().filter(|line| line.is_substitute) {
            diagnostics.push(format!("{} substituted for {team}.", self.figures.name(line.holder)));
        }
        if let Some(date) = lines().filter_map(|line| line.date).find(|&date| Some(date) != self.night.date) {
            diagnostics.push(format!(
                "{team} has games that were bowled on {date}.",
                date = self.figures.league.region.date(date)
            ));
        }
        let is_new = |line: &Line<'_>| matches!(line.average.basis, Basis::Tonight(_));
        if side.is_ruled {
            diagnostics.push(format!("The board ruled on {team}'s points."));
        } else if side.outcome.pending > Points::ZERO && lines().any(is_new) {
            diagnostics.push(format!(
                "{team}'s figures are provisional until its newcomer's last game sets their average."
            ));
        }
        diagnostics
    }
}
