//! What holds of any season. PINFALL_TEST_SEEDS=50 tries that many, in place of the usual few.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{random_season::Season, *};
use crate::{recording::views, support::Row};

on_both_engines!(
    a_corrected_season_equals_one_entered_correctly,
    undo_restores_every_report_and_as_of_shows_each_moment
);

const EVERY_FIGURE: [&str; 7] = [
    "standings",
    "averages",
    "recap --week 1",
    "recap --week 2",
    "recap --week 3",
    "recap --week 4",
    "bowler Ann",
];
/// These rest on every earlier week.
const LATEST: [&str; 3] = ["standings", "averages", "recap"];

#[test]
fn the_random_seasons_draw_from_every_setting() {
    let (db, drawn) = (Db::sqlite(), random_season::SETTINGS.concat().join("; "));
    db.run("league start Any 2026");
    let always = ["team_size", "games", "handicap.basis", "handicap.percent"];
    for row in db.table("rules show").iter().filter(|row| !always.contains(&&row["setting"])) {
        assert!(drawn.contains(&format!("{} = ", &row["setting"])), "{} is never drawn", &row["setting"]);
    }
}

/// Each engine gets seasons of its own.
fn for_each_season(db: &Db, usual: u64, check: impl Fn(Db, Rng)) {
    let count = std::env::var("PINFALL_TEST_SEEDS").map_or(usual, |count| count.parse().unwrap());
    for seed in (0..count).map(|number| number * 2 + u64::from(db.is_postgres())) {
        println!("seed {seed}");
        check(db.another(), Rng::with_seed(seed));
    }
}

fn reports(db: &Db, reports: &[&str], flags: &str) -> Vec<Vec<Row>> {
    reports.iter().map(|report| db.table(&format!("{report} {flags}"))).collect()
}

fn a_corrected_season_equals_one_entered_correctly(db: Db) {
    for_each_season(&db, 2, |db, mut random| {
        let (mut right, fresh) = (Season::random(&mut random), db.another());
        let (wrong, fixes) = right.with_mistakes(&mut random, &db);
        right.enter(&fresh);
        wrong.enter(&db);
        assert_ne!(db.table("averages"), fresh.table("averages"));
        fixes.iter().for_each(|fix| _ = db.run(fix));
        assert_eq!(reports(&db, &EVERY_FIGURE, ""), reports(&fresh, &EVERY_FIGURE, ""));
        db.run("verify");
    });
}

fn undo_restores_every_report_and_as_of_shows_each_moment(db: Db) {
    for_each_season(&db, 1, |db, mut random| {
        let (wrong, fixes) = Season::random(&mut random).with_mistakes(&mut random, &db);
        wrong.enter(&db);
        let mut moments = vec![(4, reports(&db, &LATEST, ""))];
        let mut record = |line: &str| {
            let receipt = db.json(line);
            moments.push((receipt["entry"].as_i64().unwrap(), reports(&db, &LATEST, "")));
            (receipt["summary"].as_str().unwrap().to_owned(), moments.last().unwrap().1.clone())
        };
        // Entries 5 to 9, then three undos that each take back the one before, then two older entries.
        let made: Vec<_> = fixes[..5].iter().map(|fix| record(fix)).collect();
        let undos: Vec<_> = (9..12).map(|entry| record(&format!("undo {entry}"))).collect();
        assert_eq!([&undos[0].1, &undos[1].1, &undos[2].1], [&made[3].1, &made[4].1, &made[3].1]);
        let older = random.choose_multiple(0..3, 2);
        let last: Vec<_> = older.iter().map(|index| record(&format!("undo {}", 5 + index))).collect();

        let without = db.another();
        wrong.enter(&without);
        (0..4).filter(|index| !older.contains(index)).for_each(|index| _ = without.run(&fixes[index]));
        assert_eq!(reports(&db, &EVERY_FIGURE, ""), reports(&without, &EVERY_FIGURE, ""));

        let log = db.table("log --after 3");
        for (line, (summary, _)) in log[1..].iter().zip(made.iter().chain(&undos).chain(&last)) {
            assert_has(&line["summary"], summary);
        }
        for (line, (entry, then)) in log.iter().zip(&moments) {
            let moment = if entry % 2 == 0 { &line["entry"] } else { &line["recorded_at"] };
            assert_eq!(&reports(&db, &LATEST, &format!("--as-of {moment}")), then, "entry {entry}");
        }
        assert!(moments.iter().map(|(_, then)| format!("{then:?}")).collect::<BTreeSet<_>>().len() >= 5);

        let live = views(&db);
        db.run("rebuild");
        assert_eq!(views(&db), live);
    });
}
