//! A write that is almost certainly wrong records nothing until it is confirmed, whichever way it comes in.

use serde_json::json;

use super::{assert_asks, assert_refused, assert_warns, bowl, report, schedule, singles};
use crate::support::Db;

fn scores(db: &Db, rows: &str) -> String {
    format!("import scores {}", db.file("night.csv", format!("week,team,bowler,game1\n{rows}\n")))
}

#[test]
fn typed_and_imported_scores_get_the_same_questions() {
    for (before, typed, row, words) in [
        ("week announce 1 Hello", "'Bowler A' 0 --week 1", "1,A,Bowler A,0", "a game of 0 in week 1"),
        ("match forfeit A --week 1", "'Bowler A' 150 --week 1", "1,A,Bowler A,150", "A forfeited in week 1"),
        ("team carry A --week 1 --won 1 --lost 0", "'Bowler A' 150 --week 1", "1,A,Bowler A,150", "moved in"),
        ("week announce 1 Hello", "'Bowler A' 150 --week 1 --team B", "1,B,Bowler A,150", "Bowler A is on A"),
        ("week announce 1 Hello", "'Bowler A' 150 --week 3", "3,A,Bowler A,150", "nothing is recorded for"),
    ] {
        for is_typed in [true, false] {
            let db = singles("AB");
            schedule(&db, "1AB 2AB 3AB");
            db.run(before);
            assert_asks(&db, &if is_typed { format!("record {typed}") } else { scores(&db, row) }, words);
        }
    }
}

#[test]
fn a_low_game_is_recorded_and_listed_in_check() {
    let db = singles("AB");
    schedule(&db, "1AB");
    assert_warns(&db, &scores(&db, "1,A,Bowler A,17\n1,B,Bowler B,150"), "Bowler A has 17");
    assert!(db.run("check").contains("Bowler A"));
}

#[test]
fn what_was_confirmed_is_not_asked_about_again() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB");
    assert_asks(&db, &scores(&db, "1,A,Bowler A,0\n1,B,Bowler B,150"), "a game of 0");
    db.run(&scores(&db, "1,A,Bowler A,0\n1,B,Bowler B,150\n2,A,Bowler A,140"));
    assert_asks(&db, "rules set handicap.percent=0 --from-week 3", "removes all handicap");
    db.run("rules set vacancy.score=130 --from-week 3");
}

#[test]
fn unlikely_carried_figures_need_confirming() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB 4AB");
    assert_asks(&db, "roster carry 'Bowler A' --pins 2 --games 320", "not swapped");
    assert_asks(
        &db,
        "team carry A --week 2 --won 12 --lost 0",
        "the rules offer 2 from week 1 through week 2",
    );
    assert_asks(&db, "record 'Bowler A' 150 --week 2", "each counts twice");
    assert_asks(&db, "rules set segments.start_weeks=1,16", "the schedule ends with week 4");
}

#[test]
fn carried_points_are_held_against_what_their_own_half_offered() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB 4AB");
    db.run("rules set segments.start_weeks=1,3");
    db.run("team carry A --week 3 --won 1 --lost 0");
    assert_asks(&db, "team carry B --week 3 --won 1 --lost 2", "the rules offer 1 from week 3");
}

#[test]
fn standings_under_too_late_a_week_are_replaced_by_the_right_ones() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB 4AB");
    let file = db.file("standings.csv", "team,won,lost\nA,2,0\nB,0,2\n");
    db.run(&format!("import standings {file} --week 3"));
    assert_refused(&db, &format!("import standings {file} --week 2"), "recorded through week 3, not 2");
    db.run(&format!("import standings {file} --week 2 --correct --reason 'The wrong week'"));
    bowl(&db, 3, "A100 B200");
    assert_eq!(report(&db, "standings", "team won lost"), ["A 2 1", "B 1 2"]);
    db.run("verify");
}

#[test]
fn a_file_with_nothing_to_record_is_never_called_recorded() {
    let db = singles("AB");
    schedule(&db, "1AB");
    assert_refused(&db, &scores(&db, "1,A,Bowler A,\n1,B,Bowler B,"), "this sheet has no scores");
    let known = db.file("known.csv", "team,bowler,game1\nA,Bowler A,150\n");
    assert_refused(&db, &format!("import roster {known} --yes"), "use `pinfall import scores`");
    let new = db.file("new.csv", "team,bowler,game1\nC,Bowler C,150\n");
    assert_asks(&db, &format!("import roster {new}"), "this file has scores");
}

#[test]
fn the_api_refuses_a_probable_mistake_until_it_is_confirmed() {
    let db = singles("AB");
    schedule(&db, "1AB");
    let token = db.account("Pat", "administrator");
    let server = db.serve();
    let zero = |query: &str| {
        let body = json!({"bowler": "Bowler A", "scores": ["0"], "week": 1});
        server.client(&token).post(&format!("/api/v1/leagues/Singles/record{query}"), body)
    };
    let refusal = zero("").problem(422, "needs_confirming");
    assert!(refusal["detail"].as_str().unwrap().contains("confirm=true"), "{refusal}");
    assert_eq!(zero("?dry_run=true").ok()["needs_confirming"], true);
    assert_eq!(db.table("log").len(), 3);
    assert_eq!(zero("?confirm=true").ok()["entry"], 4);
}

#[test]
fn a_night_is_due_by_the_leagues_own_time_zone() {
    // These zones are 25 hours apart, so the eastern one's tomorrow is always two days or more away in the other.
    let eastern_today = chrono::Utc::now().with_timezone(&chrono_tz::Pacific::Kiritimati).date_naive();
    let db = singles("AB");
    db.run(&format!("schedule generate --weeks 2 --first-date {}", eastern_today.succ_opt().unwrap()));
    assert_refused(&db, "league time-zone Samoa", "such as America/Chicago");
    db.run("league time-zone 'pacific/pago pago'");
    assert_refused(&db, "record 'Bowler A' 150 --week 1", "it is not until");
    db.run("league time-zone Pacific/Kiritimati");
    db.run("record 'Bowler A' 150 --week 1");
}

#[test]
fn scores_that_are_dated_in_the_future_need_confirming() {
    let db = singles("AB");
    let next_month = chrono::Local::now().date_naive() + chrono::Days::new(30);
    assert_asks(&db, &format!("record 'Bowler A' 150 --week 1 --date {next_month}"), "still to come");
    db.run("correct game 'Bowler A' 160 --week 1 --game 1 --reason Misread");
}

#[test]
fn a_payout_that_overdraws_the_prize_fund_needs_confirming() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB 4AB");
    db.run("money set money.weekly.prize=8 prizes.places=100%");
    db.run("money opening bank 100");
    bowl(&db, 1, "A200 B100");
    assert_asks(&db, "money hand-over --by bank", "from the prize fund, which has only");
}

#[test]
fn a_problem_with_a_whole_night_is_said_once() {
    let db = crate::recording::league();
    db.run("match postpone Owls --week 1");
    assert_eq!(db.refused("record 'Ann Lee' 150 150 --week 1").matches("was postponed").count(), 1);
}

#[test]
fn scores_that_take_the_date_of_an_unfinished_pre_bowl_need_confirming() {
    let db = crate::recording::league();
    db.run("roll 'Ann Lee' X X 7 --week 1 --game 1 --date 2026-09-03");
    assert_asks(&db, "record 'Ann Lee' 144 --week 1 --game 2 --date 2026-09-03", "they didn't finish");
}
