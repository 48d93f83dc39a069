//! The prize list, applied to the fund that the whole season is expected to bring in.

use std::collections::BTreeSet;

use super::{
    Treasury,
    timing::{has_no_nights_left, settling_payout},
};
use crate::{
    league::{
        Points, Week,
        money::{LedgerAccount, Money, PrizeList, Purpose, Stake, Transfer},
    },
    projections::{Award, awards::awards_on_offer, bowlers::class_of, outlook::outlook},
};

/// What a part of the prize list is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pot {
    Season,
    Segments,
    Divisions,
    Points,
    Award(Award),
    TeamAward(Award),
}

#[derive(Debug, Clone)]
pub struct PrizePool {
    pub pot: Pot,
    /// Each prize from first place down, as the list states it and as an amount of money. The amount for point
    /// money covers all of the points.
    pub stakes: Vec<(Stake, Money)>,
    /// The number of tables, segments or classes in which the pool is paid.
    pub times: usize,
}

#[derive(Debug, Clone)]
pub struct Plan {
    /// The prize fund before any payout. Transfers recorded after the payout are left out, so that they change
    /// no prize that was already paid.
    pub fund: Money,
    /// The total points that are expected to be won by the end of the season.
    pub points: Points,
    pub prize_pools: Vec<PrizePool>,
}

impl PrizePool {
    pub fn total(&self) -> Money {
        self.stakes.iter().map(|&(_, amount)| amount).sum::<Money>() * self.times
    }
}

impl Plan {
    /// Returns the part of the fund that the list doesn't spend, which is negative if the list exceeds the
    /// fund.
    pub fn unspent(&self) -> Money {
        self.fund - self.prize_pools.iter().map(PrizePool::total).sum()
    }
}

impl Treasury<'_> {
    /// Returns whether a payout has fixed the size of the fund that the prizes are shares of.
    pub fn is_paid_out(&self) -> bool {
        settling_payout(self.figures, self.books).is_some()
    }

    pub fn plan(&self) -> Plan {
        self.plan_for(&self.books.prizes)
    }

    pub fn plan_for(&self, list: &PrizeList) -> Plan {
        let prize_fund = LedgerAccount::prize_fund();
        let points = self.points_expected(list);
        let payout = settling_payout(self.figures, self.books);
        let came_after = |it: &Transfer| payout.zip(it.item).is_some_and(|(payout, (item, _))| item > payout);
        let counted = self.transfers.iter().filter(|it| it.purpose != Purpose::Prize && !came_after(it));
        let fund = prize_fund.as_people_count(counted.map(|it| it.adds_to(&prize_fund)).sum());
        let prize_pools = |left: Money| -> Vec<_> {
            let prize_pool = |(pot, stakes): (Pot, &[Stake])| {
                let amount = |&stake: &Stake| match (pot, stake) {
                    (Pot::Points, Stake::Fixed(each)) => (stake, each.share(points.thousandths(), 1000)),
                    _ => (stake, stake.amount(left)),
                };
                PrizePool { pot, stakes: stakes.iter().map(amount).collect(), times: self.times(pot) }
            };
            pots(list).filter(|(_, stakes)| !stakes.is_empty()).map(prize_pool).collect()
        };
        let fixed: Money = prize_pools(Money::ZERO).iter().map(PrizePool::total).sum();
        Plan { fund, points, prize_pools: prize_pools((fund - fixed).or_zero()) }
    }

    /// Proposes a prize list in which the season's places take all that the other prizes leave. Every team gets
    /// a prize, in even steps down to half of first place's. The amounts are whole units, except that first
    /// place takes the remainder. Returns `None` if nothing is left for the places.
    pub fn proposal(&self) -> Option<PrizeList> {
        let mut list = PrizeList { places: Vec::new(), ..self.books.prizes.clone() };
        // A percentage share would shrink once the places take their money, so each share is first fixed at
        // its current amount.
        for PrizePool { pot, stakes, .. } in self.plan().prize_pools {
            let pinned = stakes.iter().map(|&(_, amount)| Stake::Fixed(amount)).collect();
            match pot {
                Pot::Season => {}
                Pot::Segments => list.segment_places = pinned,
                Pot::Divisions => list.division_places = pinned,
                Pot::Award(award) => _ = list.awards.insert(award.name().into(), pinned),
                Pot::TeamAward(award) => _ = list.team_awards.insert(award.name().into(), pinned),
                Pot::Points if matches!(stakes[0].0, Stake::Fixed(_)) => {}
                Pot::Points => {
                    list.per_point =
                        Some(Stake::Fixed(stakes[0].1.share(1000, self.points_expected(&list).thousandths())))
                }
            }
        }
        let left = self.plan_for(&list).unspent();
        if left <= Money::ZERO {
            return None;
        }
        let teams =
            self.figures.season.teams.values().filter(|team| team.plays_in(Week::LAST)).count() as i64;
        let weights: Vec<_> = (0..teams).map(|place| (2 * (teams - 1) - place).max(1)).collect();
        let unit = Money::whole(1).max(list.round_to);
        let mut amounts: Vec<_> =
            weights.iter().map(|&it| left.share(it, weights.iter().sum()).down_to(unit)).collect();
        let over = left - amounts.iter().copied().sum();
        *amounts.first_mut()? += over;
        Some(PrizeList { places: amounts.into_iter().map(Stake::Fixed).collect(), ..list })
    }

    /// Returns the total points that will have been won by the end. Each open point goes to one of two teams,
    /// so half of each team's open points are counted.
    fn points_expected(&self, list: &PrizeList) -> Points {
        let team_outlooks =
            if list.per_point.is_some() { outlook(self.figures, None, None) } else { Vec::new() };
        let has_more = !has_no_nights_left(self.figures, self.books);
        team_outlooks
            .iter()
            .map(|it| match it.to_play {
                Some(to_play) if has_more => it.standing.outcome.won + to_play.half(),
                _ => it.standing.outcome.won,
            })
            .sum()
    }

    fn times(&self, pot: Pot) -> usize {
        let figures = self.figures;
        let season = self.figures.season;
        let is_on_offer = |award| awards_on_offer(figures, Week::LAST).any(|offered| offered == award);
        match pot {
            Pot::Season | Pot::Points => 1,
            Pot::Segments if season.segments().len() == 1 => 0,
            Pot::Segments => season.segments().len() * season.divisions().len().max(1),
            Pot::Divisions => season.divisions().len(),
            Pot::TeamAward(award) => usize::from(is_on_offer(award) && season.latest_rules().team_size > 1),
            Pot::Award(award) if is_on_offer(award) => {
                let rosters =
                    season.teams.keys().flat_map(|&team| season.roster(figures.people(), team, Week::LAST));
                rosters.map(|person| class_of(figures, person.id)).collect::<BTreeSet<_>>().len().max(1)
            }
            Pot::Award(_) => 0,
        }
    }
}

fn pots(list: &PrizeList) -> impl Iterator<Item = (Pot, &[Stake])> {
    let places = [
        (Pot::Season, &list.places),
        (Pot::Segments, &list.segment_places),
        (Pot::Divisions, &list.division_places),
    ];
    let of_teams =
        Award::ALL.into_iter().filter_map(|it| Some((Pot::TeamAward(it), list.team_awards.get(it.name())?)));
    let of_bowlers =
        Award::ALL.into_iter().filter_map(|it| Some((Pot::Award(it), list.awards.get(it.name())?)));
    let lists =
        places.into_iter().chain(of_teams).chain(of_bowlers).map(|(pot, stakes)| (pot, stakes.as_slice()));
    lists.chain([(Pot::Points, list.per_point.as_slice())])
}
