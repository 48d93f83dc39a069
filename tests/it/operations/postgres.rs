//! A Postgres at the far end of a bad line, or not the one that was meant.

use std::{
    io::{Read, Write, copy},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
};

use serde_json::json;

use super::*;
use crate::support::{Client, Cluster, Reply, Server};

const ROLL: &str = "roll 'Bo Ito' 7 --week 1 --game 1";

/// What becomes of the first commit of an entry.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Mishap {
    LostOnTheWay,
    AnswerLost,
    AnswerLostAndLineDown,
    Silence,
}

/// The database's address through a relay, and whether the mishap has happened.
fn through_a_bad_line(db: &Db, mishap: Mishap) -> (String, Arc<AtomicBool>) {
    let server = db.url().split(['@', '/']).nth(3).unwrap().to_owned();
    let (listener, has_happened) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicBool>::default());
    let address = db.url().replace(&server, &listener.local_addr().unwrap().to_string()) + "&sslmode=disable";
    let happened = has_happened.clone();
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            if mishap != Mishap::AnswerLostAndLineDown || !happened.load(SeqCst) {
                let (far, happened) = (TcpStream::connect(&server).unwrap(), happened.clone());
                thread::spawn(move || relay(near, far, mishap, &happened));
            }
        }
    });
    (address, has_happened)
}

fn relay(
    mut near: TcpStream,
    mut far: TcpStream,
    mishap: Mishap,
    has_happened: &AtomicBool,
) -> std::io::Result<()> {
    let (mut answers, mut back) = (far.try_clone()?, near.try_clone()?);
    let answering = thread::spawn(move || copy(&mut answers, &mut back));
    let (mut buffer, mut has_entry) = (vec![0; 1 << 16], false);
    while let length @ 1.. = near.read(&mut buffer)? {
        if mishap == Mishap::AnswerLostAndLineDown && has_happened.load(SeqCst) {
            return near.shutdown(Shutdown::Both).and(far.shutdown(Shutdown::Both));
        }
        let sent = String::from_utf8_lossy(&buffer[..length]);
        has_entry |= sent.contains("INSERT INTO entries");
        if has_entry && sent.contains("COMMIT") && !has_happened.swap(true, SeqCst) {
            match mishap {
                // It ends only when the server gives up on it.
                Mishap::Silence => _ = answering.join(),
                _ => near.shutdown(Shutdown::Both)?,
            }
            if matches!(mishap, Mishap::AnswerLost | Mishap::AnswerLostAndLineDown) {
                far.write_all(&buffer[..length])?;
            }
            std::mem::forget(near);
            break;
        }
        far.write_all(&buffer[..length])?;
    }
    far.shutdown(Shutdown::Write)
}

fn roll(client: &Client) -> Reply {
    client.post(
        "/api/v1/leagues/Monday/roll",
        json!({"bowler": "Bo Ito", "balls": ["1"], "week": 1, "game": 1}),
    )
}

fn serve_impatiently(db: &Db, address: &str) -> (Server, Client) {
    let (token, mut command) =
        (db.account("root", "administrator"), db.command(["serve", "--listen", "127.0.0.1:0"]));
    command.env("PINFALL_DB", address).env("PINFALL_PATIENCE", "6");
    let server = db.serve_by(command);
    let client = server.client(&token);
    (server, client)
}

#[test]
fn a_commit_that_is_lost_either_way_records_the_ball_once() {
    for mishap in [Mishap::LostOnTheWay, Mishap::AnswerLost] {
        let Some(db) = Db::postgres() else { return };
        found(&db, "Monday");
        let (address, has_happened) = through_a_bad_line(&db, mishap);
        assert_says(&db.run(&format!("{ROLL} --db {address}")), "Entry 3: ");
        assert_eq!((has_happened.load(SeqCst), rows_in(&db, "entries")), (true, 3), "{mishap:?}");
    }
}

