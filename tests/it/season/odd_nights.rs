//! Postponements, forfeits, rulings and partial games.

use super::{assert_refused, bowl, report, schedule, singles};
use crate::support::Db;

const POINTS: &str = "team won lost unearned pending";

fn two_weeks() -> Db {
    let db = singles("AB");
    schedule(&db, "1AB 2AB");
    db
}

#[test]
fn a_postponed_match_without_a_date_asks_for_one_when_it_is_bowled() {
    let db = two_weeks();
    db.run("match postpone B --week 1");
    bowl(&db, 2, "A200 B100");
    assert_eq!(report(&db, "standings", POINTS), ["A 1 0 0 1", "B 0 1 0 1"]);
    assert_refused(&db, "record 'Bowler A' 150 --week 1", "need the day that they were bowled");
    assert_refused(&db, "match postpone A --week 3", "not on the schedule");
}

#[test]
fn a_newcomers_make_up_for_another_team_leaves_their_first_night_as_it_was() {
    let db = two_weeks();
    db.run("record Nia 100 --team A --week 1 --add-bowlers");
    db.run("record Nia 200 --team B --week 1 --date 2026-09-04");
    assert_eq!(report(&db, "recap --week 1", "team average"), ["A 100", "B 100"]);
}

#[test]
fn a_declared_forfeit_keeps_the_bowlers_games_and_can_be_taken_back() {
    let db = two_weeks();
    bowl(&db, 1, "A200 B139");
    assert_refused(&db, "match forfeit A --week 1", "needs a reason");
    assert_refused(&db, "match forfeit A --week 1 --games 2", "no game 2");
    db.run("match forfeit A --week 1 --reason 'Fees unpaid'");
    assert_eq!(report(&db, "standings", POINTS), ["B 0 0 1 0", "A 0 1 0 0"]);
    assert_eq!(report(&db, "averages", "pins"), ["200", "139"]);
    db.run("match forfeit A --week 1 --opponent wins --reason 'Board vote'");
    assert_eq!(report(&db, "standings", POINTS), ["B 1 0 0 0", "A 0 1 0 0"]);
    db.run("match forfeit B --week 1 --reason 'Fees unpaid'");
    assert_eq!(report(&db, "standings", POINTS), ["A 0 1 0 0", "B 0 1 0 0"]);
    db.run("match forfeit A --week 1 --remove --reason Paid");
    assert_eq!(report(&db, "standings", POINTS), ["A 1 0 0 0", "B 0 1 0 0"]);
}

#[test]
fn a_ruling_replaces_the_points_until_it_is_taken_back() {
    let db = two_weeks();
    bowl(&db, 1, "A200 B100");
    assert_refused(&db, "match ruling B --week 1 --won 1", "needs a reason");
    assert_refused(
        &db,
        "match ruling B --week 1 --won 1 --opponent-won 0.5 --reason Vote",
        "1.5 can't be given",
    );
    db.run("match ruling B --week 1 --won 0.5 --opponent-won 0 --reason Vote");
    assert_eq!(report(&db, "standings", "team won lost scratch_pins"), ["B 0.5 0.5 100", "A 0 1 200"]);
    db.run("match ruling A --week 1 --remove --reason Appeal");
    assert_eq!(report(&db, "standings", POINTS), ["A 1 0 0 0", "B 0 1 0 0"]);
}

#[test]
fn a_partial_game_takes_its_frames_from_the_card_from_marks_or_as_a_count() {
    let db = two_weeks();
    db.run("roll 'Bowler A' X 7 / 9 - --week 1 --game 1");
    db.run("match partial 'Bowler A' --week 1 --game 1 --cause injured");
    let late = "match partial 'Bowler B' --week 1 --game 1 --cause late";
    db.run(&format!("{late} --marks '9- 9- 9- 9- 9- 9- XXX'"));
    assert_eq!(report(&db, "recap --week 1", "game1"), ["i146", "i126"]);
    assert_eq!(report(&db, "standings", "scratch_pins"), ["146", "0"], "the fourth frame is too late");

    assert_refused(&db, &format!("{late} --pins 130 --frames 8"), "--correct");
    assert_refused(&db, &format!("{late} --pins 130 --frames 10"), "1 to 9 frames");
    assert_refused(&db, &format!("{late} --pins 31 --frames 1"), "not a possible score");
    assert_refused(&db, late, "--marks");
    db.run(&format!("{late} --pins 130 --frames 8 --correct --reason Misread"));
    assert_eq!(report(&db, "standings", "team won scratch_pins"), ["B 1 158", "A 0 146"]);
    assert_eq!(report(&db, "averages", "games"), ["0", "0"]);

    let shared = "match substitute 'Bowler A' --week 1 --game 1 --after-frame 3 --score 150";
    assert_refused(&db, &format!("{shared} --by 'Bowler B'"), "already in game 1");
}

#[test]
fn with_equally_many_missing_those_present_meet_and_the_winners_take_the_empty_position() {
    let db = singles("AB");
    db.run("rules set team_size=2 points.bowler_game=1");
    schedule(&db, "1AB");
    db.file("night.csv", "week,team,bowler,game1\n1,A,Bowler A,160\n1,A,,v\n1,B,Nia,a\n1,B,Bowler B,165\n");
    db.run("import scores night.csv --add-bowlers");
    // A has 160 + 120, and B has 110 + 165.
    assert_eq!(report(&db, "recap --week 1", "points"), ["0", "0", "0", "1"]);
    assert_eq!(report(&db, "standings", POINTS), ["A 2 1 0 0", "B 1 2 0 0"]);
}

#[test]
fn a_forfeited_games_target_counts_in_the_series_whether_or_not_it_has_scores() {
    for (second, won) in [(279, "1"), (280, "2")] {
        let db = singles("AB");
        db.run("rules set games=2 points.series=1");
        schedule(&db, "1A 1B");
        db.run("match forfeit A --week 1 --games 1");
        db.run(&format!("record 'Bowler A' {second} --week 1 --game 2"));
        assert_eq!(report(&db, "standings", "team won")[0], format!("A {won}"));
    }
}

#[test]
fn a_newcomers_first_night_goes_by_the_week_where_make_ups_do() {
    let db = singles("AB");
    db.run("rules set average.makeups=scheduled-week average.newcomers=first-night");
    db.run("roster average 'Bowler A' --remove");
    schedule(&db, "1AB 2AB 3AB");
    db.run("record 'Bowler A' 100 --week 1 --date 2026-09-10");
    bowl(&db, 2, "A200");
    bowl(&db, 3, "A150");
    assert_eq!(report(&db, "recap --week 3", "average"), ["100"]);
}
