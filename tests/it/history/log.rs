use super::*;

on_both_engines!(the_log_reads_as_sentences_on_any_page);

fn the_log_reads_as_sentences_on_any_page(db: Db) {
    set_up(&db);
    db.run(&import(&db, WEEK_ONE));
    for line in [
        "roll 'Cy Novak' X 7 --week 2 --game 1",
        "roll 'Cy Novak' / --week 2 --game 1",
        "undo",
        CORRECTION,
        "people edit 'Ann Lee' --name 'Ann Park' --member-id 77-123",
        "correct bowler 'Bo Ito' --to 'Ed Price' --week 1 --reason Substitute",
        "void 'Di Silva' --week 1 --game 2 --reason Left",
        "rules set handicap.percent=90 --from-week 2 --reason Voted",
        "team rename Larks Wrens",
        "undo 8",
    ] {
        db.run(line);
    }
    let log = db.table("log");
    assert_eq!(
        cells(&log[3..], "summary"),
        [
            "Recorded 8 games for week 1 (from scores.csv)",
            "Recorded X 7 in frames 1 to 2 of Cy Novak's game 1 of week 2",
            "[Undone by entry 7] Recorded / in frame 2 of Cy Novak's game 1 of week 2",
            "[Undoes entry 6] Undid: Recorded / in frame 2 of Cy Novak's game 1 of week 2",
            "[Undone by entry 14] Corrected Ann Lee's game 2 of week 1 from 171 to 151",
            "Renamed Ann Lee to Ann Park, and changed their member number",
            "Moved Bo Ito's games 1 and 2 of week 1 to Ed Price",
            "Voided Di Silva's game 2 of week 1 (131)",
            "Changed the handicap percentage from 80% to 90% from week 2 on",
            "Renamed the team Larks to Wrens",
            "[Undoes entry 8] Undid: Corrected Ann Lee's game 2 of week 1 from 171 to 151",
        ]
    );
    assert_eq!(db.run("log --first 0 --format csv"), "entry,recorded_at,actor,summary,reason\n");
    for entry in 1..=log.len() {
        assert_eq!(db.table(&format!("log --after {} --first 1", entry - 1)), log[entry - 1..entry]);
    }
    assert_eq!(db.table("log --before 12 --last 5"), log[6..11]);

    let entries = |filters: &str| shown(&db, &format!("log {filters}"), "entry").join(" ");
    assert_eq!(entries("--bowler 'Ann Park'"), "2 4 8 9 14");
    assert_eq!(entries("--bowler 'Bo Ito' --last 2"), "4 10");
    assert_eq!(entries("--week 2"), "3 5 6 7");
    assert_eq!(entries("--team Wrens --week 1"), "3 4 11");
    assert_eq!(entries("--date 2001-01-01"), "");
    assert_eq!(entries("--as-of 2"), "1 2");
    assert_eq!(shown(&db, "log --events 8", "type data"), [r#"ScoreCorrected {"score":{"bowled":151}}"#]);
}

#[test]
fn a_change_to_several_periods_of_the_rules_says_what_it_was() {
    let db = league();
    db.run("rules set handicap.percent=90 --from-week 2 --reason Voted");
    db.run("rules set handicap.basis=230 --from-week 1 --reason Misread");
    assert_eq!(
        shown(&db, "log --last 1", "summary"),
        ["Changed the handicap basis from 200 to 230 and changed the later weeks' rules to match"]
    );
}

#[test]
fn the_log_can_keep_to_the_day_of_recording() {
    let db = league();
    let first = &db.table("log")[0];
    let day = first["recorded_at"].parse::<chrono::DateTime<chrono::Local>>().unwrap().date_naive();
    assert_eq!(&db.table(&format!("log --date {day}"))[0], first);
    assert!(db.table(&format!("log --date {}", day + chrono::Days::new(2))).is_empty());
}
