//! Signing in, and looking after accounts.

use std::{fs, process::Stdio};

use super::*;

pub const PASSWORD: &str = "seven ten split";

on_both_engines!(
    the_first_administrator_comes_from_a_link_that_works_once,
    guessing_is_throttled_across_servers,
    handing_over_waits_for_the_new_password,
    a_token_works_until_it_is_revoked,
);

fn use_link(server: &Server, link: &str) -> Reply {
    server.anonymous().post("/api/v1/sign-in/link", json!({ "token": link.trim().rsplit('/').next() }))
}

pub fn sign_in(client: &Client, name: &str, password: &str) -> Reply {
    client.post("/api/v1/sign-in", json!({ "name": name, "password": password }))
}

fn change_password(client: &Client, change: Value) -> Reply {
    client.send("PUT", "/api/v1/me/password", change.to_string())
}

fn with_a_password(db: &Db) {
    db.run("account add Pat --administrator");
    set_password(db, "Pat");
}

pub fn set_password(db: &Db, account: &str) {
    let mut reset = db.command(["account", "reset", account, "--password-stdin"]);
    let mut reset = reset.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(reset.stdin.take().unwrap(), "{PASSWORD}").unwrap();
    assert!(reset.wait().unwrap().success());
}

fn the_first_administrator_comes_from_a_link_that_works_once(db: Db) {
    let mut server = db.serve();
    let link = server.link();

    let admin = server.anonymous().with_cookie_of(&use_link(&server, &link));

    assert_eq!(admin.get("/api/v1/me").ok()["administrator"], true);
    use_link(&server, &link).problem(401, "not_signed_in");
    sign_in(&server.anonymous(), "admin", "").problem(401, "wrong_password");
    change_password(&admin, json!({ "new": "short" })).problem(422, "invalid_value");
    change_password(&admin, json!({ "new": PASSWORD })).ok();
    sign_in(&server.anonymous(), "Admin", PASSWORD).ok();
    db.serve().anonymous().get("/health");
    assert_eq!(db.sql("SELECT count(*) FROM credentials WHERE kind = 'link'").unwrap(), [["0"]]);
}

fn guessing_is_throttled_across_servers(db: Db) {
    with_a_password(&db);
    let servers = [db.serve(), db.serve()];
    let unknown = sign_in(&servers[0].anonymous(), "Nobody", PASSWORD).problem(401, "wrong_password");

    for (server, name) in servers.iter().cycle().zip(["Pat", " PAT"].repeat(5)) {
        assert_eq!(sign_in(&server.anonymous(), name, "a guess").problem(401, "wrong_password"), unknown);
    }

    sign_in(&servers[0].anonymous(), "Pat", PASSWORD).problem(429, "too_many_attempts");
    db.sql("UPDATE sign_in_attempts SET since = since - 900").unwrap();
    let pat = servers[1].anonymous().with_cookie_of(&sign_in(&servers[0].anonymous(), "Pat", PASSWORD));
    pat.get("/api/v1/me").ok();
}

fn handing_over_waits_for_the_new_password(db: Db) {
    let service = Service::on(db);
    let sam = service.official("Sam", "secretary", None);
    service.official("Lanes", "scorer", Some("Owls"));

    let hand_over = || sam.post(&at("hand-over"), json!({ "account": "Nia", "invite": true })).ok();
    let invitation = hand_over();

    assert_eq!(invitation["finished"], false);
    let signed_in = use_link(&service.server, invitation["link"].as_str().unwrap());
    let nia = service.server.anonymous().with_cookie_of(&signed_in);
    assert_eq!(hand_over(), json!({ "link": null, "finished": false }));
    assert_eq!(column(&sam.get(&at("officials")).ok(), "name"), json!(["Sam", "Lanes", "Nia"]));
    change_password(&nia, json!({ "new": PASSWORD })).ok();
    sam.post(&at("hand-over"), json!({ "account": "Nia", "step_down": true })).problem(403, "forbidden");
    assert_eq!(hand_over(), json!({ "link": null, "finished": true }));
    assert_eq!(column(&nia.get(&at("officials")).ok(), "name"), json!(["Lanes", "Nia"]));
    sam.get(&at("standings")).problem(404, "unknown_league");
    // Inviting an account that exists would be a way to take it over.
    nia.post(&at("hand-over"), json!({ "account": "Pat", "invite": true })).problem(422, "already_exists");
    let listed = service.db.run("account list --format csv");
    assert!(listed.contains("\nSam,none,,,,\nLanes,none,scorer,Monday Doubles,2026-27,Owls\n"), "{listed}");
    nia.send("DELETE", &at("officials/Lanes"), "").ok();
    assert_eq!(column(&nia.get(&at("officials")).ok(), "name"), json!(["Nia"]));
}

