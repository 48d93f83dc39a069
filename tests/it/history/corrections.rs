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
        assert_has(&db.refused(&correct(illegal)), "to give the whole game, use `pinfall correct game`");
    }
    let summary = "Corrected frame 3 of Ann Lee's game 1 of week 1 from 9- to 8- (167 becomes 165)";
    assert_eq!(db.json(&correct("8 --frame 3 --ball 1"))["summary"], summary);
}

#[test]
fn an_undo_is_refused_by_naming_the_entry_in_its_way() {
    let db = after_week_one();
    db.run(CORRECTION);
    db.run(&CORRECTION.replace("151", "152"));
    assert_has(&db.refused("undo 5"), "the same thing was changed again later (\"Corrected Ann Lee");
    assert_has(&db.refused("undo 5"), "`pinfall undo 6`");
    assert_has(&db.refused("undo 4"), "`pinfall undo 6`");
    assert_has(&db.refused("undo 3"), "`pinfall undo 4`");
    assert_has(&db.refused("undo 99"), "there is no entry 99");
    db.run("undo 6");
    assert_has(&db.refused("undo 6"), "already undone: to bring it back, use `pinfall undo 7`");
    db.run("undo 5");
    db.run("undo 4");
    assert_has(&db.refused("undo 8"), "`pinfall undo 9`");
}

#[test]
fn an_undone_import_can_be_imported_again_and_then_not_brought_back() {
    let db = after_week_one();
    let standings = db.table("standings");
    db.run("undo");
    assert_eq!(shown(&db, "standings", "won total_pins"), ["0 0", "0 0"]);
    db.run(&import(&db, WEEK_ONE));
    assert_eq!(db.table("standings"), standings);
    assert_has(&db.refused("undo 5"), "Ann Lee is in game 1 of week 1 twice");
}

#[test]
fn undo_takes_back_one_ball_after_another() {
    let db = league();
    for ball in ["X", "7", "2"] {
        db.run(&format!("roll 'Ann Lee' {ball} --week 1 --game 1"));
    }
    db.run("undo");
    assert_eq!(db.json("undo")["summary"], "Undid: Recorded 7 in frame 2 of Ann Lee's game 1 of week 1");
    db.run("roll 'Ann Lee' 9 / --week 1 --game 1");
    assert_eq!(shown(&db, "game 'Ann Lee' --week 1 --game 1", "marks score")[..2], ["X 20", "9/ "]);
}

#[test]
fn kept_handicaps_follow_the_order_bowled_and_not_the_weeks_numbers() {
    let db = league();
    db.run("record 'Ann Lee' 100 100 --week 2 --yes");
    db.run("record 'Ann Lee' 150 150 --week 1 --date 2026-09-16");
    db.run("correct game 'Ann Lee' 200 --week 2 --game 1 --reason Misread --keep-handicaps");
    assert_eq!(shown(&db, "recap --week 1", "average handicap"), ["100 80"]);

    db.run("record 'Bo Ito' 150 150 --week 2");
    db.run("record 'Bo Ito' 100 100 --week 3");
    db.run("correct bowler 'Bo Ito' --week 3 --to-week 1 --reason Misfiled --keep-handicaps");
    assert_eq!(shown(&db, "recap --week 2", "bowler average")[1], "Bo Ito 180");
}

#[test]
fn a_newcomers_own_night_follows_its_correction_even_where_handicaps_are_kept() {
    let db = after_week_one();
    db.run("record 'Di Silva' 150 150 --week 2");
    db.run("correct game 'Di Silva' 140 --week 1 --game 1 --reason Misread --keep-handicaps");
    assert_eq!(shown(&db, "recap --week 1", "bowler average")[3], "Di Silva 135");
    assert_eq!(shown(&db, "recap --week 2", "bowler average"), ["Di Silva 125"]);
}

#[test]
fn a_bowled_score_is_never_swapped_onto_a_vacancy() {
    let db = league();
    db.run(&import(&db, "1,Owls,Ann Lee,187,\n1,Owls,Vacant,v,\n"));
    let refusal = db.refused("correct bowler vacant --team Owls --week 1 --to 'Ann Lee' --reason Test");
    assert_has(&refusal, "a score needs a bowler's name");
}

#[test]
fn an_undo_never_gives_two_the_same_number() {
    let db = league();
    db.run("people edit 'Ann Lee' --member-id 55-1");
    db.run("people edit 'Ann Lee' --member-id 55-2");
    db.run("people edit 'Bo Ito' --member-id 55-1");
    assert_has(&db.refused("undo 5"), "two people would have the member number 55-1");

    db.run("team add Cats");
    db.run("undo");
    db.run("team add Dogs");
    assert_has(&db.refused("undo 8"), "two teams would have the number 3");
}

#[test]
fn a_change_to_set_up_is_a_correction_only_where_it_reaches_a_bowled_night() {
    let db = after_week_one();
    for line in ["roster move 'Ann Lee' --to Larks --from-week 1", "team division Owls East"] {
        assert_has(&db.refused(line), "needs a reason");
    }
    db.run("roster move 'Ann Lee' --to Larks --reason 'She asked to'");
    db.run("team division Owls East --reason 'Left out'");
    assert_has(&db.run("notice 5"), "Notice of a change");
    assert_has(&db.run("notice 6"), "Notice of a correction");
}

#[test]
fn a_substitute_in_mid_game_keeps_their_handicap_too() {
    let db = after_week_one();
    db.run("match substitute 'Ann Lee' --by 'Di Silva' --after-frame 4 --score 170 --week 2 --game 1");
    db.run("record 'Bo Ito' 190 --week 2");
    let week_two = || {
        shown(&db, "explain match Owls --week 2", "topic value")
            .into_iter()
            .find(|step| step.starts_with("shared"))
    };
    let before = week_two().unwrap();
    db.run("correct game 'Di Silva' 220 --week 1 --game 1 --reason Misread --keep-handicaps");
    assert_eq!(week_two().unwrap(), before);
}

#[test]
fn a_team_handicap_is_not_said_to_be_kept_through_a_change_of_its_rules() {
    let db = after_week_one();
    let change = "rules set handicap.method=team-basis --reason Bylaws --keep-handicaps";
    assert_has(&db.refused(change), "from a later week, give --from-week");
}
