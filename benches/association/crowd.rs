//! A crowd at the public pages, late in a season.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;

use crate::{
    database::{Database, Engine, LEAGUE},
    measure::{medians, milliseconds, output, percentile, row, row_at_most},
    season::{self, WEEKS},
    server::Server,
};

const RUNS: usize = 501;
const VISITORS: usize = 30;
const BETWEEN_RELOADS: Duration = Duration::from_millis(200);
/// It is still fifty times a real league's pace, and every visitor finds the log changed.
const BETWEEN_BALLS: Duration = Duration::from_millis(20);
const PAGES: [&str; 5] = ["", "/averages", "/recap", "/leaders", "/scoreboard"];

pub fn visiting(engine: &Engine) {
    let database = Database::empty(engine);
    database.add_season(LEAGUE, 1, WEEKS - 1);
    output(&mut database.pinfall(&["account", "make-public"]));
    database.settle();
    let server = Server::of(&database);
    unchanged_pages(&server, database.number("SELECT max(entry) FROM entries"));
    balls_amid_visitors(&server);
}

fn unchanged_pages(server: &Server, last_entry: u64) {
    let (visitor, standings) = (server.visitor(), format!("/leagues/{LEAGUE}"));
    let health = || visitor.get("/health");
    let times = medians(RUNS, || visitor.get(&standings), health);
    row_at_most("The standings page when nothing has changed, against `/health`", times, Some(5.0));

    let browser =
        server.visitor().with("if-none-match", visitor.open(&standings).headers()["etag"].to_str().unwrap());
    assert_eq!(browser.open(&standings).status(), 304);
    row_at_most("The same, as a 304", medians(RUNS, || browser.get(&standings), health), Some(5.0));

    server
        .administrator()
        .roll(LEAGUE, &season::balls(&mut Rng::with_seed(1), &season::bowler(99), WEEKS, 1)[0]);
    let as_of = format!("{standings}?as_of={last_entry}");
    row("An \"as of\" page, seen first", &milliseconds(visitor.get(&as_of)), "", "", "");
    row_at_most(
        "The same seen again, against `/health`",
        medians(RUNS, || visitor.get(&as_of), health),
        Some(5.0),
    );
}

fn balls_amid_visitors(server: &Server) {
    let score = |team: usize| {
        let (scorer, night) =
            (server.administrator(), season::night(&mut Rng::with_seed(team as u64), team, WEEKS));
        let send = |ball| {
            thread::sleep(BETWEEN_BALLS);
            scorer.roll(LEAGUE, ball)
        };
        percentile(night.iter().map(send).collect(), 50)
    };
    let (alone, is_over) = (score(0), &AtomicBool::new(false));
    let visit = |number: usize| {
        let (visitor, page) = (server.visitor(), format!("/leagues/{LEAGUE}{}", PAGES[number % PAGES.len()]));
        let (mut waits, mut next) =
            (Vec::new(), Instant::now() + BETWEEN_RELOADS * number as u32 / VISITORS as u32);
        while !is_over.load(Ordering::Relaxed) {
            thread::sleep(next.saturating_duration_since(Instant::now()));
            next = Instant::now() + BETWEEN_RELOADS;
            waits.push(visitor.get(&page));
        }
        waits
    };
    let (amid, pages) = thread::scope(|scope| {
        let visitors: Vec<_> = (0..VISITORS).map(|number| scope.spawn(move || visit(number))).collect();
        let amid = scope.spawn(|| score(1)).join();
        is_over.store(true, Ordering::Relaxed);
        (amid.unwrap(), visitors.into_iter().flat_map(|visitor| visitor.join().unwrap()).collect())
    });
    let work =
        format!("A ball's median wait with {VISITORS} visitors reloading five times a second, against none");
    row_at_most(&work, (amid, alone), Some(5.0));
    row("Those visitors' median wait", &milliseconds(percentile(pages, 50)), "", "", "");
}
