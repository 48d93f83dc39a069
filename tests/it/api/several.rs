//! Several servers on one Postgres, and a Postgres that goes away.

use std::{collections::BTreeSet, sync::mpsc, thread};

use super::*;
use crate::support::Cluster;

const BOWLERS: [&str; 4] = ["Ann Lee", "Cy Novak", "Ed Price", "Gus Moreau"];
/// Every ball is a 4, so a game has twenty.
const BALLS: usize = 20;

fn totals(client: &Client) -> [Value; 4] {
    BOWLERS.map(|bowler| client.get(&at(&format!("game?bowler={bowler}&week=1&game=1"))).ok()["total"].take())
}

fn every_balls_entry() -> Vec<i64> {
    (4..).take(BOWLERS.len() * BALLS).collect()
}

/// Adds to the card that it last saw until the game is over. Gives the entries that it was told it made.
fn race_through_a_game(client: &Client, bowler: &str) -> Vec<i64> {
    let (mut seen, mut entries) = (json!({ "version": 0 }), Vec::new());
    while seen["complete"] != true {
        let reply =
            client.post(&at("roll"), with(balls(bowler, "4"), "expected_version", seen["version"].clone()));
        if reply.status == 409 {
            seen = reply.problem(409, "conflict")["conflict"]["card"].take();
        } else {
            entries.extend(reply.ok()["entry"].as_i64());
            seen = reply.ok()["cards"][0].take();
        }
    }
    entries
}

#[test]
fn scorers_race_on_two_servers_and_a_viewer_on_each_sees_every_ball() {
    let Some(db) = Db::postgres() else { return };
    let service = Service::on(db);
    let second = service.db.serve();
    let clients = [service.admin.clone(), second.client(&service.admin_token)];
    let viewers = clients.each_ref().map(|client| Events::open(client, "live"));

    let mut acknowledged: Vec<_> = thread::scope(|scope| {
        let pairs = BOWLERS.iter().flat_map(|bowler| clients.iter().map(move |client| (client, bowler)));
        let races: Vec<_> =
            pairs.map(|(client, bowler)| scope.spawn(|| race_through_a_game(client, bowler))).collect();
        races.into_iter().flat_map(|race| race.join().unwrap()).collect()
    });

    acknowledged.sort();
    assert_eq!(acknowledged, every_balls_entry());
    let [seen, seen_elsewhere] = viewers.map(|events| events.take(acknowledged.len()).collect::<Vec<_>>());
    assert_eq!(seen, seen_elsewhere);
    assert_eq!(seen.iter().map(|(_, update)| update["entry"].clone()).collect::<Vec<_>>(), acknowledged);
    assert_eq!(totals(&clients[1]), [80; 4]);
    service.db.run("verify");
}

#[test]
fn postgres_crashes_under_load_and_no_acknowledged_ball_is_lost() {
    let Some(cluster) = Cluster::start() else { return };
    let service = Service::on(Db::on(&cluster));
    let mut events = Events::open(&service.admin, "live");
    // With no room in the channel, the games can't run ahead and be over before the crash.
    let (acknowledge, acknowledged) = mpsc::sync_channel(0);
    let bowl = |bowler: &str, acknowledge: mpsc::SyncSender<i64>| {
        for ball in 0..BALLS {
            let client = service.admin.with("idempotency-key", &format!("{bowler} {ball}"));
            let reply = (0..100).map(|_| roll(&client, bowler, "4")).find(|reply| reply.status != 503);
            acknowledge.send(reply.unwrap().ok()["entry"].as_i64().unwrap()).unwrap();
        }
    };

    let mut entries = BTreeSet::new();
    thread::scope(|scope| {
        let acknowledged = acknowledged;
        for (bowler, acknowledge) in BOWLERS.into_iter().zip(vec![acknowledge; BOWLERS.len()]) {
            scope.spawn(move || bowl(bowler, acknowledge));
        }
        entries.extend(acknowledged.iter().take(10));
        cluster.crash();
        service.server.anonymous().get("/health").problem(503, "unavailable");
        cluster.restart();
        entries.extend(acknowledged.iter().take(20));
        let restart = scope.spawn(|| cluster.restart());
        entries.extend(acknowledged.iter());
        restart.join().unwrap();
    });

    assert_eq!(Vec::from_iter(entries), every_balls_entry());
    assert_eq!(events.entries(BOWLERS.len() * BALLS), every_balls_entry());
    assert_eq!(totals(&service.admin), [80; 4]);
    service.db.run("verify");
    let url = cluster.url();
    let password = url.split([':', '@']).nth(2).unwrap();
    assert!(service.server.log().contains("ERROR") && !service.server.log().contains(password));
}
