//! A search of a long log, and the kept gists of its long entries, give just what a walk through all of it does.

use super::*;

on_both_engines!(
    a_search_finds_what_was_since_moved_undone_or_taken_over,
    a_long_entry_reads_the_same_from_its_gist
);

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
}

const GAME: &str = "X 7/ 9- X -8 8/ F6 X X X81";

fn a_long_entry_reads_the_same_from_its_gist(db: Db) {
    let service = Service::on(db);
    let Service { db, admin, .. } = &service;
    let import = |week: usize, game: &str, flags: &str| {
        let rows = ROSTER.lines().skip(1).take(6).filter_map(|row| row.split(',').nth(1));
        let rows: String = rows.map(|bowler| format!("{week},{bowler},{game}\n")).collect();
        db.run(&format!(
            "import scores {} {flags}",
            db.file("scores.csv", format!("week,bowler,game_1\n{rows}"))
        ));
    };
    db.run("rules set money.weekly.lineage=10 --reason Agreed");
    import(1, GAME, "");
    import(1, &GAME.replace("9-", "8-"), "--correct --reason Misread");
    import(2, GAME, "");
    for line in ["undo --reason Early", "undo 8 --reason Right", "roll 'Gus Moreau' X 7 --week 2 --game 1"] {
        db.run(line);
    }
    import(2, &GAME.replace("9-", "7-"), "--correct --reason Smudged");
    assert!(!db.run("explain match Owls --week 1").contains("Smudged"));
    assert!(db.run("explain match Owls --week 2").contains("Smudged"));
    db.run("correct bowler 'Ed Price' --to 'Hal Kowal' --week 2 --reason Slip --yes");
    let payments: String = (1..=60).map(|amount| format!("Ann Lee,{amount}\n")).collect();
    db.run(&format!(
        "import payments {} --week 1",
        db.file("paid.csv", format!("bowler,amount\n{payments}"))
    ));
    db.run("people edit 'Ann Lee' --name 'Ann Roy' --reason Married");

    let filters =
        ["", "bowler=Ann Roy", "bowler=Ed Price", "bowler=Hal Kowal", "team=Jays", "week=2&team=Owls"];
    let logs = || filters.map(|filter| admin.get(&at(&format!("log?{filter}"))).ok());
    let kept = || db.sql("SELECT entry, state FROM view_gists ORDER BY entry").unwrap();
    let (as_written, from_gists) = (kept(), logs());
    assert_eq!(as_written.len(), 6, "the season's start, and five imports");
    let of_ann = from_gists[1].to_string();
    assert!(of_ann.contains("Recorded 6 games") && of_ann.contains("60 payments"), "{of_ann}");
    db.run("verify");

    db.sql("DELETE FROM view_gists").unwrap();
    assert_eq!(logs(), from_gists);
    assert!(!db.attempt("verify").status.success());
    db.run("rebuild");
    assert_eq!(kept(), as_written);
    let restored = db.another();
    restored.run(&format!("restore {}", restored.file("all.jsonl", db.run("export -"))));
    restored.run("verify");

    db.sql("UPDATE view_gists SET state = replace(state, '6 games', '7 games')").unwrap();
    assert!(db.run("log").contains("7 games"));
    assert!(!db.attempt("verify").status.success());
}
