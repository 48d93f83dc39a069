//! Two leagues from a seed, kept as plain lists beside the database.

use fastrand::Rng;

use crate::support::Db;

pub const NAMES: [&str; 12] = [
    "Ann Adler",
    "Bo Brandt",
    "Cy Castro",
    "Di Dunne",
    "Ed Eklund",
    "Flo Farah",
    "Gus Gray",
    "Hal Hsu",
    "Ida Iyer",
    "Jo Jansen",
    "Kit Kovac",
    "Lu Lopez",
];
pub const TEAMS: [&str; 4] = ["Owls", "Larks", "Hawks", "Wrens"];
pub const WEEKS: usize = 9;
pub const BLIND: i32 = 120;
const ROUNDS: [[(usize, usize); 2]; 3] = [[(0, 1), (2, 3)], [(2, 0), (1, 3)], [(1, 2), (3, 0)]];

/// A scratch doubles season, with a point for each of three games and one for the series.
pub struct Season {
    pub league: &'static str,
    pub name: String,
    year: i32,
    /// By index in [`NAMES`], two to a team.
    bowlers: Vec<usize>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub league: &'static str,
    pub season: String,
    pub week: usize,
    pub date: String,
    pub bowler: &'static str,
    pub team: &'static str,
    pub opponent: &'static str,
    pub lanes: &'static str,
    /// `None` for an absentee.
    pub games: Option<[i32; 3]>,
}

/// Monday's finished season, its current one with two weeks to go, and Friday's.
pub fn association(db: &Db, seed: u64) -> [Season; 3] {
    let mut random = Rng::with_seed(seed);
    let seasons = [("Monday", 2023, WEEKS), ("Monday", 2024, WEEKS - 2), ("Friday", 2024, WEEKS)];
    seasons.map(|(league, year, weeks)| {
        let mut bowlers = Vec::from_iter(0..NAMES.len());
        random.shuffle(&mut bowlers);
        bowlers.truncate(2 * TEAMS.len());
        let name = format!("{year}-{}", (year + 1) % 100);
        let mut season = Season { league, name, year, bowlers, lines: Vec::new() };
        (1..=weeks).for_each(|week| season.bowl(week, &mut random));
        season.enter(db);
        season
    })
}

pub fn member_number(name: &str) -> String {
    format!("007-{}", NAMES.iter().position(|it| *it == name).unwrap())
}

pub fn matches(week: usize) -> impl Iterator<Item = (usize, usize, &'static str)> {
    ROUNDS[week % 3].into_iter().zip(["1-2", "3-4"]).map(|((a, b), lanes)| (a, b, lanes))
}

impl Season {
    fn date(&self, week: usize) -> String {
        format!("{}-{}-{:02}", self.year, 10 + (week - 1) / 4, 1 + 7 * ((week - 1) % 4))
    }

    /// Scores are in tens, so that there are ties and triplicates. A team's first bowler is never absent.
    fn bowl(&mut self, week: usize, random: &mut Rng) {
        for (team, opponent, lanes) in matches(week).flat_map(|(a, b, lanes)| [(a, b, lanes), (b, a, lanes)])
        {
            for (place, &bowler) in self.bowlers[2 * team..][..2].iter().enumerate() {
                let is_there = place == 0 || week == 1 || random.u8(..8) > 0;
                let mut game =
                    || 10 * (random.i32(14..19) + bowler as i32 / 3) + random.choice([0, 0, 0, 33]).unwrap();
                self.lines.push(Line {
                    league: self.league,
                    season: self.name.clone(),
                    week,
                    date: self.date(week),
                    bowler: NAMES[bowler],
                    team: TEAMS[team],
                    opponent: TEAMS[opponent],
                    lanes,
                    games: is_there.then(|| [game(), game(), game()]),
                });
            }
        }
    }

    fn enter(&self, db: &Db) {
        let rules = format!(
            "league = '{}'\nseason = '{}'\nteam_size = 2\ngames = 3\nabsent.score = {BLIND}\n\
             average.established_after = 3\nforfeit.legal_lineup = 1\n\
             achievements.own = ['triplicate', 'game of 40 over average', 'Big: series of 560, average up to 185, once a season']",
            self.league, self.name
        );
        db.run(&format!("league create {}", db.file("rules.toml", rules)));
        let mut roster = "team,bowler,member_id\n".to_owned();
        for (place, &bowler) in self.bowlers.iter().enumerate() {
            roster += &format!("{},{},{}\n", TEAMS[place / 2], NAMES[bowler], member_number(NAMES[bowler]));
        }
        let mut schedule = "week,date,team_a,team_b,lanes\n".to_owned();
        for (week, (a, b, lanes)) in (1..=WEEKS).flat_map(|week| matches(week).map(move |it| (week, it))) {
            schedule += &format!("{week},{},{},{},{lanes}\n", self.date(week), TEAMS[a], TEAMS[b]);
        }
        let mut scores = "week,team,bowler,game1,game2,game3\n".to_owned();
        for line in &self.lines {
            let games = line.games.map_or("a,a,a".into(), |[a, b, c]| format!("{a},{b},{c}"));
            scores += &format!("{},{},{},{games}\n", line.week, line.team, line.bowler);
        }
        for (sheet, text) in [("roster", roster), ("schedule", schedule), ("scores", scores)] {
            db.run(&format!("import {sheet} {} --league {}", db.file("sheet.csv", text), self.league));
        }
    }

    pub fn bowlers(&self) -> impl Iterator<Item = &'static str> {
        self.bowlers.iter().map(|&bowler| NAMES[bowler])
    }

    /// Those before a week.
    pub fn scores(&self, bowler: &str, before: usize) -> Vec<i32> {
        let lines = self.lines.iter().filter(|line| line.bowler == bowler && line.week < before);
        lines.filter_map(|line| line.games).flatten().collect()
    }

    /// Each game's, and then the series.
    pub fn totals(&self, team: &str, week: usize) -> [i32; 4] {
        let lines = || self.lines.iter().filter(|line| (line.team, line.week) == (team, week));
        let [a, b, c] = [0, 1, 2].map(|game| lines().map(|it| it.games.map_or(BLIND, |it| it[game])).sum());
        [a, b, c, a + b + c]
    }

    /// Each of the team's nights, by its first bowler's line, with the points that it won.
    pub fn nights(&self, team: &str) -> Vec<(&Line, f64)> {
        let won = |line: &Line| {
            let rounds = self.totals(team, line.week).into_iter().zip(self.totals(line.opponent, line.week));
            rounds.map(|(own, other)| f64::from((own - other).signum() + 1) / 2.0).sum()
        };
        self.lines.iter().step_by(2).filter(|line| line.team == team).map(|line| (line, won(line))).collect()
    }
}
