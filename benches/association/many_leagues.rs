//! Work that spans a whole association: 30 leagues of 5 seasons, which is about 1.5 million games.

use crate::{
    database::{Database, Engine},
    measure::{Cost, attempt, medians, milliseconds, row, row_at_most, target, time},
    season::WEEKS,
    server::{ApiRequest, Server},
};

const LEAGUES: usize = 30;
const SEASONS: usize = 5;
const RUNS: usize = 3;

pub fn search(engine: &Engine) {
    let database = Database::empty(engine);
    for league in 0..LEAGUES {
        for season in 1..=SEASONS {
            database.add_season(&format!("League-{league}"), season, WEEKS);
        }
    }
    database.settle();
    let games = database.number("SELECT count(*) FROM view_games");
    let all_rows = || time(&mut database.shell("SELECT * FROM view_games"));
    let server = Server::of(&database);

    // Each request has an address of its own, so that no page comes from the cache.
    let mut least_scores = 0..;
    let mut page = |server: &Server, scope: &str| {
        let least = least_scores.next().unwrap();
        server.cost_of(&ApiRequest::get(&format!("/leagues/League-0/games?at_least={least}{scope}"))).0
    };
    let of_one = (0..RUNS).map(|_| page(&server, "").time).min().unwrap();
    let of_all = (0..RUNS).map(|_| page(&server, "&all_leagues=true")).min_by_key(|cost| cost.time).unwrap();
    row_at_most(
        &format!("The first page of {games} games, against one league's"),
        (of_all.time, of_one),
        Some(2.0),
    );
    memory_row(&of_all, 100);

    let server = server.restarted(&database);
    let mut downloads = Vec::new();
    let download = || {
        let cost = page(&server, "&all_leagues=true&format=csv");
        let time = cost.time;
        downloads.push(cost);
        time
    };
    let times = medians(RUNS, download, all_rows);
    row_at_most("They all as a CSV download, against the shell printing them", times, Some(2.0));
    let as_csv = downloads.into_iter().max_by_key(|cost| cost.megabytes).unwrap();
    memory_row(&as_csv, 100);
    let server = server.restarted(&database);
    let as_workbook = page(&server, "&all_leagues=true&format=xlsx");
    assert!(!as_workbook.is_done);
    row("They all as a workbook, which is refused", &milliseconds(as_workbook.time), "", "", "");
    memory_row(&as_workbook, 200);

    let mut csv = database.pinfall(&["games", "--format", "csv"]);
    row_at_most(
        "`games --format csv`, against the shell printing them",
        medians(RUNS, || time(&mut csv), all_rows),
        Some(2.0),
    );
    memory_row(&attempt(&csv), 100);

    let total = match engine {
        Engine::Sqlite => "state ->> 4",
        Engine::Postgres(_) => "(state::json ->> 4)::int",
    };
    let sums = format!("SELECT league, count(*), sum({total}), max({total}) FROM view_games GROUP BY league");
    let mut by_league = database.pinfall(&["games", "--by", "league"]);
    let times = medians(RUNS, || time(&mut by_league), || time(&mut database.shell(&sums)));
    row_at_most("`games --by league`, against the shell's `GROUP BY`", times, Some(3.0));
    memory_row(&attempt(&by_league), 100);
}

fn memory_row(cost: &Cost, most: u64) {
    row(
        "Its peak memory",
        &format!("{} MB", cost.megabytes),
        "",
        "",
        &target(&format!("under {most} MB"), cost.megabytes < most),
    );
}
