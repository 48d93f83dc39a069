//! Many writes at once, which queue, and on SQLite share their commits.

use std::{collections::BTreeSet, io::Read, thread};

use super::*;
use crate::recording::cells;

on_both_engines!(a_server_killed_amid_a_crowd_keeps_all_that_it_acknowledged);

/// More than a server has connections to Postgres.
const CROWD: usize = 40;

/// It doesn't wait for the reply.
fn ask_to_add(service: &Service, name: &str) -> TcpStream {
    let body = json!({ "name": name }).to_string();
    let mut socket =
        service.begin_post("people/add", &format!("Connection: close\r\nContent-Length: {}", body.len()));
    socket.write_all(body.as_bytes()).unwrap();
    socket
}

fn is_accepted(mut socket: &TcpStream) -> bool {
    let mut status = [0; 12];
    socket.read_exact(&mut status).is_ok() && status == *b"HTTP/1.1 200"
}

fn a_server_killed_amid_a_crowd_keeps_all_that_it_acknowledged(db: Db) {
    let mut service = Service::on(db);
    let mut acknowledged = BTreeSet::new();
    for (round, answered) in [1, CROWD / 4, CROWD / 2, CROWD].into_iter().enumerate() {
        // Each name is asked for twice, so that refusals fall between the writes.
        let names = (0..CROWD).map(|number| format!("Bowler {round} {}", number / 2));
        let mut asked: Vec<_> = names.map(|name| (ask_to_add(&service, &name), name)).collect();
        let unanswered = asked.split_off(answered);
        let accepted = |(socket, name): (TcpStream, String)| is_accepted(&socket).then_some(name);
        let mut names: Vec<_> = asked.into_iter().filter_map(accepted).collect();
        drop(service.server);
        names.extend(unanswered.into_iter().filter_map(accepted));
        assert!(names.into_iter().all(|name| acknowledged.insert(name)), "a name was accepted twice");
        service.server = service.db.serve_with("serve --listen 127.0.0.1:0 --no-backups");
    }
    let recorded = BTreeSet::from_iter(cells(&service.db.table("people list"), "name"));
    assert!(acknowledged.len() >= CROWD / 2 && recorded.is_superset(&acknowledged));
    service.db.run("verify");
}

#[test]
fn on_postgres_a_crowd_at_one_locked_league_leaves_the_others_free() {
    let Some(db) = Db::postgres() else { return };
    let service = Service::on(db);
    let Service { db, admin, .. } = &service;
    db.run("league start Other 2026");
    let mark = uuid::Uuid::now_v7();
    let holder =
        format!("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%{mark}'");
    let wait_for = |sql: &str| {
        let is_there = |_| {
            thread::sleep(std::time::Duration::from_millis(20));
            !db.sql(sql).unwrap().is_empty()
        };
        assert!((0..3000).any(is_there), "{sql}");
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            db.sql(&format!(
                "SELECT 1 FROM leagues WHERE league = 1 FOR UPDATE; SELECT pg_sleep(120) -- {mark}"
            ))
        });
        wait_for(&holder);
        let crowd: Vec<_> =
            (0..CROWD).map(|number| ask_to_add(&service, &format!("Bowler {number}"))).collect();
        wait_for(&format!("SELECT 1 FROM pg_stat_activity WHERE ({holder}) = ANY(pg_blocking_pids(pid))"));

        let other = admin.post("/api/v1/leagues/Other/people/add", json!({ "name": "Ann Lee" }));
        db.sql(&format!("SELECT pg_cancel_backend(({holder}))")).unwrap();
        other.ok();
        assert!(crowd.iter().all(is_accepted));
    });
}
