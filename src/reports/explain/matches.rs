//! Who got each point of a match, and why.

use serde::Deserialize;

use super::{Explain, Explanation};
use crate::{
    league::{Counts, Points, Refusal, Rules, Week, refuse, rules::AgainstAbsent},
    projections::{Figures, Lineup, NightFigures, Outcome, Round, Side, Slot, Verdict},
    reports::{
        Table, row,
        words::{counted, listed},
    },
};

/// How a team won or lost each point of a match
#[derive(Debug, Clone, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ExplainMatch {
    pub team: String,
    /// This week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
}

impl Explain for ExplainMatch {
    fn explain(&self, figures: &Figures<'_>) -> Result<Explanation, Refusal> {
        let team = figures.season.find_team(&self.team)?;
        let week = figures.week_or_current(self.week)?.max(Week::FIRST);
        let found = figures.nights.get(&week).and_then(|night| Some((night, night.match_of(team.id)?)));
        let Some((night, figured, own)) =
            found.and_then(|(night, figured)| Some((night, figured, figured.side(team.id)?)))
        else {
            refuse!(UnknownWeek, "{} has no match in week {week}: give another --week", team.name);
        };
        let (opponent, rules) = (figured.opponent(team.id), figures.season.rules_in(week));
        let against = opponent.map(|other| format!(" against {}", figures.season.team_name(other.team)));
        let title = format!("{}{} in {}", team.name, against.unwrap_or_default(), figures.week_name(week));
        let mut explanation = Explanation::new(figures, title, week);
        for side in &figured.sides {
            let people = night.lines_of(side.team).filter_map(|line| line.person);
            explanation.sources.bowlers.extend(people.flat_map(|person| person.ids()));
            explanation.sources.teams_that_night.push(side.team);
        }
        let counts = figures.season.nights.get(&week).is_none_or(|night| night.counts == Counts::Everything);
        let told = Match { figures, night, rules, own, opponent };
        if !figured.is_scheduled || !counts {
            let why = if counts {
                "the team has no match in this week"
            } else {
                "this week doesn't count for points"
            };
            explanation.say("match", Points::ZERO, format!("No points are on offer: {why}."));
            return Ok(explanation);
        }
        told.result(&mut explanation);
        told.rounds(&mut explanation);
        for side in [own].into_iter().chain(opponent) {
            told.lineup(side, &mut explanation);
        }
        Ok(explanation)
    }
}

pub(super) struct Match<'f, 'a> {
    pub figures: &'f Figures<'a>,
    pub night: &'f NightFigures<'a>,
    pub rules: &'f Rules,
    own: &'f Side,
    opponent: Option<&'f Side>,
}

impl Match<'_, '_> {
    pub fn name(&self, side: &Side) -> &str {
        self.figures.season.team_name(side.team)
    }

    fn result(&self, explanation: &mut Explanation) {
        let (Side { outcome, is_ruled, .. }, on_offer) = (self.own, self.rules.points_on_offer());
        let ruling = if *is_ruled { " That is by a ruling, which replaces the results below." } else { "" };
        let sentence = format!(
            "Of {} on offer, {} has {}.{ruling}",
            counted(on_offer, "point"),
            self.name(self.own),
            record(*outcome)
        );
        explanation.say("match", outcome.won, sentence);
    }

    fn rounds(&self, explanation: &mut Explanation) {
        let points = &self.rules.points;
        for (index, round) in self.own.rounds().enumerate() {
            let (name, stake, each) = match index < self.own.games.len() {
                true => (format!("Game {}", index + 1), points.game, points.bowler_game),
                false => ("Series".to_owned(), points.series, points.bowler_series),
            };
            let other = self.opponent.and_then(|side| side.rounds().nth(index));
            let (topic, won) = (name.to_lowercase().replace(' ', ""), round.verdict.share(stake).won);
            let sentence =
                format!("{name}, for {}: {}.", counted(stake, "point"), self.verdict(round, other));
            explanation.say(&topic, won, sentence);
            if each > Points::ZERO && round.slots.is_empty() {
                let stake = each * self.rules.team_size;
                let sentence =
                    format!("With no lineup, the {} head to head go the same way.", counted(stake, "point"));
                explanation.say(&format!("{topic}_head_to_head"), round.verdict.share(stake).won, sentence);
            } else if each > Points::ZERO {
                explanation.show(
                    &format!("{topic}_head_to_head"),
                    "points",
                    self.head_to_head(round, other, each),
                );
            }
        }
    }

