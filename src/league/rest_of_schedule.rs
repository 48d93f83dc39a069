//! Generates the rest of a schedule in mid-season. It takes account of the meetings so far, so that teams that
//! have not met are paired first.

use super::round_robin::{Pairing, RoundPairing, circle, on_even_lanes, round_robin};

/// The existing schedule that a new one must continue. A round is one set of matches that are bowled at the
/// same time.
pub struct ScheduleSoFar<T> {
    /// The rounds before the first new one, in order.
    pub earlier: Vec<Vec<Pairing<T>>>,
    /// The rounds that are being replaced, in order.
    pub replaced: Vec<Vec<Pairing<T>>>,
    /// For each new round, the matches that it has to keep.
    pub kept: Vec<Vec<Pairing<T>>>,
}

impl<T: Copy + PartialEq> ScheduleSoFar<T> {
    /// Returns one new round for each element of `kept`, with its matches in lane order.
    pub fn rest(&self, teams: &[T]) -> Vec<Vec<Pairing<T>>> {
        if self.earlier.is_empty() && self.kept.iter().all(Vec::is_empty) {
            return round_robin(teams, self.kept.len());
        }
        let places = teams.len().next_multiple_of(2);
        let mut history = MeetingsSoFar::new(places);
        for round in &self.earlier {
            history.add(&meetings(teams, round));
        }
        // The league's own rounds are tried first, because the rest of its original schedule fits the rounds
        // that were bowled.
        let own_rounds = self.replaced.iter().chain(&self.earlier).map(|round| meetings(teams, round));
        let mut candidates: Vec<_> = own_rounds.filter(|round| round.len() == places / 2).collect();
        candidates.extend((0..places - 1).map(|week| circle(places, week)));

        let mut rounds = Vec::new();
        for kept in &self.kept {
            let kept = meetings(teams, kept);
            let fitted = candidates.iter().map(|candidate| with_meetings(candidate.clone(), &kept));
            let mut round = fitted.min_by_key(|round| history.cost_of(round)).unwrap_or_default();
            history.trade_opponents(&mut round, &kept);
            history.even_out_sides(&mut round, &kept);
            history.add(&round);
            rounds.push(round);
        }
        on_even_lanes(teams, rounds)
    }
}

/// Returns the round's matches among these teams, by index. With an odd number of teams, one of them may have
/// the bye.
fn meetings<T: PartialEq>(teams: &[T], round: &[Pairing<T>]) -> Vec<RoundPairing> {
    let index_of = |team: &T| teams.iter().position(|other| other == team);
    let mut bye = (teams.len() % 2 == 1).then_some(teams.len());
    let mut meetings = Vec::new();
    for (team, opponent) in round {
        let meeting = match (index_of(team), opponent.as_ref().and_then(index_of)) {
            (Some(left), Some(right)) => Some([left, right]),
            (Some(alone), None) | (None, Some(alone)) => bye.take().map(|bye| [alone, bye]),
            (None, None) => None,
        };
        meetings.extend(meeting);
    }
    meetings
}

/// Inserts the `wanted` meetings into a complete round. The opponents that each one displaces are paired with
/// each other.
fn with_meetings(mut round: Vec<RoundPairing>, wanted: &[RoundPairing]) -> Vec<RoundPairing> {
    for meeting in wanted {
        let in_the_way = round.extract_if(.., |other| other.iter().any(|team| meeting.contains(team)));
        let displaced: Vec<_> = in_the_way.flatten().filter(|team| !meeting.contains(team)).collect();
        round.push(*meeting);
        round.extend(RoundPairing::try_from(displaced));
    }
    round
}

/// Who has met whom so far, by each team's index.
struct MeetingsSoFar {
    /// For each pair of teams, how often they met and the number of the last round in which they did.
    met: Vec<Vec<(usize, usize)>>,
    /// For each team, how many more times it started on the left lane than on the right.
    left_lead: Vec<i32>,
    rounds: usize,
}

impl MeetingsSoFar {
    fn new(places: usize) -> Self {
        Self { met: vec![vec![(0, 0); places]; places], left_lead: vec![0; places], rounds: 0 }
    }

