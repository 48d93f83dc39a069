//! Explains a team's results outside its own match: against the whole field, in a playoff, and for bonus
//! points.

use super::{
    Explanation,
    matches::{ExplainedMatch, word},
};
use crate::{
    league::TeamId,
    projections::{Contest, Lineup, PointsAwarded, Rank, Reason, Round, Side, Span, total},
    reports::playoff_names::round_name,
    reports::{
        Cell, Table,
        cells::team_cell,
        row,
        words::{counted, listed},
    },
};

impl ExplainedMatch<'_, '_> {
    pub(super) fn playoff(&self, explanation: &mut Explanation) {
        let figures = self.figures;
        let team = self.own.team;
        for result in figures
            .bracket
            .playoff_matches
            .iter()
            .filter(|it| it.playoff_match.week == self.week && it.has(team))
        {
            let showings = result.showings.iter().map(|showing| {
                let points = showing.points.map(|points| format!("{} and ", counted(points, "point")));
                let name = figures.season.team_name(showing.team);
                format!("{name} had {}{} pins", points.unwrap_or_default(), showing.total_pins)
            });
            let how = result
                .outcome_for(team)
                .map_or("not over yet".into(), |it| format!("{it}. {}", listed(showings)));
            let sentence = format!(
                "{}, outside the season's points: {how}.",
                round_name(figures, &result.playoff_match)
            );
            explanation.say("playoff", result.outcome_for(team), sentence);
        }
    }

    /// In a week when all teams meet, shows each opponent's totals, and marks those where the team took points.
    pub(super) fn against_all(&self, explanation: &mut Explanation) {
        let won_from =
            |team: TeamId| self.own.points_awarded.iter().filter(move |it| it.against == Some(team));
        if !self.figures.season.all_meet(self.week) || self.own.points_awarded.is_empty() {
            return;
        }
        let games = self.figures.season.games_in(self.week);
        let totals = |side: &Side, is_marked: &dyn Fn(Span) -> bool| -> Vec<Cell> {
            let cell = |round: &Round| match round.lineup {
                Lineup::Whole => Cell::from(round.total()),
                Lineup::ScoresMissing => Cell::default(),
                Lineup::TooFewPresent | Lineup::DeclaredForfeit => "forfeit".into(),
            };
            let spans = (1..=games).map(Span::Game).chain([Span::Series]);
            spans.map(|span| side.round(span).map(cell).unwrap_or_default().won(is_marked(span))).collect()
        };
        let mut table = Table::with_games(&["against"], games, &["series", "won"])
            .caption("Each game and the series, against every team. A mark shows where points were taken");
        for other in self.night.sides().filter(|other| won_from(other.team).next().is_some()) {
            let took_points =
                |span| won_from(other.team).any(|it| it.span == span && it.judgment.takes_points());
            let won = total(won_from(other.team)).won;
            table.push(
                [row![team_cell(self.figures, other.team)], totals(other, &took_points), row![won]].concat(),
            );
        }
        table.push_total(
            [row![format!("{}'s own", self.name(self.own))], totals(self.own, &|_| false)].concat(),
        );
        explanation.show("opponent", "won", table);
    }

    pub(super) fn bonuses(&self, explanation: &mut Explanation) {
        for awarded in &self.own.points_awarded {
            let Some(round) = self.own.round(awarded.span) else { continue };
            let stake = counted(awarded.stake, "point");
            let won = awarded.outcome().won;
            let (topic, sentence) = match (awarded.contest, round.span.game().unwrap_or_default()) {
                (Contest::OwnAverage, game) => {
                    let why = without_a_total(awarded).unwrap_or_else(|| {
                        let verdict = word(awarded.judgment.verdict);
                        let par = round.par.unwrap_or_default();
                        format!("{verdict}, with {} scratch against {par}", round.scratch)
                    });
                    (
                        "own_average",
                        format!("Game {game} against the lineup's own averages, for {stake}: {why}."),
                    )
                }
                (Contest::Rank(rank), _) => {
                    let why = rank.map(|rank| ranked(rank, round)).or(without_a_total(awarded));
                    (
                        "rank",
                        format!(
                            "The series among the whole league's, for up to {stake}: {}.",
                            why.unwrap_or_default()
                        ),
                    )
                }
                (Contest::Pins { left_over }, _) => {
                    let each = self.rules.points.per_pins.unwrap_or_default();
                    let pins = round.total();
                    let sentence = format!(
                        "A point for every {each} pins: {pins} tonight and {left_over} left over make {stake}."
                    );
                    ("pins", sentence)
                }
                (Contest::Team | Contest::Position { .. } | Contest::NoLineup, _) => continue,
            };
            explanation.say(topic, won, sentence);
        }
    }
}

fn ranked(Rank { place, teams_level, won }: Rank, series: &Round) -> String {
    let shared = match teams_level {
        1 => String::new(),
        level => format!(" once the {level} teams that are level share their places' points"),
    };
    format!("{} is in place {place}, which wins {won}{shared}", series.total())
}

fn without_a_total(awarded: &PointsAwarded) -> Option<String> {
    let why = match awarded.judgment.reason {
        Reason::Totals => return None,
        Reason::ScoresMissing => "scores are missing",
        Reason::NoOneBowled => "the team didn't bowl",
        _ => "the team forfeited",
    };
    Some(format!("{}, as {why}", word(awarded.judgment.verdict)))
}
