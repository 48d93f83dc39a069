//! A busy evening: scorers sending balls over HTTP as fast as they are answered, with viewers watching.

use std::{
    io::{BufRead, BufReader},
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use sqlx::{
    Connection, PgConnection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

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
const BARE_INSERTS: usize = 4000;

/// Scorer or viewer `number` is in this league, with this team. Week 1 pairs none of the first four teams.
fn place(number: usize) -> (String, usize) {
    (format!("League-{}", number % LEAGUES), number / LEAGUES % (SCORERS / LEAGUES))
}

pub fn scoring(engine: &Engine) {
    let mut runs: Vec<_> = (0..RUNS).map(|_| run(engine)).collect();
    runs.sort_by(|a, b| (a.rate / a.bare).total_cmp(&(b.rate / b.bare)));
    let Run { balls, rate, bare, .. } = runs[RUNS / 2];
    let target =
        |text, is_met| if matches!(engine, Engine::Sqlite) { target(text, is_met) } else { String::new() };
    row(
        &format!("{balls} balls through HTTP, against bare durable inserts by one writer"),
        &format!("{rate:.0} a second"),
        &format!("{bare:.0} a second"),
        &format!("{:.2}×", rate / bare),
        &target("at least 0.25×", rate >= bare / 4.0),
    );
    let p99 = |percent| percentile(runs.iter().map(|run| run.p99).collect(), percent);
    let waits =
        format!("{} (from {} to {})", milliseconds(p99(50)), milliseconds(p99(0)), milliseconds(p99(99)));
    row("Their 99th percentile wait", &waits, "", "", &target("under 50 ms", p99(50).as_millis() < 50));
}

/// The rates are per second.
struct Run {
    balls: usize,
    rate: f64,
    bare: f64,
    p99: Duration,
}

fn run(engine: &Engine) -> Run {
    let database = Database::empty(engine);
    (0..LEAGUES).for_each(|league| database.add_season(&place(league).0, 1, 0));
    let bare_before = bare_inserts_per_second(&database);
    let (elapsed, waits) = evening(&Server::of(&database));
    let rate = waits.len() as f64 / elapsed.as_secs_f64();
    let bare = f64::midpoint(bare_before, bare_inserts_per_second(&database));
    Run { balls: waits.len(), rate, bare, p99: percentile(waits, 99) }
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

fn bare_inserts_per_second(database: &Database) -> f64 {
    macro_rules! insert_through {
        ($connecting:expr) => {{
            let mut connection = $connecting.await.unwrap();
            let create = "CREATE TABLE bare (position BIGINT PRIMARY KEY, data TEXT)";
            sqlx::query(create).execute(&mut connection).await.unwrap();
            let start = Instant::now();
            for position in 0..BARE_INSERTS as i64 {
                let insert =
                    sqlx::query("INSERT INTO bare VALUES ($1, $2)").bind(position).bind(r#"{"pins":7}"#);
                insert.execute(&mut connection).await.unwrap();
            }
            let rate = BARE_INSERTS as f64 / start.elapsed().as_secs_f64();
            sqlx::query("DROP TABLE bare").execute(&mut connection).await.unwrap();
            rate
        }};
    }
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let file = SqliteConnectOptions::new().filename(&database.url).synchronous(SqliteSynchronous::Full);
        match database.engine {
            Engine::Sqlite => insert_through!(SqliteConnection::connect_with(&file)),
            Engine::Postgres(_) => insert_through!(PgConnection::connect(&database.url)),
        }
    })
}