    fn add(&mut self, round: &[RoundPairing]) {
        self.rounds += 1;
        for &[left, right] in round {
            let (times, _) = self.met[left][right];
            self.met[left][right] = (times + 1, self.rounds);
            self.met[right][left] = (times + 1, self.rounds);
            self.left_lead[left] += 1;
            self.left_lead[right] -= 1;
        }
    }

    /// Returns a round's cost, where lower is better. It favors teams that have met less often, and then teams
    /// that met longer ago.
    fn cost_of(&self, round: &[RoundPairing]) -> (usize, usize) {
        let met = round.iter().map(|&[left, right]| self.met[left][right]);
        (met.clone().map(|(times, _)| times * times).sum(), met.map(|(_, last)| last).sum())
    }

    /// Lets two matches trade opponents for as long as that means fewer repeated meetings.
    fn trade_opponents(&self, round: &mut [RoundPairing], kept: &[RoundPairing]) {
        let repeats = |matches: [RoundPairing; 2]| self.cost_of(&matches).0;
        let mut has_traded = true;
        while has_traded {
            has_traded = false;
            for first in 0..round.len() {
                for second in first + 1..round.len() {
                    if kept.contains(&round[first]) || kept.contains(&round[second]) {
                        continue;
                    }
                    let ([a, b], [c, d]) = (round[first], round[second]);
                    for traded in [[[a, c], [b, d]], [[a, d], [c, b]]] {
                        if repeats(traded) < repeats([round[first], round[second]]) {
                            round[first] = traded[0];
                            round[second] = traded[1];
                            has_traded = true;
                        }
                    }
                }
            }
        }
    }

    fn even_out_sides(&self, round: &mut [RoundPairing], kept: &[RoundPairing]) {
        for meeting in round.iter_mut().filter(|meeting| !kept.contains(meeting)) {
            if self.left_lead[meeting[0]] > self.left_lead[meeting[1]] {
                meeting.reverse();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    type Rounds = Vec<Vec<Pairing<usize>>>;

    /// How many more times the teams that meet most often do so than those that meet least.
    fn unevenness(teams: &[usize], rounds: &Rounds) -> usize {
        let mut met = BTreeMap::new();
        for round in rounds {
            let mut playing: Vec<_> =
                round.iter().flat_map(|&(team, other)| [Some(team), other]).flatten().collect();
            playing.sort_unstable();
            assert_eq!(playing, teams, "each team bowls once in a round");
            for &(team, opponent) in round {
                let other = opponent.unwrap_or(usize::MAX);
                *met.entry((team.min(other), team.max(other))).or_insert(0) += 1;
            }
        }
        let places = teams.len().next_multiple_of(2);
        let least = if met.len() < places * (places - 1) / 2 { 0 } else { *met.values().min().unwrap() };
        met.values().max().unwrap() - least
    }

    #[test]
    fn a_schedule_goes_on_evenly_from_any_week_of_any_table() {
        let mut random = fastrand::Rng::with_seed(7);
        for size in 2..=14 {
            let teams: Vec<_> = (0..size).collect();
            let mut shuffled = teams.clone();
            random.shuffle(&mut shuffled);
            // A table that was imported pairs the teams in another order than the generator does.
            for (table, is_imported) in [(round_robin(&teams, 20), false), (round_robin(&shuffled, 20), true)]
            {
                for bowled in [1, 2, 5, 13] {
                    let (earlier, later) = table.split_at(bowled);
                    let replaced = if is_imported { later.to_vec() } else { Vec::new() };
                    let so_far =
                        ScheduleSoFar { earlier: earlier.to_vec(), replaced, kept: vec![Vec::new(); 17] };
                    let whole = [earlier.to_vec(), so_far.rest(&teams)].concat();
                    for weeks in bowled..=whole.len() {
                        let uneven = unevenness(&teams, &whole[..weeks].to_vec());
                        assert!(uneven <= 1, "{size} teams, from week {bowled}, through week {weeks}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_match_that_is_kept_stays_in_its_round() {
        let teams: Vec<_> = (0..7).collect();
        let kept = vec![Vec::new(), vec![(5, Some(2)), (0, None)], Vec::new()];
        let rest = ScheduleSoFar { earlier: round_robin(&teams, 2), replaced: Vec::new(), kept }.rest(&teams);
        assert!(rest[1].contains(&(5, Some(2))) && rest[1].contains(&(0, None)), "{rest:?}");
        assert!(unevenness(&teams, &rest) <= 2);
    }
}
