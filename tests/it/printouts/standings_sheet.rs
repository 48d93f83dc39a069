use super::*;

#[test]
fn the_sheet_has_its_parts_in_order() {
    // The Owls win 3.5 (350 each in game 1), 4 and 1. The handicap is 70 a game, or 80 with Ed.
    let parts = [
        "Made-up Monday\n2026-27 · Week 3 of 4 · Monday, September 21, 2026",
        "1 Owls 8.5 3.5 70.8 330 70 4016 3356 440 1291",
        "2 Larks 3.5 8.5 29.2 330 70 3645 3015 405 1065",
        "Next: week 4 (2026-09-28)",
        "1-2 Owls 1195 1 Larks 1275 3* 3-4 Larks Owls",
        "Last week's highs",
        "Larks 1065",
        "Season highs",
        "Owls 1291",
        "Women: scratch series",
        "1. Owls",
        "Ann Lee bk150 50 931 6 a140 a140 a140 170 480",
        "Substitutes",
        "Ed Åberg bk170 30 840 3 290 840",
        "Made from log entry 4, hash ",
    ];
    assert_in_order(&after_three_weeks("").run("print standings"), &parts);
}

#[test]
fn as_of_its_entry_a_sheet_is_what_was_printed_then() {
    let db = after_three_weeks("");
    let printed = db.run("print standings");
    let hash = &db.sql("SELECT hash FROM entries WHERE entry = 4").unwrap()[0][0];
    assert!(printed.ends_with(&format!("Made from log entry 4, hash {hash}\n")), "{printed}");
    db.run("correct game 'Bo Ito' 100 --week 1 --game 1 --reason Misread");
    db.run("people edit 'Ann Lee' --name 'Ann Price'");
    assert_in_order(&db.run("print standings"), &["1 Owls 7 5", "Ann Price", "log entry 6"]);
    assert_eq!(db.run("print standings --as-of 4"), printed);
}

#[test]
fn before_the_first_night_a_scratch_league_has_its_lanes_and_rosters() {
    let sheet = league("team_size = 2\ngames = 3\n", ROSTER, SCHEDULE).run("print standings");
    assert_in_order(
        &sheet,
        &["Before the first night", "1 Owls 0 0 330 0", "Next: week 1", "Ann Lee bk150 0 0"],
    );
    assert!(["Hcp", "Results", "highs", "Gm1"].iter().all(|part| !sheet.contains(part)), "{sheet}");
}

#[test]
fn a_split_season_shows_its_segment_beside_the_season_s_points() {
    let db = after_three_weeks("segments.start_weeks = [1, 3]\n");
    assert_eq!(report(&db, "print standings", "team won season_won"), ["Larks 3 3.5", "Owls 1 8.5"]);
    assert_in_order(&db.run("print standings"), &["segment 2 of 2, from week 3"]);
}
