//! A search of a long log, and a long entry that is read without its balls, give what a whole reading does.

use super::*;

on_both_engines!(
    a_search_finds_what_was_since_moved_undone_or_taken_over,
    a_long_entry_reads_as_its_receipt_did
);

/// More entries than are told before a search, and than it tells in a gap.
const FILLER: usize = 210;

fn fill(service: &Service, round: usize) {
    for number in 0..FILLER {
        service
            .admin
            .post(&at("season/describe"), json!({ "centre": format!("Center {round} {number}") }))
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
}

const GAME: &str = "X 7/ 9- X -8 8/ F6 X X X81";

fn a_long_entry_reads_as_its_receipt_did(db: Db) {
    let service = Service::on(db);
    let Service { db, admin, .. } = &service;
    let mut receipts = Vec::new();
    let mut record = |line: &str| receipts.push(db.json(line));
    let import = |week: usize, game: &str, flags: &str| {
        let rows = ROSTER.lines().skip(1).take(6).filter_map(|row| row.split(',').nth(1));
        let rows: String = rows.map(|bowler| format!("{week},{bowler},{game},{game}\n")).collect();
        format!(
            "import scores {} {flags}",
            db.file("scores.csv", format!("week,bowler,game_1,game_2\n{rows}"))
        )
    };
    record("rules set games=2 money.weekly.lineage=10 --reason Agreed");
    record(&import(1, GAME, ""));
    record(&import(1, &GAME.replace("9-", "8-"), "--correct --reason Misread"));
    record(&import(2, GAME, ""));
    record("undo --reason Early");
    record("undo 8 --reason Right");
    record("roll 'Gus Moreau' X 7 --week 2 --game 1");
    record(&import(2, &GAME.replace("9-", "7-"), "--correct --reason Smudged"));
    assert!(!db.run("explain match Owls --week 1").contains("Smudged"));
    assert!(db.run("explain match Owls --week 2").contains("Smudged"));
    record("correct bowler 'Ed Price' --to 'Hal Kowal' --week 2 --reason Slip --yes");
    let payments: String =
        (1..=200).map(|cents| format!("Ann Lee,{}.{:02}\n", cents / 100, cents % 100)).collect();
    record(&format!(
        "import payments {} --week 1 --yes",
        db.file("paid.csv", format!("bowler,amount\n{payments}"))
    ));
    record("people edit 'Ann Lee' --name 'Ann Roy' --reason Married");

    let long = receipts.iter().filter(|receipt| receipt["events"].as_u64() >= Some(200));
    assert_eq!(long.count(), 5, "four sheets of scores, and the payments");
    let log = admin.get(&at("log")).ok();
    for receipt in &receipts {
        let line = log.as_array().unwrap().iter().find(|line| line["entry"] == receipt["entry"]);
        assert_eq!(line.unwrap()["summary"], receipt["summary"]);
    }
    let found = |filter: &str| admin.get(&at(&format!("log?{filter}"))).ok().to_string();
    let of_ann = found("bowler=Ann Roy");
    assert!(of_ann.contains("Recorded 12 games") && of_ann.contains("200 payments"), "{of_ann}");
    assert!(!found("bowler=Ed Price").contains("payments"));
    assert!(!found("bowler=Gus Moreau").contains("Recorded 12 games"));
}
