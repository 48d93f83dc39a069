//! Every page and report agrees on which night is tonight.

use super::*;
use crate::recording::cells;

fn record_all(db: &Db, week: u8, bowlers: &[&str], pins: u16) {
    let rows = bowlers.iter().map(|bowler| format!("{week},{bowler},{pins},{pins}\n"));
    let sheet = format!("week,bowler,game1,game2\n{}", String::from_iter(rows));
    db.run(&format!("import scores {}", db.file("scores.csv", sheet)));
}

/// Week 1 is bowled, and everyone's average is 150.
fn after_one_week(nights: &[i64]) -> Db {
    let db = league(nights);
    record_all(&db, 1, &[OWLS, LARKS].concat(), 150);
    db
}

fn target(db: &Db, bowler: &str) -> String {
    cells(&db.table(&format!("targets '{bowler}'")), "week average to_raise so_far")
        .concat()
        .trim()
        .to_owned()
}

#[track_caller]
fn assert_says(phone: &Phone, part: &str) {
    assert!(phone.words().contains(part), "no {part:?} in: {}", phone.words());
}

#[test]
fn one_saved_game_moves_nobody_on_to_next_week() {
    let db = after_one_week(&[-7, 0, 7]);
    db.run("record 'Ann Lee' 210 --week 2");
    // 604 in four games averages 151.
    assert_eq!([target(&db, "Ann Lee"), target(&db, "Fay Lund")], ["2 150 304 210", "2 150 304"]);
    assert_eq!(db.table("print scores-sheet")[0]["week"], *"2");

    let mut phone = Phone::of(&db, "secretary");
    assert_says(phone.open(""), "Tonight: week 2");
    assert_says(&phone, "Results of week 1");
    assert_says(phone.follow("Larks"), "Tonight: week 2");
    for bowler in ["Ann Lee", "Fay Lund"] {
        assert_says(phone.open("/averages").follow(bowler), "Lanes 3–4");
        assert_says(&phone, "Handicap63");
        assert_says(&phone, "A 304 series raises the average");
    }

    record_all(&db, 2, &LARKS, 160);
    assert_eq!([target(&db, "Bo Ito"), target(&db, "Fay Lund")], ["2 150 304", "3 155 316"]);
    assert_says(phone.open("").follow("Larks"), "Next: week 3");
}

#[test]
fn league_night_is_the_default_while_last_week_is_on_paper() {
    let db = league(&[-7, 0, 7]);
    let mut phone = Phone::of(&db, "secretary");
    assert_says(phone.open("/night"), "This is tonight's week. Week 1 still lacks scores.");
    assert_says(phone.open("/lanes"), "Week 2");
    assert_says(phone.open("/scoreboard"), "Owls against Larks Week 2");
    assert_eq!(cells(&db.table("targets 'Ann Lee'"), "week"), ["2"]);
}

#[test]
fn a_night_that_is_over_is_not_next_though_its_scores_are_still_due() {
    let db = after_one_week(&[-10, -3, 4]);
    db.run("record 'Ann Lee' 150 150 --week 2");
    let mut phone = Phone::of(&db, "secretary");
    assert_says(phone.open(""), "Next: week 3");
    assert_says(phone.follow("Larks"), "Next: week 3");
    assert!(phone.open("/night").page.text().contains("data-week=\"2\""));
}

#[test]
fn a_pre_bowl_neither_turns_the_tv_nor_is_given_a_target() {
    for nights in [[-7, 0, 7, 14], [-3, 4, 11, 18]] {
        let db = after_one_week(&nights);
        db.run(&format!("record 'Bo Ito' 150 150 --week 2 --date {}", in_days(-1)));
        db.run(&format!("roll 'Ann Lee' X --week 3 --game 1 --date {}", in_days(0)));
        let shown = if nights[1] == 0 { 2 } else { 1 };
        assert_says(
            Phone::of(&db, "secretary").open("/scoreboard"),
            &format!("Owls against Larks Week {shown}"),
        );
        assert_eq!(target(&db, "Bo Ito"), "3 150 306");
    }
}

#[test]
fn a_make_up_is_next_for_its_teams_when_it_comes_first() {
    let db = league(&[-14, -7, 7]);
    db.run(&format!("match postpone Owls --week 1 --until {}", in_days(2)));
    record_all(&db, 2, &[OWLS, LARKS].concat(), 150);
    assert_says(Phone::of(&db, "secretary").open("").follow("Owls"), "Next: week 1");
}

#[test]
fn blank_sheets_are_for_the_last_week_while_it_lacks_scores() {
    let db = league(&[-7]);
    record_all(&db, 1, &OWLS, 150);
    assert_eq!(db.table("print scores-sheet")[0]["week"], *"1");
}
