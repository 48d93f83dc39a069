//! Generates a round robin: which teams meet, and on which pair of lanes.

/// The team on the left lane and its opponent, or a team with a bye.
pub type Pairing<T> = (T, Option<T>);

/// The indexes of the teams on the left and right lanes. With an odd number of teams, the index after the last
/// team is the bye.
pub(super) type RoundPairing = [usize; 2];

/// Returns each week's matches, in lane order. Every team meets every other, and has its bye, before any
/// pairing repeats. Lane pairs are shared as evenly as swapping them can achieve.
pub fn round_robin<T: Copy>(teams: &[T], weeks: usize) -> Vec<Vec<Pairing<T>>> {
    let places = teams.len().next_multiple_of(2);
    on_even_lanes(teams, (0..weeks).map(|week| circle(places, week)).collect())
}

/// Puts each week's meetings in order of their lanes, so that every team gets its share of each pair.
pub(super) fn on_even_lanes<T: Copy>(teams: &[T], meetings: Vec<Vec<RoundPairing>>) -> Vec<Vec<Pairing<T>>> {
    let places = teams.len().next_multiple_of(2);
    let weeks = meetings.len();
    let mut lanes = Lanes { weeks: Vec::new(), visits: vec![vec![0; places / 2]; places] };
    meetings.into_iter().for_each(|week| lanes.add_week(week));
    while (0..weeks).filter(|&week| lanes.improve(week)).count() > 0 {}

    let pairing = |[left, right]: RoundPairing| match teams.get(left) {
        Some(&team) => (team, teams.get(right).copied()),
        None => (teams[right], None),
    };
    lanes.weeks.into_iter().map(|week| week.into_iter().map(pairing).collect()).collect()
}

/// Returns one week's meetings by the circle method: the last place stays fixed, and the others rotate around
/// it. A team's distance from that place changes by one each week, so the team changes sides. Each full cycle
/// reverses the sides of the one before.
pub(super) fn circle(places: usize, week: usize) -> Vec<RoundPairing> {
    let turning = places.saturating_sub(1);
    let meeting = |step| {
        let round = week % turning;
        let time_round = week / turning;
        let (a, b, side) = match step {
            0 => (round, turning, round),
            _ => ((round + step) % turning, (round + turning - step) % turning, step),
        };
        if (side + time_round).is_multiple_of(2) { [a, b] } else { [b, a] }
    };
    (0..places / 2).map(meeting).collect()
}

struct Lanes {
    /// The meetings, indexed by week and then by lane pair.
    weeks: Vec<Vec<RoundPairing>>,
    /// How often each team is on each lane pair, indexed by team and then by pair.
    visits: Vec<Vec<i32>>,
}

impl Lanes {
    /// How much more an even share of the lane pairs matters than a change of pair from one week to the next.
    const EVENNESS: i32 = 4;

    fn add_week(&mut self, meetings: Vec<RoundPairing>) {
        self.weeks.push(meetings);
        self.count(self.weeks.len() - 1, 1);
        self.improve(self.weeks.len() - 1);
    }

    fn count(&mut self, week: usize, change: i32) {
        for (pair, meeting) in self.weeks[week].iter().enumerate() {
            meeting.iter().for_each(|&team| self.visits[team][pair] += change);
        }
    }

