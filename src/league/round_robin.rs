//! Who meets whom in a round robin, and on which pair of lanes.

/// The team on the left lane and its opponent, or a team with a bye.
pub type Pairing<T> = (T, Option<T>);

/// Two teams, by index. With an odd number of teams, the index past the last is the bye.
type Meeting = [usize; 2];

/// Each week's matches, in order of their lanes. Every team meets every other, and has its bye, before any
/// of that repeats. Lane pairs and the left lane are shared out as evenly as swapping can make them.
pub fn round_robin<T: Copy>(teams: &[T], weeks: usize) -> Vec<Vec<Pairing<T>>> {
    let places = teams.len().next_multiple_of(2);
    let mut lanes = Lanes { weeks: Vec::new(), visits: vec![vec![0; places / 2]; places] };
    (0..weeks).for_each(|week| lanes.add_week(circle(places, week)));
    while (0..weeks).filter(|&week| lanes.improve(week)).count() > 0 {}

    let mut lead_on_the_left = vec![0; teams.len()];
    let mut pairing = |[a, b]: Meeting| {
        if a.max(b) == teams.len() {
            return (teams[a.min(b)], None);
        }
        let (left, right) = if lead_on_the_left[a] <= lead_on_the_left[b] { (a, b) } else { (b, a) };
        lead_on_the_left[left] += 1;
        lead_on_the_left[right] -= 1;
        (teams[left], Some(teams[right]))
    };
    lanes.weeks.into_iter().map(|week| week.into_iter().map(&mut pairing).collect()).collect()
}

/// The circle method: the last place stays put, and the others turn round it.
fn circle(places: usize, week: usize) -> Vec<Meeting> {
    let turning = places.saturating_sub(1);
    let meeting = |step| match step {
        0 => [week % turning, turning],
        _ => [(week + step) % turning, (week + turning - step) % turning],
    };
    (0..places / 2).map(meeting).collect()
}

struct Lanes {
    /// By week, and then by lane pair.
    weeks: Vec<Vec<Meeting>>,
    /// By team, and then by lane pair.
    visits: Vec<Vec<i32>>,
}

impl Lanes {
    /// An even share of the pairs matters this much more than a change of pair from one week to the next.
    const EVENNESS: i32 = 4;

    fn add_week(&mut self, meetings: Vec<Meeting>) {
        self.weeks.push(meetings);
        self.count(self.weeks.len() - 1, 1);
        self.improve(self.weeks.len() - 1);
    }

    fn count(&mut self, week: usize, change: i32) {
        for (pair, meeting) in self.weeks[week].iter().enumerate() {
            meeting.iter().for_each(|&team| self.visits[team][pair] += change);
        }
    }

    /// Trades lanes among two or three of the week's matches wherever that is fairer, and says whether it did.
    /// Each trade lowers one sum over the whole season, so repeating this comes to an end.
    fn improve(&mut self, week: usize) -> bool {
        self.count(week, -1);
        let pairs = self.weeks[week].len();
        let costs = |&meeting| (0..pairs).map(|pair| self.cost(week, meeting, pair)).collect();
        let mut seated: Vec<(Meeting, Vec<i32>)> =
            self.weeks[week].iter().map(|it| (*it, costs(it))).collect();
        let mut traded = false;
        for (a, b) in (0..pairs).flat_map(|a| (a + 1..pairs).map(move |b| (a, b))) {
            let gain = |from: usize, to: usize| seated[from].1[from] - seated[from].1[to];
            // A third match that is `b` itself makes it a plain swap.
            let mut thirds = (a + 1..pairs).filter(|_| gain(a, b) > 0 || gain(b, a) > 0);
            if let Some(c) = thirds.find(|&c| gain(a, b) + gain(b, c) + gain(c, a) > 0) {
                seated.swap(b, c);
                seated.swap(a, b);
                traded = true;
            }
        }
        self.weeks[week] = seated.into_iter().map(|(meeting, _)| meeting).collect();
        self.count(week, 1);
        traded
    }

    fn cost(&self, week: usize, meeting: Meeting, pair: usize) -> i32 {
        let neighbours = [week.wrapping_sub(1), week + 1].map(|other| self.weeks.get(other));
        let of_team = |team: usize| {
            let repeats = neighbours.iter().flatten().filter(|other| other[pair].contains(&team)).count();
            Self::EVENNESS * self.visits[team][pair].pow(2) + repeats as i32
        };
        of_team(meeting[0]) + of_team(meeting[1])
    }
}
