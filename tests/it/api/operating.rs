//! Starting, stopping, backing up and moving.

use std::{fs, io::Read, thread, time::Duration};

use super::*;
use crate::support::eventually;

on_both_engines!(a_client_who_hangs_up_leaves_a_write_whole_or_absent, a_league_moves_to_another_server);

fn a_client_who_hangs_up_leaves_a_write_whole_or_absent(db: Db) {
    let service = Service::on(db);
    let sheet = |team: u64| format!("team,bowler\nTeam {team},Lead {team}\nTeam {team},Anchor {team}\n");
    let hang_up = |team, sent: usize, milliseconds| {
        let mut socket =
            service.begin_post("import/roster", &format!("Content-Length: {}", sheet(team).len()));
        socket.write_all(&sheet(team).as_bytes()[..sent]).unwrap();
        thread::sleep(Duration::from_millis(milliseconds));
    };

    // What arrives of this one would be a valid sheet.
    hang_up(10, "team,bowler\nTeam 10,Lead 10\n".len(), 0);
    (11..=30).for_each(|team| hang_up(team, sheet(team).len(), (team - 11).pow(2) / 4));

    for team in 10..=30 {
        service.admin.send("POST", &at("import/roster"), sheet(team)).ok();
    }
    assert_eq!(service.entries(), 3 + 21);
    assert_eq!(service.db.table("people list").len(), 8 + 42);
    service.db.run("verify");
}

fn a_league_moves_to_another_server(db: Db) {
    let (other, Service { admin, .. }) = (Db::sqlite(), &Service::on(db));
    roll(admin, "Ann Lee", "X 7").ok();
    admin.post(&at("rebuild"), json!({})).ok();
    let export = admin.get(&at("export")).body;
    let token = other.account("Nia", "administrator");
    let server = other.serve();
    let nia = server.client(&token);

    assert_eq!(nia.send("POST", "/api/v1/restore", &export[..export.len() - 40]).status, 422);
    assert_eq!(nia.get("/api/v1/leagues").ok(), json!([]));
    nia.send("POST", "/api/v1/restore", &export).ok();

    assert_eq!(nia.get(&at("verify")).ok(), admin.get(&at("verify")).ok());
    assert_eq!(nia.get(&at("log")).ok(), admin.get(&at("log")).ok());
}

#[cfg(unix)]
#[test]
fn a_stop_finishes_the_write_under_way_and_closes_streams() {
    let mut service = Service::new();
    let (events, address) = (Events::open(&service.admin, "live"), service.server.url.replace("http://", ""));
    let body = balls("Ann Lee", "X").to_string();
    let mut socket =
        service.begin_post("roll", &format!("Expect: 100-continue\r\nContent-Length: {}", body.len()));
    socket.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    let mut reply = String::new();
    thread::scope(|scope| {
        scope.spawn(|| service.server.stop());
        assert_eq!(events.count(), 0);
        eventually(|| TcpStream::connect(&address).is_err());
        socket.write_all(body.as_bytes()).unwrap();
        socket.read_to_string(&mut reply).unwrap();
    });

    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    assert_eq!(service.db.table("log").len(), 4);
}

#[test]
fn serving_keeps_a_daily_backup_unless_told_not_to() {
    let Service { db, .. } = &Service::new();
    let daily_in = |folder: &str| {
        let files = fs::read_dir(db.dir().join(folder)).into_iter().flatten();
        files.map(|file| file.unwrap().path()).find(|file| file.extension().is_some_and(|end| end == "db"))
    };

    let _untold = db.serve_with("serve --listen 127.0.0.1:0 --no-backups");
    let _elsewhere = db.serve_with("serve --listen 127.0.0.1:0 --backups stick");
    eventually(|| daily_in("stick").is_some());
    assert_eq!(daily_in("backups"), None);
    let _usual = db.serve();
    eventually(|| daily_in("backups").is_some());

    let copy = db.command(["verify", "--db"]).arg(daily_in("backups").unwrap()).output().unwrap();
    assert!(
        copy.status.success() && String::from_utf8_lossy(&copy.stdout).contains("Monday Doubles"),
        "{copy:?}"
    );
}

#[test]
fn the_program_is_its_own_health_probe_and_says_when_a_port_is_taken() {
    let db = Db::sqlite();
    let server = db.serve();
    let listen = server.url.replace("http://", "--listen ");

    assert_eq!(db.run(&format!("health {listen}")), "Ready.\n");
    assert!(db.refused(&format!("serve {listen}")).contains("give another --listen"));
}
