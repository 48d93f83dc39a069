//! Live events.

use super::*;

on_both_engines!(a_viewer_sees_each_entry_once_from_any_process_and_resumes);

fn a_viewer_sees_each_entry_once_from_any_process_and_resumes(db: Db) {
    let Service { admin, db, .. } = &Service::on(db);
    let mut events = Events::open(admin, "live");

    let receipt = roll(admin, "Ann Lee", "7").ok();
    db.run("roll 'Ann Lee' / --week 1 --game 1");
    let mut seen: Vec<_> = events.by_ref().take(2).collect();
    roll(admin, "Ann Lee", "X 9").ok();
    admin.post(&at("undo"), json!({})).ok();
    admin.post(&at("void?reason=Practice"), json!({ "bowler": "Ann Lee", "week": 1, "game": 1 })).ok();
    seen.extend(events.by_ref().take(3));

    let (id, first) = &seen[0];
    assert_eq!((&first["cards"], &first["summary"]), (&receipt["cards"], &receipt["summary"]));
    assert_eq!(first["cards"][0]["version"], *id);
    let cards: Vec<_> = seen[..4].iter().map(|(_, update)| marks(&update["cards"][0])).collect();
    assert_eq!(cards, ["7", "7/", "7/ X 9", "7/"]);
    assert_eq!((&seen[4].1["cards"], marks(&seen[4].1["removed"][0])), (&json!([]), "7/".to_owned()));

    let mut resumed = Events::open(&admin.with("last-event-id", &id.to_string()), "live?after=0");
    assert_eq!(resumed.by_ref().take(4).collect::<Vec<_>>(), seen[1..]);
    roll(admin, "Bo Ito", "X").ok();
    assert_eq!([events.entries(1), resumed.entries(1)], [[9], [9]]);
    admin.get(&at("live?after=9999")).problem(422, "unknown_entry");
}

#[test]
fn a_matchs_stream_has_that_match_alone() {
    let Service { admin, db, .. } = &Service::new();
    let events = Events::open(admin, "live/match?week=1&team=Larks");

    roll(admin, "Ed Price", "X").ok();
    total(admin, "Cy Novak", 2, "150").ok();
    admin.send("POST", &at("import/scores"), "week,bowler,game1\n1,Ann Lee,150\n1,Gus Moreau,160\n").ok();
    db.run("match ruling Wrens --won 2 --week 1 --reason Protest");
    db.run("match ruling Owls --won 2 --week 1 --reason Protest");

    let seen =
        events.take(2).map(|(_, it)| json!([it["entry"], column(&it["cards"], "bowler"), it["reload"]]));
    assert_eq!(seen.collect::<Value>(), json!([[6, ["Ann Lee"], false], [8, [], true]]));
}

#[test]
fn a_stream_ends_when_its_viewer_loses_the_right() {
    let service = Service::new();
    service.db.run("account make-public");
    let viewers = [
        service.server.anonymous(),
        service.official("Lanes", "scorer", Some("Owls")),
        service.admin.clone(),
    ];
    let [mut public, mut scorer, mut admin] = viewers.map(|viewer| Events::open(&viewer, "live"));

    service.db.run("account make-private");
    service.db.run("account remove Lanes");

    assert_eq!((public.next(), scorer.next()), (None, None));
    roll(&service.admin, "Ann Lee", "X").ok();
    assert_eq!(admin.entries(1), [4]);
}
