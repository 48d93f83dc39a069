//! What a write does beyond what was asked is reported, though it is no correction.

use serde_json::{Value, json};

use super::*;

const WEEK_TWO: &str =
    "2,Owls,Ann Lee,150,150\n2,Owls,Bo Ito,180,180\n2,Larks,Cy Novak,160,160\n2,Larks,Di Silva,130,130\n";

fn moved(receipt: &Value) -> Vec<String> {
    let told = |it: &Value| {
        format!("{} {} {} {} {}", it["week"], it["name"], it["figure"], it["before"], it["after"])
    };
    receipt["moved"].as_array().unwrap().iter().map(|it| told(it).replace('"', "")).collect()
}

#[test]
fn an_undated_make_up_lists_the_later_night_that_it_moves_by_total_or_by_ball() {
    let db = league();
    assert_eq!(db.json(&format!("{} --yes", import(&db, WEEK_TWO)))["moved"], json!([]));
    assert_eq!(db.json("record 'Ann Lee' 190 190 --week 1 --date 2026-09-16 --dry-run")["moved"], json!([]));
    let record = "record 'Ann Lee' 190 190 --week 1 --command-id 00000000-0000-0000-0000-000000000001";
    let receipt = db.json(record);
    assert_has(&moved(&receipt).join("\n"), "2 Ann Lee handicap 40 8");
    assert_eq!((&receipt["is_correction"], moved(&db.json(record))), (&json!(false), moved(&receipt)));

    db.run("record 'Bo Ito' 200 --week 1");
    assert_eq!(db.json("roll 'Bo Ito' X X X X X X X X X X X --week 1 --game 2")["moved"], json!([]));
    assert_has(&moved(&db.json("roll 'Bo Ito' X --week 1 --game 2")).join("\n"), "2 Bo Ito average 180 250");
}

#[test]
fn one_correction_dates_a_whole_match_and_leaves_a_pre_bowl_alone() {
    let db = league();
    db.run("record 'Cy Novak' 150 170 --week 1 --date 2026-09-01");
    db.run(&format!("{} --yes", import(&db, WEEK_TWO)));
    assert_has(
        &db.refused("correct date Owls 2026-09-23 --week 3 --reason Test"),
        "Owls has no scores in week 3",
    );
    db.run(&import(&db, "1,Owls,Ann Lee,190,190\n1,Owls,Bo Ito,200,a\n1,Larks,Di Silva,120,131\n"));
    let correct = "correct date Larks 2026-09-16 --week 1 --reason Make-up";
    assert_eq!(db.json(&format!("{correct} --dry-run"))["events"], 6);
    let receipt = db.json(correct);
    assert_has(&moved(&receipt).join("\n"), "2 Ann Lee handicap 8 40");
    let dates = |bowler| db.run(&format!("explain average '{bowler}' --through 2"));
    assert_has(&dates("Di Silva"), "2026-09-16");
    assert_has(&dates("Cy Novak"), "2026-09-01");
    assert_eq!(db.json("correct date Owls 2026-09-17 --week 1 --alone --reason Test")["events"], 4);
}

#[test]
fn a_merge_in_last_season_keeps_the_bowler_on_this_seasons_roster() {
    let db = after_week_one();
    db.run("season next 2027-28");
    db.run("roster leave 'Ann Lee' --from-week 2");
    db.run("roster join 'Annabel Lee' --team Owls --from-week 2 --add-bowlers");
    db.run("people merge 'Annabel Lee' --into 'Ann Lee' --season 2026-27 --reason 'One person'");
    assert!(shown(&db, "roster list --week 2", "team bowler").contains(&"Owls Ann Lee".into()));
    db.run("undo");
    assert!(shown(&db, "roster list --week 2", "team bowler").contains(&"Owls Annabel Lee".into()));
}

#[test]
fn a_far_score_is_questioned_and_stays_in_check_until_it_is_confirmed() {
    let db = after_week_one();
    assert_has(
        &db.json("record 'Ann Lee' 17 171 --week 2")["warnings"].to_string(),
        "Ann Lee has 17 in game 1",
    );
    db.run("record 'Ann Lee' 150 150 --week 3");
    let is_doubted = || shown(&db, "check", "kind week").contains(&"far_from_average 2".into());
    assert!(is_doubted());
    assert_has(&db.run("confirm 'Ann Lee' --week 2 --game 1"), "Confirmed 17 for Ann Lee");
    assert!(!is_doubted());
    db.run("undo");
    assert!(is_doubted());
}

#[test]
fn a_correction_names_the_entering_average_that_came_from_it() {
    let db = after_week_one();
    db.run("season next 2027-28 --minimum-games 2");
    let warnings = db.json(&format!("{CORRECTION} --season 2026-27"))["warnings"].to_string();
    assert_has(
        &warnings,
        "Ann Lee's average is now 145, and their entering average in 2027-28 came from it and stays 155",
    );
}

#[test]
fn someone_new_with_a_known_name_is_questioned_or_kept_apart() {
    let db = league();
    let join = "roster join 'Ed Price' --average 99 --add-bowlers";
    assert_has(&db.json(&format!("{join} --dry-run"))["warnings"].to_string(), "--namesake");
    db.run(&format!("{join} --namesake --member-id 7-1"));
    let averages = shown(&db, "roster list", "entering_average");
    assert_eq!(averages[4..], ["170", "99"]);
}

#[test]
fn a_roll_offs_winner_is_first_in_the_table_and_in_its_explanation() {
    let db = league();
    db.run("week drop 3");
    db.run("week drop 2");
    db.run(&import(&db, WEEK_ONE));
    db.run("match ruling Owls --won 1.5 --week 1 --reason Test");
    let second = shown(&db, "standings", "team").pop().unwrap();
    db.run(&format!("season roll-off {second}"));
    db.run("season close");
    assert_eq!(shown(&db, "standings", "place team")[0], format!("1 {second}"));
    assert_has(&db.run(&format!("explain place {second}")), "won the roll-off");
}
