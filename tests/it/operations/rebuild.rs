use std::thread;

use super::*;

on_both_engines!(
    during_rebuilds_readers_see_whole_views_and_no_write_is_lost,
    one_damaged_league_does_not_take_the_others_down,
);

fn during_rebuilds_readers_see_whole_views_and_no_write_is_lost(db: Db) {
    found(&db, "Monday");
    db.run(&import_weeks(&db, 1..=12));
    let (averages, events) = (db.table("averages --week 12"), rows_in(&db, "events"));
    let balls = thread::scope(|scope| {
        let rebuilds = scope.spawn(|| (0..6).for_each(|_| _ = db.run("rebuild")));
        let scorer =
            scope.spawn(|| (0..8).map(|_| db.run("roll 'Bo Ito' 1 --week 13 --game 1")).collect::<Vec<_>>());
        while !rebuilds.is_finished() {
            assert_eq!(db.table("averages --week 12"), averages);
            db.run("verify");
        }
        scorer.join().unwrap().len()
    });
    assert_eq!(rows_in(&db, "events"), events + balls);
    db.run("verify");
}

fn one_damaged_league_does_not_take_the_others_down(db: Db) {
    season(&db, "Monday");
    season(&db, "Friday");
    let (monday, friday) = (db.run("standings --league Monday"), reports(&db, "Friday"));
    tamper(
        &db,
        "UPDATE events SET data = '?' WHERE entry = 5 AND league = (SELECT min(league) FROM leagues)",
    );

    for (line, damaged, sound) in
        [("verify", "Monday: entry 5", "Friday"), ("rebuild", "Monday was left as it was", "Rebuilt Friday")]
    {
        let output = db.attempt(line);
        assert_eq!(output.status.code(), Some(1));
        assert_says(&String::from_utf8_lossy(&output.stderr), damaged);
        assert_says(&String::from_utf8_lossy(&output.stdout), sound);
    }
    assert_eq!(db.run("standings --league Monday"), monday);

    db.sql("DROP TABLE view_games").unwrap();
    assert_says(&db.refused("standings --league Monday"), "the log is damaged");
    assert_eq!(reports(&db, "Friday"), friday);
    for line in ["roll 'Bo Ito' X --week 2 --game 1", "verify", "export -"] {
        db.run(&format!("{line} --league Friday"));
    }
}
