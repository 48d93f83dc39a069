//! What each contest is worth, and to whom. Reports and pages only show what is allotted here.

use std::ops::AddAssign;

use super::{Judgement, Reason, Side, Span, Verdict};
use crate::league::{Points, Rules, TeamId};

/// Some of a team's points, with what they were for and why they went as they did.
#[derive(Debug, Clone, Copy)]
pub struct PointsAwarded {
    pub span: Span,
    pub contest: Contest,
    /// `None` for a bye, and for points that are not won from anyone.
    pub against: Option<TeamId>,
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
    /// The team's scratch total against its lineup's averages.
    OwnAverage,
    /// Its series among the whole night's. `None` until that is known, and for a team that has none.
    Rank(Option<Rank>),
    /// A point for each so many pins, with those `left_over` from earlier nights.
    Pins {
        left_over: i32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rank {
    pub place: usize,
    /// With itself.
    pub teams_level: usize,
    pub won: Points,
}

impl Contest {
    /// Whether it is part of a match, which a ruling can replace.
    pub fn is_of_a_match(self) -> bool {
        matches!(self, Self::Team | Self::Position { .. } | Self::NoLineup)
    }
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

impl PointsAwarded {
    pub fn outcome(&self) -> Outcome {
        let (none, stake) = (Outcome::default(), self.stake);
        if let Contest::Rank(Some(Rank { won, .. })) = self.contest {
            return Outcome { won, lost: stake - won, ..none };
        }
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
    pub fn allotted(&self, span: Span) -> impl Iterator<Item = &PointsAwarded> {
        self.points_awarded.iter().filter(move |awarded| awarded.span == span)
    }

    /// The team's own points in a round, where they are decided and stand.
    pub fn points_won(&self, span: Span) -> Option<Points> {
        let own = self
            .allotted(span)
            .filter(|it| !matches!(it.contest, Contest::Position { .. } | Contest::NoLineup));
        let decided = own.filter(|it| it.judgement.verdict != Verdict::Pending).map(|it| it.outcome().won);
        decided
            .reduce(|sum, won| sum + won)
            .filter(|_| !self.is_ruled && self.outcome.decided() > Points::ZERO)
    }

    /// Whether this line won anything head to head in a round.
    pub fn credits(&self, line: usize, span: Span) -> bool {
        self.allotted(span).any(|awarded| {
            matches!(awarded.contest, Contest::Position { line: Some(own), .. } if own == line)
                && awarded.judgement.takes_points()
        })
    }

    /// A ruling on a night of several opponents doesn't say whom the points were won from.
    pub fn outcome_against(&self, opponents: &[TeamId]) -> Outcome {
        let (of_matches, others): (Vec<_>, Vec<_>) =
            self.points_awarded.iter().partition(|it| it.contest.is_of_a_match());
        let is_theirs =
            |awarded: &&PointsAwarded| awarded.against.is_some_and(|team| opponents.contains(&team));
        match self.is_ruled {
            false => total(of_matches.into_iter().filter(is_theirs)),
            true if of_matches.iter().all(is_theirs) => {
                let won = self.outcome.won - total(others).won;
                Outcome { won, lost: total(of_matches).on_offer() - won, ..Outcome::default() }
            }
            true => Outcome::default(),
        }
    }

    /// What its rounds are worth, as they are judged against this opponent.
    pub(super) fn match_points_awarded(&self, rules: &Rules, against: Option<TeamId>) -> Vec<PointsAwarded> {
        let mut points_awarded = Vec::new();
        for round in self.rounds() {
            let (for_team, for_bowler) = match round.span {
                Span::Game(_) => (rules.points.game, rules.points.bowler_game),
                Span::Series => (rules.points.series, rules.points.bowler_series),
            };
            let mut add = |contest, stake, judgement| {
                points_awarded.push(PointsAwarded { span: round.span, contest, against, stake, judgement })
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
        points_awarded
    }

    /// Adds up the allotments. A ruling gives the points of its matches, and leaves the others as they are.
    pub(super) fn add_up(&mut self, ruling: Option<Points>) {
        self.outcome = total(&self.points_awarded);
        let Some(ruled) = ruling.filter(|_| !self.points_awarded.is_empty()) else { return };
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
