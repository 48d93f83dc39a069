//! A playoff, from its arranging to the final standings.

use super::{assert_refused, assert_warns, bowl, report, schedule, singles};
use crate::support::Db;

/// A wins the first half and D the second, but B has as many points and more pins.
fn split_season() -> Db {
    let db = singles("ABCD");
    db.run("rules set segments.start_weeks=1,3");
    schedule(&db, "1AB 1CD 2AC 2BD 3AD 3BC 4AB 4CD");
    bowl(&db, 1, "A200 B190 C150 D140");
    bowl(&db, 2, "A200 B190 C150 D140");
    bowl(&db, 3, "A100 B190 C195 D140");
    bowl(&db, 4, "A100 B190 C100 D140");
    db
}

fn places(db: &Db) -> Vec<String> {
    report(db, "standings", "place team won")
}

#[test]
fn the_halves_winners_play_off_and_no_one_has_won_until_they_have() {
    let db = split_season();
    assert_eq!(report(&db, "season winners", "team result")[2..], ["A to play off", "D to play off"]);
    assert_warns(&db, "playoff arrange", "week 5 is put on 2026-09-29");
    assert!(db.run("playoff arrange").starts_with("Nothing to record"));
    assert_refused(&db, "season close", "the playoff has no winner yet");
    assert_refused(&db, "season roll-off D", "winner of its playoff");
    assert_refused(&db, "schedule pair B C --week 5", "week 5 is the playoff's");
    assert_eq!(report(&db, "print scores-sheet", "week team"), ["5 A", "5 D"]);

    bowl(&db, 5, "A150 D151");
    assert_eq!(places(&db), ["1 D 2", "2 A 2", "3 B 2", "4 C 2"]);
    assert_eq!(report(&db, "season winners", "team result")[2..], ["D won the playoff"]);
    assert_eq!(report(&db, "averages", "bowler games")[0], "Bowler B 4");
    assert_refused(&db, "playoff cancel", "has scores in week 5");
    db.run("season close");
    assert_eq!(places(&db), ["1 D 2", "2 A 2", "3 B 2", "4 C 2"]);
    let sheet = db.run("print standings");
    for words in ["Final standings", "First half", "Second half", "Season: D won the playoff."] {
        assert!(sheet.contains(words), "{sheet}");
    }
    assert!(db.run("explain place A").contains("D is ahead by the playoff."));
}

#[test]
fn a_stepladder_is_climbed_in_one_night_and_a_correction_changes_who_went_on() {
    let db = split_season();
    db.run("playoff arrange B A C D --as stepladder --by total-pins");
    db.run("record 'Bowler C' 150 --week 5");
    db.run("record 'Bowler D' 160 170 180 --week 5");
    db.run("record 'Bowler A' 170 --game 2 --week 5");
    assert_eq!(report(&db, "check", "kind name")[0], "playoff_tie A and D");
    assert_refused(&db, "playoff tie-break C", "no playoff match that ended level");
    db.run("playoff tie-break D");
    db.run("record 'Bowler B' 179 --game 3 --week 5");
    assert_eq!(
        report(&db, "playoff show", "games team result"),
        ["1 C lost", "1 D won", "2 A lost the tie-break", "2 D won the tie-break", "3 B lost", "3 D won"]
    );
    assert_eq!(places(&db), ["1 D 2", "2 B 2", "3 A 2", "4 C 2"]);
    assert!(db.table("check").is_empty());

    db.run("correct game 'Bowler A' 171 --week 5 --game 2 --reason Misread");
    assert_eq!(report(&db, "playoff show", "team")[4..], ["B", "A"]);
    assert!(report(&db, "check", "kind name").contains(&"not_in_the_playoff D".into()));
}

#[test]
fn a_knock_out_takes_a_night_a_round_and_a_forfeit_sends_the_other_team_on() {
    let db = split_season();
    db.run("playoff arrange --top 3 --as knock-out --date 2026-10-01");
    assert_eq!(
        report(&db, "playoff show", "round week team"),
        ["Semi-final 5 A", "Semi-final 5 C", "Final 6 B", "Final 6 A or C"]
    );
    db.run("match forfeit A --week 5");
    assert_eq!(report(&db, "print scores-sheet --week 6", "team"), ["B", "C"]);
    bowl(&db, 6, "B150 C151");
    assert_eq!(places(&db), ["1 C 2", "2 B 2", "3 A 2", "4 D 2"]);
}

#[test]
fn a_playoff_that_is_called_off_or_undone_leaves_the_schedule_as_it_was() {
    let db = split_season();
    let before = db.table("schedule show");
    let arranged = db.json("playoff arrange --top 4 --as knock-out")["entry"].to_string();
    db.run(&format!("undo {arranged}"));
    assert_eq!(db.table("schedule show"), before);
    db.run("playoff arrange --top 4 --as knock-out");
    assert_refused(&db, "playoff arrange A B", "already has another playoff");
    db.run("playoff arrange A B --replace");
    assert_eq!(db.table("schedule show").len(), before.len() + 1);
    db.run("playoff cancel");
    assert_eq!(db.table("schedule show"), before);
    assert_warns(&db, "season close", "the final places go by the whole season's points");
}

#[test]
fn slips_in_arranging_are_refused() {
    let db = split_season();
    for (given, why) in [
        ("A", "2 to 64 teams, not 1"),
        ("A A", "A is in the playoff twice"),
        ("A Z", "no team \"Z\""),
        ("--top 5", "only 4 teams"),
        ("--top 0", "not 0"),
        ("--week 4", "run through week 4"),
        ("--week 65535 --as knock-out", "65535"),
        ("--games 0", "count from 1"),
        ("--top 4 --as stepladder --games 200", "more than 12 games"),
        ("--date 2062-09-29", "check the year"),
    ] {
        assert_refused(&db, &format!("playoff arrange {given}"), why);
    }
}

#[test]
fn a_walkover_leaves_nothing_pending_and_a_forfeited_final_ends_the_season() {
    let db = split_season();
    db.run("playoff arrange B A C --as stepladder");
    db.run("match forfeit C --week 5");
    db.run("match forfeit B --week 5");
    assert!(db.table("check").is_empty());
    assert_eq!(places(&db), ["1 A 2", "2 B 2", "3 C 2", "4 D 2"]);
    db.run("season close");
    let sheet = db.run("print standings");
    assert!(sheet.contains("Week 5 of 5") && sheet.contains("Season: A won the playoff."), "{sheet}");
    assert!(!sheet.contains("pending"), "{sheet}");
}

#[test]
fn a_divisions_table_goes_by_points_whoever_wins_the_playoff() {
    let db = split_season();
    for (team, division) in [("A", "East"), ("B", "East"), ("C", "West"), ("D", "West")] {
        db.run(&format!("team division {team} {division} --reason Voted"));
    }
    db.run("playoff arrange A D");
    bowl(&db, 5, "A150 D151");
    assert_eq!(report(&db, "standings", "place team"), ["1 B", "2 A", "1 C", "2 D"]);
    assert_eq!(report(&db, "standings --whole-league", "team"), ["D", "A", "B", "C"]);
}
