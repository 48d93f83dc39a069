//! Ball by ball.

use serde_json::json;

use super::*;

on_both_engines!(every_ball_is_one_event, a_stale_scorer_gets_a_conflict);

const ANN: &str = "'Ann Lee' --week 1 --game 1";

fn every_ball_is_one_event(db: Db) {
    set_up(&db);
    let before = count(&db, "events");
    assert!(db.run(&format!("roll {ANN} X 8[7-10] /")).contains("20 │"));
    assert_eq!(count(&db, "events"), before + 3);

    let card = db.json(&format!("game {ANN}"));
    assert_eq!((&card["total"], &card["highest_possible"]), (&json!(null), &json!(280)));
    assert_eq!(card["frames"][1]["splits"], json!([true, false]));
    assert_eq!(cells(&db.table("averages")[..1], "bowler games"), ["Ann Lee 0"]);

    db.run(&format!("roll {ANN} F 9 - - X X X X X X X X"));
    assert_eq!(db.json(&format!("game {ANN}"))["total"], 219);
    assert_eq!(cells(&db.table("averages")[..1], "bowler pins"), ["Ann Lee 219"]);
}

fn a_stale_scorer_gets_a_conflict(db: Db) {
    set_up(&db);
    let seen = db.json(&format!("roll {ANN} 7 --expected-version 0"))["cards"][0]["version"].clone();
    let now = db.json(&format!("roll {ANN} 2 --expected-version {seen}"))["cards"][0]["version"].clone();
    let conflict = db.refused(&format!("roll {ANN} 2 --expected-version {seen}"));
    assert!(
        conflict.contains(&format!("Ann Lee's game 1 of week 1 is at version {now}, not {seen}")),
        "{conflict}"
    );
    assert!(db.refused(&format!("roll {ANN} 2 --expected-entry 4")).contains("version 5, not 4"));
}

#[test]
fn an_illegal_ball_records_none_of_its_command() {
    let db = league();
    assert!(db.refused(&format!("roll {ANN} X 11")).contains("give 0 to 10"));
    assert!(db.refused(&format!("roll {ANN} 6 5")).contains("give 0 to 4"));
    assert!(db.refused(&format!("roll {ANN} {}", "X ".repeat(13))).contains("over"));
    assert!(db.refused("roll 'Ann Lee' X --week 1 --game 3").contains("has 2 games"));
    assert_eq!(count(&db, "entries"), 3);
}

#[test]
fn the_roster_gives_positions_whoever_rolls_first() {
    let db = league();
    db.run("roll 'Bo Ito' X --week 1 --game 1");
    assert!(db.refused("roll 'Ed Price' X --week 1 --game 1").contains("name the team"));
    db.run("roll 'Ed Price' X --week 1 --game 1 --team Owls");
    db.run("roll 'Ed Price' X --week 1 --game 1");
    assert_eq!(cells(&db.table("recap --week 1"), "team bowler"), ["Owls Ed Price", "Owls Bo Ito"]);
    assert!(db.refused(&format!("roll {ANN} X")).contains("2 positions"));
}

#[test]
fn a_rolls_file_is_an_event_a_line() {
    let db = league();
    let before = count(&db, "events");
    db.file(
        "rolls.txt",
        "Ed Price\t10\nCy Novak\t4\nCy Novak\t5\n".repeat(10) + "Ed Price\t10\nEd Price\t10\n",
    );
    let line = "import rolls rolls.txt --week 1 --game 2 --team Owls";
    db.run(line);
    assert_eq!(count(&db, "events"), before + 32);
    assert_eq!(
        cells(&db.table("recap --week 1"), "team bowler game2"),
        ["Owls Ed Price 300", "Larks Cy Novak 90"]
    );
    assert!(db.run(line).starts_with("Nothing to record"));
}

#[test]
fn a_total_can_be_typed_in_and_a_sheet_finishes_a_live_game() {
    let db = league();
    db.run("record 'Bo Ito' 187 a --week 1");
    db.run(&format!("roll {ANN} X X"));
    db.run(&import(&db, "1,Owls,Ann Lee,X X X X X X X X X XX9,\n"));
    assert!(db.run(&import(&db, "1,Owls,Ann Lee,299,\n")).starts_with("Nothing to record"));
    assert_eq!(cells(&db.table("recap --week 1"), "bowler game1 game2"), ["Ann Lee 299 ", "Bo Ito 187 a170"]);
}
