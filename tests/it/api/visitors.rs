//! Many readers: what is kept for them is never stale or another's, and they hold up no scorer.

use std::{io::Read, thread};

use flate2::read::GzDecoder;

use super::*;
use crate::support::eventually;

on_both_engines!(a_kept_page_changes_with_any_write_by_any_program, a_kept_page_is_only_for_who_may_see_it);

const SITE: &str = "/leagues/Monday Doubles";

fn public(db: Db) -> (Service, Client) {
    let service = Service::on(db);
    service.db.run("account make-public");
    total(&service.admin, "Ann Lee", 1, "171").ok();
    let visitor = service.server.anonymous();
    (service, visitor)
}

fn page(client: &Client, path: &str) -> Reply {
    client.get(&format!("{SITE}{path}"))
}

fn a_kept_page_changes_with_any_write_by_any_program(db: Db) {
    let (Service { db, admin, server: _server, .. }, visitor) = public(db);
    assert_eq!(visitor.send("HEAD", &format!("{SITE}/averages"), "").status, 200);
    let first = page(&visitor, "/averages");
    assert!(first.text().contains(">171<"));
    assert_eq!(first.header("cache-control"), "private, no-cache");
    let browser = visitor.with("if-none-match", first.header("etag"));
    let again = page(&browser, "/averages");
    assert_eq!((again.status, again.body.len(), again.header("etag")), (304, 0, first.header("etag")));

    total(&admin, "Bo Ito", 1, "223").ok();
    assert!(page(&browser, "/averages").text().contains(">223<"));
    db.run("record 'Cy Novak' 227 --week 1");
    assert!(page(&visitor, "/averages").text().contains(">227<"));
    assert!(column(&visitor.get(&at("averages")).ok(), "pins").as_array().unwrap().contains(&json!(227)));
}

fn a_kept_page_is_only_for_who_may_see_it(db: Db) {
    let (Service { db, admin, server: _server, .. }, visitor) = public(db);
    let averages = "/print/final-averages?format=csv";
    for _ in 0..2 {
        assert!(page(&admin, averages).text().contains("000-7311"));
        assert!(!page(&visitor, averages).text().contains("000-7311"));
        assert!(
            page(&admin, "").text().contains("Sign out") && !page(&visitor, "").text().contains("Sign out")
        );
    }
    assert_eq!(page(&admin, "").header("cache-control"), "no-store");

    let browser = visitor.with("if-none-match", page(&visitor, "").header("etag"));
    db.run("account make-private");
    assert_eq!(
        [page(&visitor, "").status, page(&browser, "").status, page(&admin, "").status],
        [404, 404, 200]
    );
}

#[test]
fn an_erased_name_leaves_every_kept_page_and_past_moment() {
    let (Service { db, admin, server: _server, .. }, visitor) = public(Db::sqlite());
    total(&admin, "Bo Ito", 1, "200").ok();
    let names_her = || {
        let api = visitor.get(&at("averages?as_of=4"));
        let pages =
            [page(&visitor, "/averages"), page(&visitor, "/averages?as_of=4"), page(&admin, "/history"), api];
        pages.map(|page| (page.status, page.text().contains("Ann Lee")))
    };
    assert_eq!(names_her(), [(200, true); 4]);
    db.run("erase 'Ann Lee' --confirm --reason Asked");
    assert_eq!(names_her(), [(200, false); 4]);
}

#[test]
fn a_career_follows_another_league_and_whether_that_is_public() {
    let (Service { db, server: _server, .. }, visitor) = public(Db::sqlite());
    let averages = page(&visitor, "/averages").text();
    let (_, link) = averages.split_once("/bowlers/").unwrap();
    let career = format!("/bowlers/{}", link.split('"').next().unwrap());
    let shows = |text| page(&visitor, &career).text().contains(text);
    db.run("league start Thursday 2026-27");
    db.run(&format!("import roster {} --league Thursday", db.file("roster.csv", ROSTER)));
    assert!(shows("Ann Lee") && !shows("Thursday"));
    db.run("account make-public --league Thursday");
    assert!(!shows(">263<"));
    db.run("record 'Ann Lee' 263 --week 1 --league Thursday");
    assert!(shows("Thursday") && shows(">263<"));
    db.run("account make-private --league Thursday");
    assert!(!shows("Thursday"));
}

#[test]
fn a_rebuild_mends_the_pages_that_were_made_from_damaged_views() {
    let (Service { db, admin, server: _server, .. }, visitor) = public(Db::sqlite());
    db.sql("UPDATE view_games SET state = replace(state, '171', '117')").unwrap();
    assert!(page(&visitor, "/averages").text().contains(">117<"));
    admin.post(&at("rebuild"), json!({})).ok();
    assert!(page(&visitor, "/averages").text().contains(">171<"));
}

