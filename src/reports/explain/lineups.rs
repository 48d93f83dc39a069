//! Where each side's totals in a match come from.

use super::{Explanation, matches::Match, working};
use crate::{
    league::Score,
    projections::{Contest, Line, Played, Side, Span, TeamBasis, Working},
    reports::{Block, Table, row, words::counted},
};

impl Match<'_, '_> {
    pub(super) fn lineup(&self, side: &Side, explanation: &mut Explanation) {
        let lines = || self.night.lines_of(side.team);
        let mut table = Table::with_games(&["bowler", "average", "handicap"], self.rules.games, &["series"]);
        for line in lines() {
            let mut cells =
                row![self.figures.bowler_cell(line.holder), line.average_cell(), line.handicap_cell()];
            cells.extend((1..=self.rules.games).map(|number| line.game_cell(number)));
            table.push([cells, row![line.match_series()]].concat());
        }
        if table.rows.is_empty() {
            return;
        }
        explanation.document.push(Block::Heading(self.name(side).to_owned()));
        explanation.show("lineup", "series", table);
        for line in lines() {
            let absence = line.games.iter().find_map(|played| match played.working {
                Working::Blind { penalty } => Some((played.average, penalty, played.pins?)),
                _ => None,
            });
            if let Some((average, penalty, blind)) = absence {
                let name = self.figures.name(line.holder);
                let sentence = format!(
                    "Absent, {name} scores their average less the penalty: {average} − {penalty} = {blind}."
                );
                explanation.say("absence", blind, sentence);
            }
        }
        for line in lines() {
            line.games.iter().for_each(|played| self.broken_game(line, played, explanation));
        }
        self.shared_positions(side, explanation);
        self.team_handicap(side, explanation);
    }

    /// One that its bowler didn't bowl from end to end.
    fn broken_game(&self, line: &Line<'_>, played: &Played<'_>, explanation: &mut Explanation) {
        let (name, number) = (self.figures.name(line.holder), played.game.placement.number);
        match (&played.game.score, played.pins, played.working) {
            (&Score::Frames { pins, frames, .. }, Some(score), working) => {
                let rest = match working {
                    Working::MissedFrames { blind } => {
                        format!("and each frame missed adds a tenth of their blind of {blind}")
                    }
                    Working::NewcomersFirst => {
                        "but a newcomer's unfinished first game takes the vacancy score".to_owned()
                    }
                    _ => "and the frames that were left score 0".to_owned(),
                };
                let sentence = format!(
                    "In game {number}, {name} had {pins} in {}, {rest}: {score}.",
                    counted(frames, "frame")
                );
                explanation.say("partial", score, sentence);
            }
            (&Score::Shared { frames, substitute, .. }, _, Working::Shared { other_handicap })
                if played.handicap.formula.is_some() =>
            {
                let sentence = format!(
                    "In game {number}, the handicap is {frames} tenths of {name}'s {} and {} tenths of {}'s {}: {}.",
                    line.handicap.pins,
                    10 - frames,
                    self.figures.name(substitute),
                    other_handicap,
                    played.handicap.pins
                );
                explanation.say("shared_handicap", played.handicap.pins, sentence);
            }
            _ => {}
        }
    }

    fn shared_positions(&self, side: &Side, explanation: &mut Explanation) {
        for allotment in side.allotted(Span::Series) {
            let Contest::Position { slot: index, .. } = allotment.contest else { continue };
            let slot = &side.series.slots[index];
            if side.games.iter().filter_map(|game| game.slots.get(index)).any(|other| other.line != slot.line)
            {
                let sentence = format!(
                    "Position {} was shared. Its series is that of everyone who bowled there, under {}'s name.",
                    index + 1,
                    self.figures.name(self.night.lines[slot.line].holder)
                );
                explanation.say("shared_position", slot.total(), sentence);
            }
        }
    }

    /// Where it is not simply the sum of the bowlers' own.
    fn team_handicap(&self, side: &Side, explanation: &mut Explanation) {
        for (round, number) in side.games.iter().zip(1..) {
            if let Some((formula, average, source)) = round.handicap.worked_from {
                let basis = match source {
                    TeamBasis::Own => "its basis",
                    TeamBasis::OpponentsAverage => "the other team's",
                    TeamBasis::AdjustedAverage => {
                        "the other team's, adjusted by the gap between their classes' bases"
                    }
                };
                let sentence = format!(
                    "In game {number}, the team's handicap comes from its average and {basis}: {}.",
                    working(formula, average)
                );
                explanation.say("team_handicap", round.handicap.pins, sentence);
            }
        }
    }
}
