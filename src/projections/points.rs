//! What each contest is worth, and to whom. Reports and pages only show what is allotted here.

use std::ops::AddAssign;

use super::{Judgement, Line, MatchFigures, Reason, Side, Span, Verdict};
use crate::league::{Counts, Night, Points, Rules};

/// Some of a team's points, with what they were for and why they went as they did.
#[derive(Debug, Clone, Copy)]
pub struct Allotment {
    pub span: Span,
    pub contest: Contest,
    pub stake: Points,
    pub judgement: Judgement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contest {
    Team,
    /// One of the round's slots, and the line that its points are credited to. An empty position's are only the team's.
    Position {
        slot: usize,
        line: Option<usize>,
    },
    /// All the positions together, where there is no lineup.
    NoLineup,
}

/// Always adds up to the points on offer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub pending: Points,
}

impl Outcome {
    /// What a win percentage is a share of.
    pub fn decided(self) -> Points {
        self.won + self.lost + self.unearned
    }

    pub fn on_offer(self) -> Points {
        self.decided() + self.pending
    }
}

impl AddAssign for Outcome {
    fn add_assign(&mut self, other: Self) {
        self.won = self.won + other.won;
        self.lost = self.lost + other.lost;
        self.unearned = self.unearned + other.unearned;
        self.pending = self.pending + other.pending;
    }
}

impl Allotment {
    pub fn outcome(&self) -> Outcome {
        let (none, stake) = (Outcome::default(), self.stake);
        match self.judgement.verdict {
            Verdict::Won => Outcome { won: stake, ..none },
            Verdict::Tied => Outcome { won: stake.half(), lost: stake - stake.half(), ..none },
            Verdict::Lost => Outcome { lost: stake, ..none },
            Verdict::Unearned => Outcome { unearned: stake, ..none },
            Verdict::Pending => Outcome { pending: stake, ..none },
        }
    }
}

impl Side {
    pub fn allotted(&self, span: Span) -> impl Iterator<Item = &Allotment> {
        self.allotments.iter().filter(move |allotment| allotment.span == span)
    }

    /// The team's own points in a round, where they are decided and stand.
    pub fn points_won(&self, span: Span) -> Option<Points> {
        let own = self.allotted(span).find(|allotment| allotment.contest == Contest::Team)?;
        let stands = !self.is_ruled && self.outcome.decided() > Points::ZERO;
        (stands && own.judgement.verdict != Verdict::Pending).then(|| own.outcome().won)
    }

    /// Whether this line won anything head to head in a round.
    pub fn credits(&self, line: usize, span: Span) -> bool {
        self.allotted(span).any(|allotment| {
            matches!(allotment.contest, Contest::Position { line: Some(own), .. } if own == line)
                && allotment.judgement.takes_points()
        })
    }
}

/// It runs once every match of the night is judged, so that points can rest on the whole field.
pub(super) fn allot(rules: &Rules, night: &Night, matches: &mut [MatchFigures], lines: &mut [Line<'_>]) {
    let for_points = |figured: &&mut MatchFigures| figured.is_scheduled && night.counts == Counts::Everything;
    for side in matches.iter_mut().filter(for_points).flat_map(|figured| &mut figured.sides) {
        side.allotments = of_its_rounds(rules, side);
        for allotment in &side.allotments {
            side.outcome += allotment.outcome();
            if let Contest::Position { line: Some(line), .. } = allotment.contest {
                lines[line].points = lines[line].points + allotment.outcome().won;
            }
        }
        if let Some(&ruled) = night.rulings.get(&side.team) {
            let on_offer = side.outcome.on_offer();
            let won = ruled.min(on_offer);
            side.outcome = Outcome { won, lost: on_offer - won, ..Outcome::default() };
            side.is_ruled = true;
        }
    }
}

fn of_its_rounds(rules: &Rules, side: &Side) -> Vec<Allotment> {
    let mut allotments = Vec::new();
    for round in side.rounds() {
        let (for_team, for_bowler) = match round.span {
            Span::Game(_) => (rules.points.game, rules.points.bowler_game),
            Span::Series => (rules.points.series, rules.points.bowler_series),
        };
        let mut add = |contest, stake, judgement| {
            allotments.push(Allotment { span: round.span, contest, stake, judgement })
        };
        add(Contest::Team, for_team, round.judgement);
        if for_bowler == Points::ZERO {
            continue;
        }
        if round.slots.is_empty() {
            add(Contest::NoLineup, for_bowler * rules.team_size, round.judgement);
        }
        for (index, slot) in round.slots.iter().enumerate() {
            let line = (slot.present || slot.judgement.reason == Reason::Totals).then_some(slot.line);
            add(Contest::Position { slot: index, line }, for_bowler, slot.judgement);
        }
    }
    allotments
}
