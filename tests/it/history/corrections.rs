use super::*;

const MOVES: &str = "week name figure before after";
const WEEK_TWO: &str = "2,Owls,Ann Lee,150,150\n";

on_both_engines!(a_notice_and_a_repeated_receipt_list_what_a_correction_moved);

fn a_notice_and_a_repeated_receipt_list_what_a_correction_moved(db: Db) {
    set_up(&db);
    db.run(&import(&db, WEEK_ONE));
    let line = format!("{CORRECTION} --command-id {}", uuid::Uuid::now_v7());
    let (dry, first) = (db.json(&format!("{CORRECTION} --dry-run")), db.json(&line));
    db.run(&import(&db, WEEK_TWO));
    let again = db.json(&line);
    assert_eq!(first["summary"], "Corrected Ann Lee's game 2 of week 1 from 171 to 151");
    for other in [dry, again] {
        assert_eq!((&other["summary"], &other["moved"]), (&first["summary"], &first["moved"]));
    }
    let moved = [
        "1 Owls match points 3 2",
        "1 Larks match points 0 1",
        "2 Ann Lee average 155 145",
        "2 Ann Lee handicap 36 44",
    ];
    assert_eq!(first["moved"].as_array().unwrap().len(), moved.len());
    assert_eq!(shown(&db, "notice 5", MOVES), moved);
    assert_has(&db.run("notice 5"), "Reason: Misread");
    db.run("undo 5");
    assert_eq!(shown(&db, "notice 7", MOVES)[0], "1 Owls match points 2 3");
    assert_has(&db.refused("notice 7 --as-of 6"), "there is no entry 7");
}

#[test]
fn a_correction_that_moves_nothing_says_so() {
    let printed = after_week_one().run("correct game 'Ann Lee' 170 --week 1 --game 2 --dry-run");
    assert_has(&printed, "No average, handicap, point or place moves.");
}

#[test]
fn a_correction_needs_a_reason() {
    assert_has(&after_week_one().refused("correct game 'Ann Lee' 170 --week 1 --game 2"), "--reason");
}

#[test]
fn later_handicaps_can_stay_as_they_were_bowled() {
    let db = after_week_one();
    db.run(&import(&db, WEEK_TWO));
    let before = db.table("averages");
    db.run(&format!("{CORRECTION} --keep-handicaps"));
    assert_eq!(shown(&db, "recap --week 2", "bowler average handicap"), ["Ann Lee 155 36"]);
    assert_eq!(db.table("explain average 'Ann Lee' --week 3")[0]["value"], *"147");
    db.run("undo");
    assert_eq!(db.table("averages"), before);
    assert_has(&db.run("explain average 'Ann Lee' --week 2"), "311 pins ÷ 2 games");
}

#[test]
fn a_corrected_ball_must_leave_the_later_ones_legal() {
    let db = league();
    db.run("record 'Ann Lee' 'X 7/ 9- X -8 8/ F6 X X X81' --week 1");
    let correct = |rest: &str| format!("correct ball 'Ann Lee' {rest} --week 1 --game 1 --reason Miscounted");
    for illegal in ["9 --frame 2 --ball 1", "7 --frame 1 --ball 1", "X --frame 3 --ball 1"] {
        assert_has(&db.refused(&correct(illegal)), "give the whole game instead, as in `correct game");
    }
    let summary = "Corrected frame 3 of Ann Lee's game 1 of week 1 from 9- to 8- (167 becomes 165)";
    assert_eq!(db.json(&correct("8 --frame 3 --ball 1"))["summary"], summary);
}

#[test]
fn an_undo_is_refused_by_naming_the_entry_in_its_way() {
    let db = after_week_one();
    db.run(CORRECTION);
    db.run(&CORRECTION.replace("151", "152"));
    assert_has(&db.refused("undo 5"), "entry 6 has since changed what entry 5 recorded");
    assert_has(&db.refused("undo 4"), "entry 6 uses what entry 4 created");
    assert_has(&db.refused("undo 3"), "entry 4 uses what entry 3 created");
    assert_has(&db.refused("undo 99"), "there is no entry 99");
    db.run("undo 6");
    assert_has(&db.refused("undo 6"), "already undone, by entry 7");
    db.run("undo 5");
    db.run("undo 4");
    assert_has(&db.refused("undo 8"), "entry 9 took away something that this needs");
}

#[test]
fn an_undone_import_can_be_imported_again_and_then_not_brought_back() {
    let db = after_week_one();
    let standings = db.table("standings");
    db.run("undo");
    assert_eq!(shown(&db, "standings", "won total_pins"), ["0 0", "0 0"]);
    db.run(&import(&db, WEEK_ONE));
    assert_eq!(db.table("standings"), standings);
    assert_has(&db.refused("undo 5"), "entry 6");
}

#[test]
fn undo_takes_back_one_ball_after_another() {
    let db = league();
    for ball in ["X", "7", "2"] {
        db.run(&format!("roll 'Ann Lee' {ball} --week 1 --game 1"));
    }
    db.run("undo");
    assert_eq!(
        db.json("undo")["summary"],
        "Undid entry 5: Recorded 7 in frame 2 of Ann Lee's game 1 of week 1"
    );
    db.run("roll 'Ann Lee' 9 / --week 1 --game 1");
    assert_eq!(shown(&db, "game 'Ann Lee' --week 1 --game 1", "marks score")[..2], ["X 20", "9/ "]);
}
