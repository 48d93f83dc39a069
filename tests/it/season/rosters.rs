//! Teams and bowlers coming and going, and the secretary's overrides.

use super::{assert_refused, assert_warns, bowl, report, schedule, singles};

#[test]
fn a_bowler_who_changes_team_leaves_their_scores_and_takes_their_average() {
    let db = singles("AB");
    db.run("rules set average.established_after=1");
    schedule(&db, "1AB 2AB 3AB");
    bowl(&db, 1, "A200 B100");
    assert_refused(&db, "roster join 'Bowler A' --team B", "roster move");
    assert_refused(&db, "roster join Nia --team A", "--add-bowlers");
    db.run("roster move 'Bowler A' --to B");
    db.run("roster join Nia --team A --average 120 --class Youth --add-bowlers");
    db.run("roster lineup B 'Bowler A'");
    db.run("roster leave 'Bowler B' --from-week 3 --substitute");
    assert_refused(&db, "roster lineup B Nia", "Nia is not on B");

    let roster = |week| report(&db, &format!("roster list --week {week}"), "team bowler class");
    assert_eq!(roster(1), ["A Bowler A ", "B Bowler B "]);
    assert_eq!(roster(2), ["A Nia youth", "B Bowler A ", "B Bowler B "]);
    assert_eq!(roster(3), ["A Nia youth", "B Bowler A ", " Bowler B "]);
    db.run("record 'Bowler A' 180 --week 2");
    assert_eq!(report(&db, "recap --week 2", "team average"), ["B 200"]);
    assert_eq!(report(&db, "standings", "team scratch_pins"), ["A 200", "B 280"]);
}

#[test]
fn a_team_that_drops_out_becomes_a_bye_that_a_late_team_can_take() {
    let db = singles("ABCD");
    schedule(&db, "1AB 1CD 2AC 2BD 3AD 3BC");
    bowl(&db, 1, "A150 B100 C100 D150");
    assert_warns(&db, "team add Spare --from-week 2 --dry-run", "no bye to take");
    assert_refused(&db, "team withdraw D --from-week 1", "needs a reason");
    db.run("team withdraw D --from-week 2");
    db.run("team add Late --number 9 --from-week 3");
    db.run("team rename 9 Later");
    assert_refused(&db, "team rename Later a", "already has a team");
    assert_eq!(
        report(&db, "schedule show", "week team_a team_b")[2..],
        ["2 A C", "2 B BYE", "3 A Later", "3 B C"]
    );
    assert_eq!(report(&db, "team list", "number team withdrawn_from")[3..], ["4 D 2", "9 Later "]);
    assert_eq!(
        report(&db, "standings --week 3", "team won pending"),
        ["A 1 2", "D 1 0", "B 0 2", "C 0 2", "Later 0 1"]
    );

    db.run("season next 2027");
    assert_eq!(report(&db, "roster list", "team bowler")[2..], ["C Bowler C", " Bowler D"]);
}

#[test]
fn overrides_come_before_the_entering_average_and_can_be_taken_away() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB");
    db.run("override average 'Bowler A' 170 --from-week 2");
    db.run("override average 'Bowler A' 180 --from-week 3");
    db.run("override average 'Bowler A' 190 --week 2");
    db.run("override handicap 'Bowler A' -5 --week 3");
    (1..=3).for_each(|week| bowl(&db, week, "A100"));
    let nights =
        || [1, 2, 3].map(|week| report(&db, &format!("recap --week {week}"), "average handicap").remove(0));
    assert_eq!(nights(), ["150 0", "190 0", "180 -5"]);

    for line in [
        "override average 'Bowler A' --remove --week 2",
        "override average 'Bowler A' --remove --from-week 1",
        "override handicap 'Bowler A' --remove --week 3",
        "correct average 'Bowler A' 160",
    ] {
        assert_refused(&db, line, "needs a reason");
        db.run(&format!("{line} --reason Mistaken"));
    }
    assert_eq!(nights(), ["160 0"; 3]);
    assert_refused(&db, "roster average 'Bowler B' 301", "not a possible average");
    assert_refused(&db, "roster average 'Bowler B' 160 --remove", "give an average, or give --remove");
}
