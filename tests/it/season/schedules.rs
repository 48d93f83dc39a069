//! Generated schedules, position rounds, and weeks that move.

use super::{assert_asks, assert_refused, assert_warns, bowl, report, schedule, singles};
use crate::support::Db;

fn dates(db: &Db) -> Vec<String> {
    let mut dates = report(db, "schedule show", "week date");
    dates.dedup();
    dates
}

fn matches(db: &Db, week: u8) -> Vec<String> {
    let rows = report(db, "schedule show", "week team_a team_b lanes");
    rows.iter().filter_map(|row| row.strip_prefix(&format!("{week} "))).map(str::to_owned).collect()
}

#[test]
fn a_generated_schedule_skips_holidays_and_leaves_position_rounds_free() {
    let db = singles("ABC");
    let generate = "schedule generate --weeks 4 --first-date 2026-12-15 --skip 2026-12-29 --position-rounds 3 --first-lane 9";
    db.run(generate);
    assert_eq!(dates(&db), ["1 2026-12-15", "2 2026-12-22", "3 2027-01-05", "4 2027-01-12"]);
    let mut rows = db.table("schedule show");
    assert!(rows.iter().all(|row| match &row["week"] {
        "3" => [&row["team_a"], &row["team_b"]] == ["TBD", "TBD"],
        _ => ["9-10", "11-12"].contains(&&row["lanes"]),
    }));
    rows.retain(|row| row["team_b"] == *"BYE");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["team_a"])), ["A", "B", "C"]);
    assert!(db.run(generate).starts_with("Nothing to record"));

    for (options, words) in [
        ("--weeks 4", "--replace"),
        ("--weeks 4 --first-date 2026-12-16", "already on 2026-12-15"),
        ("--weeks 0", "give 1 to 999 weeks"),
        ("--weeks 65535 --from-week 999", "give 1 to 1 weeks"),
        ("--weeks 4 --position-rounds 5", "week 5 can't be"),
        ("--weeks 4 --first-date 2026-12-15 --every 0", "0 days apart"),
    ] {
        assert_refused(&db, &format!("schedule generate {options}"), words);
    }
    let afresh = "schedule generate --weeks 4 --first-date 2026-12-15 --skip 2026-12-25 --replace";
    assert_warns(&db, afresh, "2026-12-25 is not one of the league's nights");
    assert_refused(&singles("A"), "schedule generate --weeks 4", "needs 2 teams");
}

#[test]
fn a_snow_out_moves_the_dates_and_keeps_the_matches_and_the_holidays() {
    let db = singles("ABCD");
    db.run("schedule generate --weeks 4 --first-date 2026-12-08 --skip 2026-12-22");
    let pairings = report(&db, "schedule show", "week team_a team_b lanes");
    bowl(&db, 1, "A150");
    db.run("week snow-out 2");
    assert_eq!(dates(&db), ["1 2026-12-08", "2 2026-12-29", "3 2027-01-05", "4 2027-01-12"]);
    assert_eq!(report(&db, "schedule show", "week team_a team_b lanes"), pairings);

    assert_refused(&db, "week snow-out 1", "needs a reason");
    assert_refused(&db, "week snow-out 2 --last-date 2027-01-12", "give a last date after");
    assert_refused(&db, "week drop 1", "has scores");
    assert_refused(&db, "week add 4 --date 2027-02-02", "week move");
    assert_asks(&db, "week move 2 --date 2027-01-19", "out of order");
    db.run("week drop 3");
    assert_eq!(dates(&db), ["1 2026-12-08", "2 2027-01-19", "4 2027-01-12"]);
}

#[test]
fn a_position_round_pairs_neighbors_and_stays_as_it_was_made() {
    let db = singles("ABCDE");
    schedule(&db, "1AB 1CD 1E");
    db.run("week add 2");
    bowl(&db, 1, "A100 B200 C180 D120");
    assert_warns(&db, "schedule position-round --first-lane 5", "pending in week 1 (a bye for E)");
    assert_eq!(matches(&db, 2), ["B C 5-6", "D A 7-8", "E BYE 9-10"]);

    bowl(&db, 1, "E190");
    db.run("correct game 'Bowler A' 130 --week 1 --game 1 --reason Misread");
    assert_eq!(matches(&db, 2), ["B C 5-6", "D A 7-8", "E BYE 9-10"]);
    assert_refused(&db, "schedule position-round", "--replace");
    db.run("schedule position-round --replace");
    assert_eq!(matches(&db, 2), ["B E 5-6", "C A 7-8", "D BYE 9-10"]);

    for (team, division) in [("A", "East"), ("B", "east"), ("C", "West"), ("D", "West"), ("E", "West")] {
        db.run(&format!("team division {team} {division} --reason Late"));
    }
    db.run("schedule position-round --replace");
    assert_eq!(matches(&db, 2), ["B A 5-6", "E C 7-8", "D BYE 9-10"]);
}

#[test]
fn pairing_two_teams_by_hand_pairs_the_two_that_are_left() {
    let db = singles("ABCDE");
    db.run("week add 1");
    for pairing in ["A B --lanes 1-2", "C D --lanes 3-4", "E BYE --lanes 5-6"] {
        db.run(&format!("schedule pair {pairing} --week 1"));
    }
    db.run("schedule pair A C --week 1");
    assert_eq!(matches(&db, 1), ["A C 1-2", "B D 3-4", "E BYE 5-6"]);
    db.run("schedule pair D bye --week 1 --lanes 1-2");
    assert_eq!(matches(&db, 1), ["A C 3-4", "D BYE 1-2", "B E 5-6"]);

    assert_refused(&db, "schedule pair A A --week 1", "twice");
    bowl(&db, 1, "A150");
    assert_refused(&db, "schedule pair A B --week 1", "needs a reason");
}

#[test]
fn a_week_can_count_for_averages_only_or_for_nothing() {
    let db = singles("AB");
    schedule(&db, "1AB");
    bowl(&db, 1, "A200 B100");
    let figures = || {
        [report(&db, "standings", "won scratch_pins"), report(&db, "averages", "pins")]
            .map(|it| it[0].clone())
    };
    assert_refused(&db, "week count 1 nothing", "needs a reason");
    for (counts, expected) in
        [("averages-only", ["0 0", "200"]), ("nothing", ["0 0", "0"]), ("everything", ["1 200", "200"])]
    {
        db.run(&format!("week count 1 {counts} --reason 'Board vote'"));
        assert_eq!(figures(), expected, "{counts}");
    }
    db.run("week announce 1 'Dues are up.'");
    assert!(db.run("print standings").contains("Dues are up."));
}
