//! History, notices and undo, where every ball is an entry, and where there are many seasons.

use std::{cell::Cell, path::PathBuf, thread, time::Duration};

use fastrand::Rng;

use crate::{
    database::{Database, Engine, LEAGUE},
    measure::{medians, output, row, row_at_most, target, time, time_and_memory},
    season::{self, TEAM_SIZE, TEAMS, WEEKS},
    server::Server,
};

const RUNS: usize = 21;
const FEW_WEEKS: usize = 3;
const MANY_SEASONS: usize = 30;

/// A season that was scored ball by ball, and its first weeks, for any engine to restore.
pub struct Exports {
    /// Each with its last week, in which the last team has yet to bowl.
    files: [(PathBuf, usize); 2],
    _folder: Database,
}

impl Exports {
    pub fn made() -> Self {
        let database = Database::empty(&Engine::Sqlite);
        database.add_season(LEAGUE, 1, 0);
        let server = Server::of(&database);
        let bowl = |week: usize, teams: std::ops::Range<usize>| {
            let night = |team: usize| {
                let (scorer, mut random) =
                    (server.administrator(), Rng::with_seed((week * TEAMS + team) as u64));
                season::night(&mut random, team, week).iter().for_each(|ball| _ = scorer.roll(LEAGUE, ball));
            };
            thread::scope(|scope| teams.for_each(|team| _ = scope.spawn(move || night(team))));
        };
        let file = |week: usize| database.path(&format!("{week}.jsonl"));
        for week in 1..=WEEKS {
            if [FEW_WEEKS, WEEKS].contains(&week) {
                bowl(week, 0..TEAMS - 1);
                output(database.pinfall(&["export"]).arg(file(week)));
                bowl(week, TEAMS - 1..TEAMS);
            } else {
                bowl(week, 0..TEAMS);
            }
        }
        Self { files: [WEEKS, FEW_WEEKS].map(|week| (file(week), week)), _folder: database }
    }
}

struct Log {
    database: Database,
    last_week: usize,
}

impl Log {
    fn entries(&self) -> u64 {
        self.database.number("SELECT max(entry) FROM entries")
    }

    /// In the one game that the benchmark bowls.
    fn roll(&self, balls: usize) {
        let (bowler, week) = (season::bowler(TEAMS * TEAM_SIZE - 1), self.last_week.to_string());
        output(
            self.database.pinfall(&["roll", &bowler, "--week", &week, "--game", "1"]).args(vec!["4"; balls]),
        );
    }

    fn undo_a_ball(&self) -> Duration {
        self.roll(1);
        time(&mut self.database.pinfall(&["undo"]))
    }
}

pub fn of_balls(engine: &Engine, exports: &Exports) {
    let logs = exports.files.each_ref().map(|(file, last_week)| {
        let database = Database::empty(engine);
        output(database.pinfall(&["restore"]).arg(file));
        database.settle();
        Log { database, last_week: *last_week }
    });
    let [long, short] = &logs;
    let (entries, few) = (long.entries(), short.entries());
    let compare = |work: &str, times| {
        row_at_most(&format!("{work}, {entries} entries against {few}"), times, Some(2.0))
    };

    let servers = logs.each_ref().map(|log| Server::of(&log.database));
    let [in_long, in_short] = servers.each_ref().map(Server::administrator);
    let bowler = format!("?bowler={}", season::bowler(7));
    let day = format!("?date={}", chrono::Local::now().date_naive());
    for (what, filter) in [
        ("", ""),
        (" by bowler", &bowler),
        (" by team", "?team=Team 2"),
        (" of week 1", "?week=1"),
        (" by date", &day),
    ] {
        let page = format!("/leagues/{LEAGUE}/history{filter}");
        compare(
            &format!("A page of History{what}"),
            medians(RUNS, || in_long.get(&page), || in_short.get(&page)),
        );
    }

    // First with ten balls in the game, and then with all but its last.
    for (balls, which) in [(10, "a ball"), (9, "a game's last ball")] {
        logs.iter().for_each(|log| log.roll(balls));
        compare(&format!("`undo` of {which}"), medians(RUNS, || long.undo_a_ball(), || short.undo_a_ball()));
        let [of_long, of_short] = logs.each_ref().map(|log| log.entries().to_string());
        let notice = |log: &Log, entry: &str| time(&mut log.database.pinfall(&["notice", entry]));
        compare("`notice` of that", medians(RUNS, || notice(long, &of_long), || notice(short, &of_short)));
    }

    let whole_log = |format| time_and_memory(&long.database.pinfall(&["log", "--format", format])).1;
    let peak = ["table", "csv", "json"].map(whole_log).into_iter().max().unwrap();
    let work = format!("`log`, all {entries} entries, at most of text, CSV and JSON");
    row(&work, &format!("{peak} MB"), "", "", &target("under 100 MB", peak < 100));
}

pub fn of_seasons(engine: &Engine) {
    let databases = [MANY_SEASONS, 1].map(|seasons| Database::with_seasons(engine, seasons));
    let servers = databases.each_ref().map(Server::of);
    let ([many, one], turn) = (servers.each_ref().map(Server::administrator), Cell::new(0));
    let another_bowler = || season::bowler(turn.replace(turn.get() + 1));
    let page = || format!("/leagues/{LEAGUE}/history?bowler={}", another_bowler());
    let work = format!("A page of History by bowler, {MANY_SEASONS} seasons against one");
    row_at_most(&work, medians(RUNS, || many.get(&page()), || one.get(&page())), None);
    let log = |database: &Database| {
        time(&mut database.pinfall(&["log", "--last", "50", "--bowler", &another_bowler()]))
    };
    row_at_most("The same by `log`", medians(RUNS, || log(&databases[0]), || log(&databases[1])), None);
}
