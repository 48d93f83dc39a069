//! A busy evening: scorers sending balls over HTTP as fast as they are answered, with viewers watching.

use std::{
    io::{BufRead, BufReader},
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;

use crate::{
    database::{Database, Engine},
    measure::{milliseconds, percentile, row, target},
    season,
    server::Server,
};

const RUNS: usize = 5;
const LEAGUES: usize = 8;
const SCORERS: usize = 32;
const VIEWERS: usize = 100;
/// This is hundreds of times what a league bowls.
const BALLS_A_SECOND: f64 = 200.0;

/// Scorer or viewer `number` is in this league, with this team. Week 1 pairs none of the first four teams.
fn place(number: usize) -> (String, usize) {
    (format!("League-{}", number % LEAGUES), number / LEAGUES % (SCORERS / LEAGUES))
}

pub fn scoring(engine: &Engine) {
    let mut runs: Vec<_> = (0..RUNS).map(|_| run(engine)).collect();
    runs.sort_by(|a, b| a.rate.total_cmp(&b.rate));
    let Run { balls, rate, .. } = runs[RUNS / 2];
    let goal = target(&format!("at least {BALLS_A_SECOND} a second"), rate >= BALLS_A_SECOND);
    row(&format!("{balls} balls through HTTP"), &format!("{rate:.0} a second"), "", "", &goal);
    let p99 = |percent| percentile(runs.iter().map(|run| run.p99).collect(), percent);
    let waits =
        format!("{} (from {} to {})", milliseconds(p99(50)), milliseconds(p99(0)), milliseconds(p99(99)));
    row("Their 99th percentile wait", &waits, "", "", "");
}

struct Run {
    balls: usize,
    /// Balls a second.
    rate: f64,
    p99: Duration,
}

fn run(engine: &Engine) -> Run {
    let database = Database::empty(engine);
    (0..LEAGUES).for_each(|league| database.add_season(&place(league).0, 1, 0));
    let (elapsed, waits) = evening(&Server::of(&database));
    let rate = waits.len() as f64 / elapsed.as_secs_f64();
    Run { balls: waits.len(), rate, p99: percentile(waits, 99) }
}

/// How long the scorers took, and each ball's wait. Every viewer must get every ball of their match.
fn evening(server: &Server) -> (Duration, Vec<Duration>) {
    let night = |scorer| season::night(&mut Rng::with_seed(scorer as u64), place(scorer).1, 1);
    let nights: Vec<_> = (0..SCORERS).map(night).collect();
    thread::scope(|scope| {
        for viewer in 0..VIEWERS {
            let ((league, team), balls) = (place(viewer), nights[viewer % SCORERS].len());
            let path = format!("/api/v1/leagues/{league}/live/match?week=1&team={}", team + 1);
            let stream = BufReader::new(server.administrator().open(&path).into_body().into_reader());
            let seen = stream.lines().map(Result::unwrap).filter(|line| line.contains("\"cards\""));
            scope.spawn(move || assert_eq!(seen.take(balls).count(), balls));
        }
        let start = Instant::now();
        let scorers = nights.iter().enumerate().map(|(scorer, night)| {
            let (client, league) = (server.administrator(), place(scorer).0);
            scope.spawn(move || night.iter().map(|ball| client.roll(&league, ball)).collect::<Vec<_>>())
        });
        let scorers: Vec<_> = scorers.collect();
        let waits = scorers.into_iter().flat_map(|scorer| scorer.join().unwrap()).collect();
        (start.elapsed(), waits)
    })
}
