//! Requests that are turned away, and how.

use std::io::Read;

use super::*;

#[test]
fn a_write_from_another_site_is_refused() {
    let service = Service::new();
    let from = |header, value| roll(&service.admin.with(header, value), "Ann Lee", "X");

    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://example.org"),
        ("origin", "null"),
    ] {
        from(header, value).problem(403, "cross_origin");
    }

    assert_eq!(service.entries(), 3);
    from("sec-fetch-site", "same-origin").ok();
    from("origin", &service.server.url).ok();
    service.admin.with("sec-fetch-site", "cross-site").get(&at("standings")).ok();
}

#[test]
fn behind_a_proxy_that_replaces_the_host_the_given_address_is_still_this_site() {
    let db = Db::sqlite();
    let server = db.serve_with("serve --listen 127.0.0.1:0 --url https://leagues.example.org");
    let sign_in = |origin| {
        server
            .anonymous()
            .with("origin", origin)
            .post("/api/v1/sign-in", json!({ "name": "Pat", "password": "x" }))
    };

    sign_in("https://leagues.example.org").problem(401, "wrong_password");
    sign_in("https://example.org").problem(403, "cross_origin");
}

#[test]
fn on_loopback_only_its_own_names_are_answered() {
    let db = Db::sqlite();
    let server = db.serve_with("serve --listen 127.0.0.1:0 --url https://leagues.example.org");
    let status = |host| server.anonymous().with("host", host).get("/health").status;

    assert_eq!(["localhost:8300", "[::1]:1", "Leagues.example.org"].map(status), [200; 3]);
    assert_eq!(["example.org", "localhost.example.org", "127.0.0.1.example.org"].map(status), [421; 3]);
    let reply = server.anonymous().get("/health");
    assert!(reply.header("content-security-policy").starts_with("default-src 'self';"));
    assert_eq!(reply.header("x-content-type-options"), "nosniff");
}

#[test]
fn every_rejection_is_a_problem_that_names_the_fault() {
    let service = Service::new();
    let admin = &service.admin;
    let malformed = |reply: Reply, part: &str| {
        let problem = reply.problem(400, "malformed_request");
        assert!(problem["detail"].as_str().unwrap().contains(part), "{problem}");
    };

    admin.get("/api/v1/nothing").problem(404, "unknown_route");
    admin.get(&at("roll")).problem(405, "method_not_allowed");
    admin.get(&at("standings?season=1999")).problem(404, "unknown_season");
    admin.get("/api/v1/leagues/%00/standings").problem(404, "unknown_league");
    roll(admin, "Ann Lee", "7 4").problem(422, "illegal_ball");
    malformed(admin.get("/api/v1/leagues/%FF/standings"), "league");
    malformed(admin.get(&at("standings?week=soon")), "week");
    malformed(admin.get(&at("standings?week=1&week=2")), "twice");
    malformed(admin.get(&at("standings?as_of=soon")), "soon");
    malformed(admin.get(&at("standings?format=doc")), "format");
    malformed(admin.send("POST", &at("roll"), "{\"bowler\": "), "column");
    malformed(admin.post(&at("roll"), json!({ "bowler": "Ann Lee" })), "balls");
    malformed(admin.post(&at("roll"), with(balls("Ann Lee", "X"), "game", 256)), "game");
    malformed(admin.post(&at("roll?dryrun=true"), balls("Ann Lee", "X")), "dry_run");
    let numeric = admin.post("/api/v1/sign-in", json!({ "name": "Pat", "password": 7310731073_u64 }));
    assert_eq!(numeric.problem(400, "malformed_request")["detail"], "password: expected a string");
    let misspelled = json!({ "bowler": "Ann Lee", "scores": ["150"], "week": 1, "expected": 0 });
    malformed(admin.post(&at("record"), misspelled), "expected_version");
    assert_eq!(service.entries(), 3);
}

#[test]
fn a_body_over_the_limit_is_refused_whether_or_not_it_says_so() {
    let service = Service::new();
    let status_line = |path: &str, framing: &str| {
        let (mut socket, mut status) = (service.begin_post(path, framing), [0; 12]);
        if framing.contains("chunked") {
            write!(socket, "100001\r\n{}", " ".repeat(0x10_0001)).unwrap();
        }
        socket.read_exact(&mut status).map(|()| status).unwrap()
    };

    assert_eq!(&status_line("roll", "Content-Length: 1048577"), b"HTTP/1.1 413");
    assert_eq!(&status_line("roll", "Transfer-Encoding: chunked"), b"HTTP/1.1 413");
    assert_eq!(&status_line("import/scores", "Content-Length: 33554433"), b"HTTP/1.1 413");
}