#[test]
fn text_is_compressed_for_whoever_takes_it_and_assets_are_kept() {
    let (_service, visitor) = public(Db::sqlite());
    let standings = page(&visitor, "").text();
    let style = standings.split('"').find(|part| part.ends_with("/site.css")).unwrap();
    let browser = visitor.with("accept-encoding", "gzip, br");
    for path in [SITE, SITE, &at("averages"), style] {
        let (plain, small, mut text) = (visitor.get(path), browser.get(path), Vec::new());
        assert_eq!(
            (plain.header("content-encoding"), small.header("content-encoding")),
            ("", "gzip"),
            "{path}"
        );
        GzDecoder::new(&small.body[..]).read_to_end(&mut text).unwrap();
        assert!(text == plain.body && small.body.len() * 2 < text.len(), "{path}");
    }
    assert_eq!(page(&browser, "/print/standings?format=pdf").header("content-encoding"), "");
    assert_eq!(Events::open(&browser, "live").entries(0), [0; 0]);

    assert_eq!(visitor.get(style).header("cache-control"), "max-age=31536000, immutable");
    // A page that was open during an upgrade asks for these.
    let path = "/assets/0123/site.css";
    let reply = visitor.get(path);
    assert_eq!((reply.status, reply.header("cache-control")), (200, "no-cache"));
}

#[cfg(unix)]
#[test]
fn live_viewers_take_half_of_the_raised_limit_on_files_and_no_more() {
    let (service, _) = public(Db::sqlite());
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -Sn 50; ulimit -Hn 160; exec \"$0\" serve --listen 127.0.0.1:0 --no-backups";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pinfall")]).env("PINFALL_DB", service.db.url());
    let server = service.db.serve_by(shell);
    let (visitor, scorer) = (server.anonymous(), server.client(&service.admin_token));
    let mut viewers: Vec<_> = (0..80).map(|_| Events::open(&visitor, "live")).collect();

    let refused = visitor.get(&at("live"));
    refused.problem(503, "unavailable");
    assert_eq!(refused.header("retry-after"), "1");
    roll(&scorer, "Bo Ito", "X").ok();
    assert_eq!(viewers[79].entries(1), [5]);
    viewers.pop();
    eventually(|| visitor.open("GET", &at("live"), &[]).status() == 200);
}

/// A lock on the books holds up the page that lists the questions, and no ball.
#[test]
fn on_postgres_readers_who_are_stuck_hold_up_no_scorer_and_are_dropped_when_they_hang_up() {
    let Some(db) = Db::postgres() else { return };
    let (service, visitor) = public(db);
    let (Service { db, admin, server, .. }, mark) = (&service, uuid::Uuid::now_v7());
    let scorer = service.official("Sam", "scorer", Some("Owls"));
    let holder =
        format!("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%{mark}'");
    let ask = |number| {
        let mut socket = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        let path = format!("{SITE}/look-up?{number}").replace(' ', "%20");
        write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        socket
    };
    thread::scope(|scope| {
        scope.spawn(|| db.sql(&format!("LOCK TABLE view_books; SELECT pg_sleep(120) -- {mark}")));
        eventually(|| !db.sql(&holder).unwrap().is_empty());
        let crowd: Vec<_> = (0..100).map(ask).collect();
        let is_refused = |socket: &TcpStream| {
            let mut start = [0; 12];
            socket.set_nonblocking(true).unwrap();
            socket.peek(&mut start).is_ok() && start == *b"HTTP/1.1 503"
        };
        // Up to four are at work, and 64 wait.
        eventually(|| crowd.iter().filter(|socket| is_refused(socket)).count() >= 32);

        let refused = page(&visitor, "/leaders");
        let others = [
            visitor.get("/health"),
            roll(admin, "Bo Ito", "X"),
            page(&scorer, "/lanes"),
            admin.get(&at("standings")),
            page(&scorer, "/recap"),
        ];
        drop(crowd);
        eventually(|| page(&visitor, "/leaders").status == 200);
        let was_held_throughout = !db.sql(&holder).unwrap().is_empty();
        db.sql(&format!("SELECT pg_cancel_backend(({holder}))")).unwrap();

        assert_eq!((refused.status, refused.header("retry-after")), (503, "1"));
        assert_eq!(others.map(|reply| reply.status), [200; 5]);
        assert!(was_held_throughout);
    });
}