    fn verdict(&self, round: &Round, other: Option<&Round>) -> String {
        let unopposed = match self.opponent {
            Some(opponent) => format!("{} forfeited", self.name(opponent)),
            None => "it was a bye".to_owned(),
        };
        let target = |verdict: &str, comparison: &str| {
            format!(
                "{verdict}. As {unopposed}, the team needed its averages less {} pins a bowler, {}, and its {} scratch {comparison}",
                self.rules.forfeit.within,
                round.target.unwrap_or_default(),
                round.scratch
            )
        };
        let totals = |verdict: &str| {
            format!("{verdict}, with {} against {}", total(round), other.map(total).unwrap_or_default())
        };
        match round.verdict {
            Verdict::Won => totals("won"),
            Verdict::Tied => totals("tied, so split"),
            Verdict::Lost => totals("lost"),
            Verdict::Earned => target("earned", "reached that"),
            Verdict::Unearned => target("unearned, so neither won nor lost", "fell short"),
            Verdict::Awarded => format!("won outright, as {unopposed}"),
            Verdict::Forfeited if round.lineup == Lineup::DeclaredForfeit => {
                "lost, as a forfeit was declared".to_owned()
            }
            Verdict::Forfeited => format!(
                "lost by forfeit, as a legal lineup needs {} present",
                self.rules.forfeit.legal_lineup
            ),
            Verdict::Pending => {
                let sides = [(Some(self.own), Some(round)), (self.opponent, other)].into_iter();
                let missing = sides
                    .filter(|(_, round)| round.is_some_and(|round| round.lineup == Lineup::ScoresMissing));
                format!(
                    "pending, as scores are missing for {}",
                    listed(missing.filter_map(|(side, _)| Some(self.name(side?))))
                )
            }
        }
    }

    fn head_to_head(&self, round: &Round, other: Option<&Round>, stake: Points) -> Table {
        let bowler =
            |slot: &Slot| self.night.lines.get(slot.line).map(|line| self.figures.bowler_cell(line.holder));
        let mut table = Table::new([
            "bowler",
            "total:With handicap",
            "against",
            "theirs:With handicap",
            "result",
            "points",
        ]);
        for slot in &round.slots {
            let rival =
                other.and_then(|other| other.slots.iter().find(|rival| Some(rival.line) == slot.against));
            let goes_by_totals = rival.is_some() && self.rules.points.against_absent == AgainstAbsent::Scores;
            let is_empty = !slot.present && !goes_by_totals;
            let result = match slot.verdict {
                Verdict::Unearned if is_empty => "unearned, as no one bowled".to_owned(),
                _ if is_empty && rival.is_none_or(|rival| !rival.present) => {
                    "an empty position, which goes as the team's point does".to_owned()
                }
                Verdict::Lost if is_empty => "lost, as an absentee or a vacancy".to_owned(),
                Verdict::Earned => format!("earned: {} scratch, needing {}", slot.scratch, slot.target),
                Verdict::Unearned => format!("unearned: {} scratch, needing {}", slot.scratch, slot.target),
                Verdict::Won => "won".to_owned(),
                Verdict::Tied => "tied".to_owned(),
                Verdict::Lost => "lost".to_owned(),
                Verdict::Awarded => "won unopposed".to_owned(),
                Verdict::Forfeited => "forfeited".to_owned(),
                Verdict::Pending => "pending".to_owned(),
            };
            table.push(row![
                bowler(slot),
                slot.total(),
                rival.and_then(bowler),
                rival.map(Slot::total),
                result,
                slot.verdict.share(stake).won
            ]);
        }
        table
    }
}

/// `310 + 58 handicap = 368`
fn total(round: &Round) -> String {
    match round.handicap.pins {
        0 => round.scratch.to_string(),
        pins @ 1.. => format!("{} + {pins} handicap = {}", round.scratch, round.total()),
        pins => format!("{} − {} handicap = {}", round.scratch, -pins, round.total()),
    }
}

/// `3 won and 1 lost`, with any that are unearned or pending.
pub(super) fn record(Outcome { won, lost, unearned, pending }: Outcome) -> String {
    let undecided = [(unearned, "unearned"), (pending, "pending")]
        .into_iter()
        .filter(|&(points, _)| points > Points::ZERO);
    listed(
        [(won, "won"), (lost, "lost")]
            .into_iter()
            .chain(undecided)
            .map(|(points, what)| format!("{points} {what}")),
    )
}
