//! A search of a long log finds just what a walk through all of it does.

use super::*;

on_both_engines!(a_search_finds_what_was_since_moved_undone_or_taken_over);

/// More entries than are told before a search, and than it tells in a gap.
const FILLER: usize = 210;

fn fill(service: &Service, round: usize) {
    for number in 0..FILLER {
        service
            .admin
            .post(&at("season/describe"), json!({ "centre": format!("Centre {round} {number}") }))
            .ok();
    }
}

fn a_search_finds_what_was_since_moved_undone_or_taken_over(db: Db) {
    let service = Service::on(db);
    let Service { db, admin, .. } = &service;
    db.run("people add 'Ida Rossi'");
    let rounds: [&[&str]; 4] = [
        &[
            "roll 'Ann Lee' X --week 1 --game 1",
            "roll 'Ann Lee' 7 --week 1 --game 1",
            "record 'Cy Novak' 150 --week 2",
        ],
        &["roll 'Ed Price' X --week 2 --game 1", "roll 'Ed Price' 3 --week 2 --game 1", "undo", "undo"],
        &["match substitute 'Gus Moreau' --by 'Ida Rossi' --after-frame 4 --score 171 --week 1 --game 1"],
        &[
            "correct bowler 'Ann Lee' --to 'Bo Ito' --week 1 --reason Slip",
            "roster average 'Cy Novak' 165 --reason Book",
            "undo",
        ],
    ];
    for (round, lines) in rounds.into_iter().enumerate() {
        fill(&service, round);
        lines.iter().for_each(|line| _ = db.run(line));
    }
    fill(&service, rounds.len());

    let filters =
        ["bowler=Ann Lee", "bowler=Bo Ito", "bowler=Cy Novak", "bowler=Ed Price", "bowler=Ida Rossi"];
    let newest = service.entries();
    for filter in
        filters.into_iter().chain(["team=Wrens", "week=2", "bowler=Cy Novak&week=1", "week=1&team=Owls"])
    {
        let lines =
            |range: &str| admin.get(&at(&format!("log?{filter}&{range}"))).ok().as_array().unwrap().clone();
        let (forwards, backwards) = (lines("first=1000"), lines("last=1000"));
        // A range this short is walked whole.
        let walk = (0..newest)
            .step_by(190)
            .flat_map(|after| lines(&format!("after={after}&before={}", after + 191)));
        let walked: Vec<_> = walk.collect();
        assert!(walked.len() > 1 || filter == "bowler=Cy Novak&week=1", "{filter}");
        assert_eq!((&forwards, &backwards), (&walked, &walked), "{filter}");
        assert_eq!(lines("last=2"), walked[walked.len().saturating_sub(2)..], "{filter}");
    }
    // The server remembers entries, and a command doesn't.
    let entries: Vec<_> =
        db.table("log --bowler 'Cy Novak'").iter().map(|row| row["entry"].parse::<i64>().unwrap()).collect();
    assert_eq!(column(&admin.get(&at("log?bowler=Cy Novak")).ok(), "entry"), json!(entries));
}
