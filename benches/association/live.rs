//! A busy evening: scorers sending balls over HTTP as fast as they are answered, with viewers watching.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use serde_json::json;
use sqlx::{
    Connection, PgConnection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

use crate::{
    database::{Database, Engine},
    measure::{milliseconds, output, percentile, row, target},
    season::{self, TEAM_SIZE},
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

/// The team's whole night, a ball at a time.
fn night(scorer: usize) -> Vec<serde_json::Value> {
    let (mut random, team) = (Rng::with_seed(scorer as u64), place(scorer).1);
    let games = (1..=3).flat_map(|game| {
        (0..TEAM_SIZE).map(move |position| (game, season::bowler(team * TEAM_SIZE + position)))
    });
    let balls = |(game, bowler): (u8, String)| {
        let ball = |pins: u8| json!({"bowler": bowler, "balls": [pins.to_string()], "week": 1, "game": game});
        season::game(&mut random).balls().iter().map(|rolled| ball(rolled.pins())).collect::<Vec<_>>()
    };
    games.flat_map(balls).collect()
}

pub fn scoring(engine: &Engine) {
    let mut runs: Vec<_> = (0..RUNS).map(|_| run(engine)).collect();
    runs.sort_by(|a, b| (a.rate / a.bare).total_cmp(&(b.rate / b.bare)));
    let Run { balls, rate, bare, .. } = runs[RUNS / 2];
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
    output(&mut database.pinfall(&["account", "add", "bench", "--administrator"]));
    let bearer = format!(
        "Bearer {}",
        output(&mut database.pinfall(&["account", "token", "create", "bench", "lanes"]))
    );
    let bare_before = bare_inserts_per_second(&database);

    let mut serve = database.pinfall(&["serve", "--listen", "127.0.0.1:0", "--no-backups"]);
    let mut server = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = printed.find_map(|line| line.strip_prefix("Listening on ").map(str::to_owned)).unwrap();
    let evening = thread::spawn(move || evening(&format!("{url}/api/v1/leagues"), &bearer)).join();
    server.kill().and_then(|()| server.wait()).unwrap();

    let (elapsed, waits) = evening.unwrap();
    let rate = waits.len() as f64 / elapsed.as_secs_f64();
    let bare = f64::midpoint(bare_before, bare_inserts_per_second(&database));
    Run { balls: waits.len(), rate, bare, p99: percentile(waits, 99) }
}

/// How long the scorers took, and each ball's wait. Every viewer must get every ball of their match.
fn evening(leagues: &str, bearer: &str) -> (Duration, Vec<Duration>) {
    let agent = || -> ureq::Agent {
        ureq::Agent::config_builder()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(300)))
            .build()
            .into()
    };
    let nights: Vec<_> = (0..SCORERS).map(night).collect();
    thread::scope(|scope| {
        for viewer in 0..VIEWERS {
            let ((league, team), balls) = (place(viewer), nights[viewer % SCORERS].len());
            let request = agent().get(format!("{leagues}/{league}/live/match?week=1&team={}", team + 1));
            let stream = BufReader::new(
                request.header("authorization", bearer).call().unwrap().into_body().into_reader(),
            );
            let seen = stream.lines().map(Result::unwrap).filter(|line| line.contains("\"cards\""));
            scope.spawn(move || assert_eq!(seen.take(balls).count(), balls));
        }
        let start = Instant::now();
        let score = |(scorer, night): (usize, &Vec<_>)| {
            let (agent, url, night) = (agent(), format!("{leagues}/{}/roll", place(scorer).0), night.clone());
            let send = move |ball: serde_json::Value| {
                let sent = Instant::now();
                let request = agent
                    .post(&url)
                    .header("authorization", bearer)
                    .header("idempotency-key", uuid::Uuid::now_v7().to_string());
                request.send_json(ball).unwrap().body_mut().read_to_vec().unwrap();
                sent.elapsed()
            };
            scope.spawn(move || night.into_iter().map(send).collect::<Vec<_>>())
        };
        let scorers: Vec<_> = nights.iter().enumerate().map(score).collect();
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
