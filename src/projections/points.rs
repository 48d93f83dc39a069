//! What each contest is worth, and who wins it. Reports and pages only show the points that are awarded here.

use std::ops::AddAssign;

use super::{Judgment, Reason, Side, Span, Verdict};
use crate::league::{Points, Rules, TeamId};

/// A team's points from one contest, with the reason why they were won or lost.
#[derive(Debug, Clone, Copy)]
pub struct PointsAwarded {
    pub span: Span,
    pub contest: Contest,
    /// The opponent. It is `None` for a bye, and for points that are not won from anyone.
    pub against: Option<TeamId>,
    pub stake: Points,
    pub judgment: Judgment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contest {
    Team,
    /// The head-to-head contest of one of the round's slots, with the line that its points are credited to. An
    /// empty position's points go only to the team.
    Position {
        slot: usize,
        line: Option<usize>,
    },
    /// All the positions together, in a round where the team has no lineup.
    NoLineup,
    /// The team's scratch total against its lineup's averages.
    OwnAverage,
    /// The rank of the team's series among all of the night's. It is `None` until the rank is known, and for a
    /// team that has no series.
    Rank(Option<Rank>),
    /// A point for every so many pins, including the pins `left_over` from earlier nights.
    Pins {
        left_over: i32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rank {
    pub place: usize,
    /// The number of teams that are tied for this place, including this team.
    pub teams_level: usize,
    pub won: Points,
}

impl Contest {
    /// Returns whether the contest is part of a match, and so can be replaced by a ruling.
    pub fn is_of_a_match(self) -> bool {
        matches!(self, Self::Team | Self::Position { .. } | Self::NoLineup)
    }
}

/// How a team's points went. The four fields always add up to the points on offer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub pending: Points,
}

impl Outcome {
    /// Returns the points that are no longer pending, which are the denominator of a win percentage.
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

impl PointsAwarded {
    pub fn outcome(&self) -> Outcome {
        let none = Outcome::default();
        let stake = self.stake;
        if let Contest::Rank(Some(Rank { won, .. })) = self.contest {
            return Outcome { won, lost: stake - won, ..none };
        }
        match self.judgment.verdict {
            Verdict::Won => Outcome { won: stake, ..none },
            Verdict::Tied => Outcome { won: stake.half(), lost: stake - stake.half(), ..none },
            Verdict::Lost => Outcome { lost: stake, ..none },
            Verdict::Unearned => Outcome { unearned: stake, ..none },
            Verdict::Pending => Outcome { pending: stake, ..none },
        }
    }
}

impl Side {
    pub fn allotted(&self, span: Span) -> impl Iterator<Item = &PointsAwarded> {
        self.points_awarded.iter().filter(move |awarded| awarded.span == span)
    }

    /// Returns the points that the team won in a round, leaving out the bowlers' head-to-head points. Returns
    /// `None` if they are undecided or a ruling replaced them.
    pub fn points_won(&self, span: Span) -> Option<Points> {
        let own = self
            .allotted(span)
            .filter(|it| !matches!(it.contest, Contest::Position { .. } | Contest::NoLineup));
        let decided = own.filter(|it| it.judgment.verdict != Verdict::Pending).map(|it| it.outcome().won);
        if self.is_ruled || self.outcome.decided() <= Points::ZERO {
            return None;
        }
        decided.reduce(|sum, won| sum + won)
    }

    /// Returns whether this line won any head-to-head points in a round.
    pub fn credits(&self, line: usize, span: Span) -> bool {
        self.allotted(span).any(|awarded| {
            matches!(awarded.contest, Contest::Position { line: Some(own), .. } if own == line)
                && awarded.judgment.takes_points()
        })
    }

    /// Returns the match points won and lost against these opponents. A ruling doesn't say whom its points were
    /// won from, so a ruled night counts only if all of its opponents are among these.
    pub fn outcome_against(&self, opponents: &[TeamId]) -> Outcome {
        let (of_matches, others): (Vec<_>, Vec<_>) =
            self.points_awarded.iter().partition(|it| it.contest.is_of_a_match());
        let is_theirs =
            |awarded: &&PointsAwarded| awarded.against.is_some_and(|team| opponents.contains(&team));
        if !self.is_ruled {
            total(of_matches.into_iter().filter(is_theirs))
        } else if of_matches.iter().all(is_theirs) {
            let won = self.outcome.won - total(others).won;
            Outcome { won, lost: total(of_matches).on_offer() - won, ..Outcome::default() }
        } else {
            Outcome::default()
        }
    }

    /// Returns the points for each of the side's rounds, which must already be judged against this opponent.
    pub(super) fn match_points_awarded(&self, rules: &Rules, against: Option<TeamId>) -> Vec<PointsAwarded> {
        let mut points_awarded = Vec::new();
        for round in self.rounds() {
            let (for_team, for_bowler) = match round.span {
                Span::Game(_) => (rules.points.game, rules.points.bowler_game),
                Span::Series => (rules.points.series, rules.points.bowler_series),
            };
            let mut add = |contest, stake, judgment| {
                points_awarded.push(PointsAwarded { span: round.span, contest, against, stake, judgment })
            };
            add(Contest::Team, for_team, round.judgment);
            if for_bowler == Points::ZERO {
                continue;
            }
            if round.slots.is_empty() {
                add(Contest::NoLineup, for_bowler * rules.team_size, round.judgment);
            }
            for (index, slot) in round.slots.iter().enumerate() {
                let line = (slot.present || slot.judgment.reason == Reason::Totals).then_some(slot.line);
                add(Contest::Position { slot: index, line }, for_bowler, slot.judgment);
            }
        }
        points_awarded
    }

    /// Adds up `points_awarded` into the outcome. A ruling replaces the points of the team's matches, and
    /// leaves its other points as they are.
    pub(super) fn add_up(&mut self, ruling: Option<Points>) {
        self.outcome = total(&self.points_awarded);
        if self.points_awarded.is_empty() {
            return;
        }
        let Some(ruled) = ruling else { return };
        let (of_matches, others): (Vec<_>, Vec<_>) =
            self.points_awarded.iter().partition(|it| it.contest.is_of_a_match());
        let on_offer = total(of_matches).on_offer();
        let won = ruled.min(on_offer);
        self.outcome = total(others);
        self.outcome += Outcome { won, lost: on_offer - won, ..Outcome::default() };
        self.is_ruled = true;
    }
}

pub fn total<'s>(points_awarded: impl IntoIterator<Item = &'s PointsAwarded>) -> Outcome {
    let mut sum = Outcome::default();
    points_awarded.into_iter().for_each(|awarded| sum += awarded.outcome());
    sum
}
