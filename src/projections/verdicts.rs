//! Who gets each point. A game and the series are judged alike.

use std::{cmp::Ordering, ops::AddAssign};

use super::{Lineup, Round, Slot};
use crate::league::{
    Points,
    rules::{AgainstAbsent, Unopposed},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Tied,
    Lost,
    Forfeited,
    /// Unopposed, and reached the target.
    Earned,
    /// Unopposed, and missed the target: neither won nor lost.
    Unearned,
    /// Unopposed, in a league that gives those points outright.
    Awarded,
    Pending,
}

/// Always adds up to the points on offer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub pending: Points,
}

impl Verdict {
    pub fn takes_points(self) -> bool {
        matches!(self, Self::Won | Self::Tied | Self::Earned | Self::Awarded)
    }

    pub fn share(self, stake: Points) -> Outcome {
        let none = Outcome::default();
        match self {
            Self::Won | Self::Earned | Self::Awarded => Outcome { won: stake, ..none },
            Self::Tied => Outcome { won: stake.half(), lost: stake - stake.half(), ..none },
            Self::Lost | Self::Forfeited => Outcome { lost: stake, ..none },
            Self::Unearned => Outcome { unearned: stake, ..none },
            Self::Pending => Outcome { pending: stake, ..none },
        }
    }

    fn by_totals(own: i32, other: i32) -> Self {
        match own.cmp(&other) {
            Ordering::Greater => Self::Won,
            Ordering::Equal => Self::Tied,
            Ordering::Less => Self::Lost,
        }
    }

    fn earned_if(reached: bool) -> Self {
        if reached { Self::Earned } else { Self::Unearned }
    }
}

impl Outcome {
    /// What a win percentage is a share of.
    pub fn decided(self) -> Points {
        self.won + self.lost + self.unearned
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

pub(super) fn judge_team(own: &Round, opponent: Option<&Round>, unopposed: Unopposed) -> Verdict {
    let missing = |round: &Round| round.lineup == Lineup::ScoresMissing;
    match opponent.filter(|other| !other.lineup.is_forfeit()) {
        _ if own.lineup.is_forfeit() => Verdict::Forfeited,
        None if unopposed == Unopposed::Wins => Verdict::Awarded,
        other if missing(own) || other.is_some_and(missing) => Verdict::Pending,
        None => Verdict::earned_if(own.target.is_some_and(|target| own.scratch >= target)),
        Some(other) => Verdict::by_totals(own.total(), other.total()),
    }
}

/// Head to head, once the team's own verdict is in.
pub(super) fn judge_slots(
    own: &mut Round,
    opponent: Option<&Round>,
    unopposed: Unopposed,
    absent: AgainstAbsent,
) {
    let team = own.verdict;
    let earns = |slot: &Slot| Verdict::earned_if(slot.present && slot.scratch >= slot.target);
    let opponent = opponent
        .filter(|other| !other.lineup.is_forfeit() && !matches!(team, Verdict::Forfeited | Verdict::Pending));
    let Some(opponent) = opponent else {
        let must_earn = unopposed == Unopposed::Earns && matches!(team, Verdict::Earned | Verdict::Unearned);
        own.slots.iter_mut().for_each(|slot| slot.verdict = if must_earn { earns(slot) } else { team });
        return;
    };

    let present = |round: &Round| round.slots.iter().filter(|slot| slot.present).count();
    let closes_gaps = absent != AgainstAbsent::Scores && present(own) == present(opponent);
    let (mut ours, mut theirs): (Vec<_>, Vec<_>) =
        (own.slots.iter_mut().collect(), opponent.slots.iter().collect());
    if closes_gaps {
        ours.sort_by_key(|slot| !slot.present);
        theirs.sort_by_key(|slot| !slot.present);
    }
    for (slot, other) in ours.into_iter().zip(theirs) {
        slot.against = Some(other.line);
        slot.verdict = match (slot.present, other.present, absent) {
            (true, true, _) | (_, _, AgainstAbsent::Scores) => {
                Verdict::by_totals(slot.total(), other.total())
            }
            (true, false, AgainstAbsent::Earns) => earns(slot),
            (true, false, AgainstAbsent::Wins) => Verdict::Awarded,
            (false, true, _) => Verdict::Lost,
            (false, false, _) => team,
        };
    }
}
