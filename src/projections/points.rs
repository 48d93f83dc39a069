//! The points that a contest is worth, and their sums. Reports and pages only show these.

use std::ops::AddAssign;

use super::{Judgment, Span, Verdict};
use crate::league::{Points, TeamId};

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

pub fn total<'s>(points_awarded: impl IntoIterator<Item = &'s PointsAwarded>) -> Outcome {
    let mut sum = Outcome::default();
    points_awarded.into_iter().for_each(|awarded| sum += awarded.outcome());
    sum
}