fn a_token_works_until_it_is_revoked(db: Db) {
    let service = Service::on(db);
    let sam = service.official("Sam", "secretary", None);
    let id_of = |name| service.admin.get(&format!("/api/v1/accounts/{name}/tokens")).ok()[0]["id"].clone();
    let revoke_pats =
        |name| sam.send("DELETE", &format!("/api/v1/accounts/{name}/tokens/{}", id_of("Pat")), "");

    sam.get("/api/v1/accounts/Pat/tokens").problem(403, "forbidden");
    sam.post("/api/v1/accounts/Pat/tokens", json!({ "label": "mine" })).problem(403, "forbidden");
    revoke_pats("Pat").problem(403, "forbidden");
    revoke_pats("Sam").problem(404, "unknown_token");
    change_password(&sam, json!({ "new": PASSWORD })).problem(403, "forbidden");
    service.db.run(&format!("account token revoke Sam {}", id_of("Sam")));

    sam.get(&at("standings")).problem(401, "not_signed_in");
    service.admin.send("DELETE", "/api/v1/accounts/Pat", "").problem(422, "in_use");
    let sam = service.client_of("Sam");
    service.admin.send("DELETE", "/api/v1/accounts/Sam", "").ok();
    sam.get("/api/v1/me").problem(401, "not_signed_in");
}

#[test]
fn a_session_ends_at_sign_out_a_new_password_a_reset_and_with_age() {
    let db = Db::sqlite();
    with_a_password(&db);
    let server = db.serve();
    let [own, other, leaving] =
        [(); 3].map(|()| server.anonymous().with_cookie_of(&sign_in(&server.anonymous(), "Pat", PASSWORD)));
    let status = |client: &Client| client.get("/api/v1/me").status;

    assert!(leaving.post("/api/v1/sign-out", json!({})).header("set-cookie").contains("Max-Age=0"));
    assert_eq!([&own, &other, &leaving].map(status), [200, 200, 401]);
    change_password(&own, json!({ "new": "a turkey in the tenth" })).problem(401, "wrong_password");
    change_password(&own, json!({ "current": PASSWORD, "new": "a turkey in the tenth" })).ok();
    assert_eq!([&own, &other].map(status), [200, 401]);
    let after_reset = server.anonymous().with_cookie_of(&use_link(&server, &db.run("account reset Pat")));
    assert_eq!([&own, &after_reset].map(status), [401, 200]);
    db.sql("UPDATE credentials SET expires_at = expires_at - 30 * 86400").unwrap();
    assert_eq!(status(&after_reset), 401);
}

#[test]
fn the_cookie_is_kept_from_scripts_and_behind_https_from_plain_http() {
    let db = Db::sqlite();
    with_a_password(&db);
    let (plain, proxied) =
        (db.serve(), db.serve_with("serve --listen 127.0.0.1:0 --url https://leagues.example.org"));
    let cookie = |client: Client| sign_in(&client, "Pat", PASSWORD).header("set-cookie").to_owned();

    let over_http = cookie(plain.anonymous());
    assert!(over_http.contains("; HttpOnly; SameSite=Lax") && !over_http.contains("; Secure"), "{over_http}");
    assert!(cookie(plain.anonymous().with("x-forwarded-proto", "https")).contains("; Secure"));
    assert!(cookie(proxied.anonymous()).contains("; Secure"));
}

#[test]
fn no_secret_reaches_the_log_or_the_database() {
    let db = Db::sqlite();
    let mut server = db.serve();
    let link = server.link().rsplit('/').next().unwrap().to_owned();
    let session = use_link(&server, &link);
    let admin = server.anonymous().with_cookie_of(&session);
    change_password(&admin, json!({ "new": PASSWORD })).ok();
    let token = admin.post("/api/v1/accounts/admin/tokens", json!({ "label": "x" })).ok()["token"].clone();
    let token = token.as_str().unwrap();
    server.client(token).get(&format!("/sign-in/link/{link}?token={token}"));
    sign_in(&admin, PASSWORD, "in the wrong box").problem(401, "wrong_password");

    let files = [db.url().to_owned(), format!("{}-wal", db.url())].map(|file| fs::read(file).unwrap());
    let kept = server.log() + &String::from_utf8_lossy(&files.concat());
    assert!(kept.contains(r#""route":"/api/v1/me/password","status":204"#) && kept.contains("$argon2id$"));
    let session = session.header("set-cookie").split(['=', ';']).nth(1).unwrap();
    assert_eq!([PASSWORD, &link, token, session].iter().find(|&secret| kept.contains(secret)), None);
}