#[test]
fn where_it_cannot_find_out_it_says_how_to_repeat_safely() {
    let Some(db) = Db::postgres() else { return };
    found(&db, "Monday");
    let output =
        db.attempt(&format!("{ROLL} --db {}", through_a_bad_line(&db, Mishap::AnswerLostAndLineDown).0));
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(3), "{said}");
    assert_says(&said, "may be recorded");
    let advice = said.split_once("give ").unwrap().1.trim();
    assert_says(&db.run(&format!("{ROLL} {advice}")), "Already recorded, as entry 3");
}

#[test]
fn a_silent_connection_holds_up_a_league_and_a_stop_only_for_a_while() {
    let Some(db) = Db::postgres() else { return };
    found(&db, "Monday");
    let (address, has_happened) = through_a_bad_line(&db, Mishap::Silence);
    let (mut server, client) = serve_impatiently(&db, &address);
    let entries = thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| roll(&client)))
            .map(|sent| sent.join().unwrap().ok()["entry"].as_i64().unwrap())
    });
    assert_eq!(
        (has_happened.load(SeqCst), entries.iter().sum::<i64>(), rows_in(&db, "entries")),
        (true, 3 + 4, 4)
    );
    server.stop();
}

#[test]
fn a_league_that_stays_locked_is_unavailable_and_not_broken() {
    let Some(db) = Db::postgres() else { return };
    found(&db, "Monday");
    let (_server, client) = serve_impatiently(&db, db.url());
    let holders = "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%holds Monday%'";
    thread::scope(|scope| {
        scope.spawn(|| db.sql("SELECT 'holds Monday' FROM leagues FOR UPDATE; SELECT pg_sleep(90)"));
        while value(&db, &format!("SELECT count(*) {holders}")) == "0" {}
        let reply = roll(&client);
        db.sql(&format!("SELECT pg_cancel_backend(pid) {holders}")).unwrap();
        reply.problem(503, "unavailable");
    });
    assert_eq!(roll(&client).ok()["entry"], 3);
}

#[test]
fn only_the_authority_that_the_address_names_is_trusted() {
    let Some(cluster) = Cluster::start() else { return };
    let db = Db::on(&cluster);
    found(&db, "Monday");
    let [right, wrong] = cluster.start_tls();
    let connects = |parameters: &str, system: &Path| {
        let mut list = db.command(["league", "list", "--db", &format!("{}&{parameters}", db.url())]);
        list.env("SSL_CERT_FILE", system).output().unwrap().status.success()
    };
    assert!(connects("sslmode=require", &wrong));
    assert!(connects(&format!("sslmode=require&sslrootcert={}", right.display()), &wrong));
    assert!(!connects(&format!("sslmode=verify-full&sslrootcert={}", right.display()), &wrong));
    for mode in ["require", "verify-ca"] {
        assert!(!connects(&format!("sslmode={mode}&sslrootcert={}", wrong.display()), &right), "{mode}");
    }
}

#[test]
fn an_address_that_asks_for_what_cannot_be_given_is_refused() {
    let Some(db) = Db::postgres() else { return };
    found(&db, "Monday");
    let list = |parameter| format!("league list --db {}&{parameter}", db.url());
    for parameter in
        ["sslmod=require", "channel_binding=require", "sslcrl=revoked.pem", "connect_timeout=soon"]
    {
        assert_says(&db.refused(&list(parameter)), &format!("\"{}\"", parameter.split('=').next().unwrap()));
    }
    db.run(&list("connect_timeout=20&application_name=league&channel_binding=prefer"));
}

#[test]
fn a_database_that_cannot_hold_every_name_is_refused_before_anything_is_made() {
    let Some(cluster) = Cluster::start() else { return };
    let db = Db::on(&cluster);
    db.sql("CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0").unwrap();
    let narrow = format!("{}narrow", cluster.url().strip_suffix("postgres").unwrap());
    db.file("rules.toml", "league = 'Monday'\nseason = '2026-27'\nteam_size = 2\ngames = 2\n");
    assert_says(&db.refused(&format!("league create rules.toml --db {narrow}")), "encoding is LATIN1");
    let tables = crate::support::query(&narrow, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'");
    assert_eq!(tables.unwrap(), [["0"]]);
}