    /// Swaps lanes among two or three of the week's matches wherever that is fairer, and returns whether it
    /// swapped any. Each swap lowers one total cost for the whole season, so repeated calls must come to an
    /// end.
    fn improve(&mut self, week: usize) -> bool {
        self.count(week, -1);
        let pairs = self.weeks[week].len();
        let costs = |&meeting| (0..pairs).map(|pair| self.cost(week, meeting, pair)).collect();
        let mut in_lineup: Vec<(RoundPairing, Vec<i32>)> =
            self.weeks[week].iter().map(|it| (*it, costs(it))).collect();
        let mut traded = false;
        for (a, b) in (0..pairs).flat_map(|a| (a + 1..pairs).map(move |b| (a, b))) {
            let gain = |from: usize, to: usize| in_lineup[from].1[from] - in_lineup[from].1[to];
            if gain(a, b) <= 0 && gain(b, a) <= 0 {
                continue;
            }
            // When the third match `c` is `b` itself, the rotation is a plain swap of two.
            if let Some(c) = (a + 1..pairs).find(|&c| gain(a, b) + gain(b, c) + gain(c, a) > 0) {
                in_lineup.swap(b, c);
                in_lineup.swap(a, b);
                traded = true;
            }
        }
        self.weeks[week] = in_lineup.into_iter().map(|(meeting, _)| meeting).collect();
        self.count(week, 1);
        traded
    }

    fn cost(&self, week: usize, meeting: RoundPairing, pair: usize) -> i32 {
        let neighbors = [week.wrapping_sub(1), week + 1].map(|other| self.weeks.get(other));
        let of_team = |team: usize| {
            let repeats = neighbors.iter().flatten().filter(|other| other[pair].contains(&team)).count();
            Self::EVENNESS * self.visits[team][pair].pow(2) + repeats as i32
        };
        of_team(meeting[0]) + of_team(meeting[1])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn spread(counts: impl IntoIterator<Item = i32> + Clone) -> i32 {
        counts.clone().into_iter().max().unwrap() - counts.into_iter().min().unwrap()
    }

    fn check(size: usize, weeks: usize) {
        let teams = Vec::from_iter(0..size);
        let pairs = size.div_ceil(2);
        let case = format!("{size} teams, {weeks} weeks");
        let mut met = HashMap::new();
        let mut byes = vec![0; size];
        let mut left = vec![0_i32; size];
        let mut visits = vec![vec![0; pairs]; size];
        let mut last_pair = vec![None; size];
        let mut stays = 0;
        let schedule = round_robin(&teams, weeks);
        assert_eq!(schedule.len(), weeks, "{case}");
        for week in schedule {
            let mut playing = Vec::new();
            for (pair, (team, opponent)) in week.into_iter().enumerate() {
                match opponent {
                    None => byes[team] += 1,
                    Some(other) => {
                        *met.entry((team.min(other), team.max(other))).or_insert(0) += 1;
                        (left[team], left[other]) = (left[team] + 1, left[other] - 1);
                    }
                }
                for team in [team].into_iter().chain(opponent) {
                    playing.push(team);
                    visits[team][pair] += 1;
                    stays += usize::from(last_pair[team].replace(pair) == Some(pair));
                }
            }
            playing.sort_unstable();
            assert_eq!(playing, teams, "{case}: each team bowls once a week");
        }
        let meetings = (0..size).flat_map(|a| (a + 1..size).map(move |b| (a, b)));
        assert!(spread(meetings.map(|teams| met.get(&teams).copied().unwrap_or(0))) <= 1, "{case}: meetings");
        assert_eq!(byes.iter().sum::<i32>() as usize, size % 2 * weeks, "{case}: byes");
        assert!(spread(byes) <= 1, "{case}: byes");
        assert!(left.iter().all(|lead| lead.abs() <= 2), "{case}: left lane {left:?}");
        assert!(visits.iter().all(|own| spread(own.clone()) <= 3), "{case}: lane pairs {visits:?}");
        assert!(size < 9 || stays * 10 <= size * weeks, "{case}: {stays} stays on one pair");
    }

    #[test]
    fn every_size_shares_out_opponents_byes_sides_and_lanes() {
        for size in 2..=48_usize {
            let once_round = size.next_multiple_of(2) - 1;
            [1, once_round, 36].into_iter().for_each(|weeks| check(size, weeks));
        }
    }

    #[test]
    fn every_length_of_season_is_as_fair() {
        for size in [3, 6, 11] {
            (1..=52).for_each(|weeks| check(size, weeks));
        }
    }
}
