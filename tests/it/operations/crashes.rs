//! `kill -9` at seeded moments. PINFALL_TEST_ROUNDS=200 is the long run.

use std::{
    collections::BTreeMap,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use uuid::Uuid;

use super::*;
use crate::support::Cluster;

on_both_engines!(a_killed_command_is_there_once_or_not_at_all);

const PAYERS: [&str; 3] = ["Bo Ito", "Cy Novak", "Di Silva"];
const WEEKS_PER_IMPORT: usize = 8;
/// After this many kills the league starts afresh, so that checking it stays quick.
const KILLS_PER_LEAGUE: usize = 20;

/// The test goes on until this many kills have landed in a write, and fails if that takes too many more rounds.
const KILLS_IN_A_WRITE: usize = 2;
const SPARE_ROUNDS: usize = 100;

/// Returns whether another program has the league's write lock.
fn is_locked(db: &Db) -> bool {
    let (statement, refusal) = if db.is_postgres() {
        ("SELECT league FROM leagues FOR UPDATE NOWAIT", "could not obtain lock")
    } else {
        ("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK", "database is locked")
    };
    match db.sql(statement) {
        Ok(_) => false,
        Err(error) if error.contains(refusal) => true,
        Err(error) => panic!("{error}"),
    }
}

/// What was true of a command when it was killed.
struct Kill {
    had_the_lock: bool,
    is_acknowledged: bool,
}

pub fn rounds(usually: usize) -> usize {
    std::env::var("PINFALL_TEST_ROUNDS").map_or(usually, |rounds| rounds.parse().unwrap())
}

struct Killer {
    random: Rng,
    /// How long each kind of command last took when it was left to finish.
    durations: BTreeMap<&'static str, Duration>,
    outcomes: BTreeMap<(&'static str, &'static str), usize>,
    /// How many commands were killed after they took the write lock and before they committed.
    kills_in_a_write: usize,
}

impl Killer {
    fn finish(&mut self, kind: &'static str, db: &Db, line: &str) {
        let start = Instant::now();
        db.run(line);
        self.durations.insert(kind, start.elapsed());
    }

    fn kill(&mut self, kind: &'static str, db: &Db, line: &str) -> Kill {
        let mut command = db.command(shlex::split(line).unwrap());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The first part of a command's life goes on starting up.
        thread::sleep(self.durations[kind].mul_f64(0.3 + 0.8 * self.random.f64()));
        // A database that is being made has no lock to look at, and looking would make its file.
        let had_the_lock = kind != "first open" && is_locked(db);
        child.kill().unwrap();
        Kill { had_the_lock, is_acknowledged: !child.wait_with_output().unwrap().stdout.is_empty() }
    }

    /// Kills a command that adds this many events, and then sends it again, as its caller would.
    fn interrupt(&mut self, kind: &'static str, db: &Db, line: &str, events: usize) {
        let (entries, before) = (rows_in(db, "entries"), rows_in(db, "events"));
        let line = if events > 0 { format!("{line} --command-id {}", Uuid::now_v7()) } else { line.into() };
        let Kill { had_the_lock, is_acknowledged } = self.kill(kind, db, &line);
        db.run("verify");
        let added = rows_in(db, "events") - before;
        assert!(
            added == events || (added == 0 && !is_acknowledged),
            "`{line}` left {added} of {events} events"
        );
        self.note(kind, is_acknowledged, added > 0);
        if had_the_lock && added < events {
            self.kills_in_a_write += 1;
        }
        if added == 0 {
            self.finish(kind, db, &line)
        } else {
            drop(db.run(&line))
        }
        assert_eq!(
            (rows_in(db, "entries"), rows_in(db, "events")),
            (entries + events.min(1), before + events)
        );
    }

    fn interrupt_first_open(&mut self, db: &Db) {
        let rules = db.file("rules.toml", "league = 'First'\nseason = 'S'\nteam_size = 2\ngames = 3\n");
        let line = format!("league create {rules} --command-id {}", Uuid::now_v7());
        if !self.durations.contains_key("first open") {
            self.finish("first open", &db.another(), &line);
        }
        let is_acknowledged = self.kill("first open", db, &line).is_acknowledged;
        let was_recorded = db.json(&line)["repeated"] == true;
        assert!(was_recorded || !is_acknowledged);
        self.note("first open", is_acknowledged, was_recorded);
        assert_says(&db.run("verify"), "First, up to entry 1 ");
    }

    fn note(&mut self, kind: &'static str, is_acknowledged: bool, is_recorded: bool) {
        let outcome = match (is_acknowledged, is_recorded) {
            (true, _) => "acknowledged",
            (false, true) => "recorded, but not acknowledged",
            (false, false) => "cut short",
        };
        *self.outcomes.entry((kind, outcome)).or_default() += 1;
    }
}

fn a_killed_command_is_there_once_or_not_at_all(mut db: Db) {
    let mut killer = Killer {
        random: Rng::with_seed(9),
        durations: BTreeMap::new(),
        outcomes: BTreeMap::new(),
        kills_in_a_write: 0,
    };
    let import =
        |db: &Db, turn: usize| import_weeks(db, (100..).skip(turn * WEEKS_PER_IMPORT).take(WEEKS_PER_IMPORT));
    let roll = |turn: usize| format!("roll 'Bo Ito' X 7 / --week {} --game 1", turn + 1);
    let payments = |db: &Db, turn: usize| {
        let rows = PAYERS.map(|payer| format!("{payer},10,{}\n", turn + 1)).concat();
        format!("import payments {}", db.file("payments.csv", format!("bowler,amount,week\n{rows}")))
    };
    for round in 0..rounds(10) + SPARE_ROUNDS {
        if round >= rounds(10) && killer.kills_in_a_write >= KILLS_IN_A_WRITE {
            break;
        }
        let turn = round % KILLS_PER_LEAGUE + 1;
        if turn == 1 {
            db = db.another();
            found(&db, "Monday");
            killer.finish("import", &db, &import(&db, 0));
            killer.finish("roll", &db, &roll(0));
            killer.finish("rebuild", &db, "rebuild");
            db.run("rules set money.weekly.prize=10");
            killer.finish("payments", &db, &payments(&db, 0));
        }
        match round % 5 {
            0 => killer.interrupt("import", &db, &import(&db, turn), WEEKS_PER_IMPORT * 8 * BALLS_IN_GAME),
            1 => killer.interrupt("roll", &db, &roll(turn), 3),
            2 => killer.interrupt("rebuild", &db, "rebuild", 0),
            3 => killer.interrupt("payments", &db, &payments(&db, turn), PAYERS.len()),
            _ => killer.interrupt_first_open(&db.another()),
        }
    }
    db.run("verify");
    println!("{} in a write: {:?}", killer.kills_in_a_write, killer.outcomes);
    assert!(killer.kills_in_a_write >= KILLS_IN_A_WRITE, "too few kills landed in a write");
}

#[test]
fn a_postgres_that_crashes_during_scoring_keeps_every_acknowledged_ball() {
    let Some(cluster) = Cluster::start() else { return };
    let db = Db::on(&cluster);
    found(&db, "Monday");
    let roll = |week: usize| db.attempt(&format!("roll 'Bo Ito' X --week {week} --game 1")).status.code();
    assert_eq!(roll(1), Some(0));
    let (acknowledged, failure) = thread::scope(|scope| {
        scope.spawn(|| cluster.crash());
        (2..).map(|week| (week - 1, roll(week))).find(|&(_, code)| code != Some(0)).unwrap()
    });
    assert_eq!(failure, Some(1));
    cluster.restart();
    db.run("verify");
    assert!((acknowledged..=acknowledged + 1).contains(&rows_in(&db, "view_games")));
}
