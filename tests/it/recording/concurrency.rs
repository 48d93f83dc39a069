//! Racing writers, each a process of its own.

use std::{sync::Barrier, thread};

use super::*;

on_both_engines!(
    racing_writers_lose_and_double_no_ball,
    one_of_the_scorers_who_saw_the_same_card_wins,
    racing_retries_record_once
);

/// What each of `racers` threads gives, all let go at once.
fn race<T: Send>(racers: usize, run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, run) = (&Barrier::new(racers), &run);
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..racers).map(|racer| scope.spawn(move || (start.wait(), run(racer)).1)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn balls(db: &Db) -> Vec<String> {
    let card = db.json("game 'Ann Lee' --week 1 --game 1");
    let marks =
        card["frames"].as_array().unwrap().iter().flat_map(|frame| frame["marks"].as_array().unwrap());
    marks.map(|mark| mark.as_str().unwrap().to_owned()).collect()
}

fn racing_writers_lose_and_double_no_ball(db: Db) {
    set_up(&db);
    // Each writer has its own count, and tries six times. The game has room for 20 of the 24.
    let acknowledged = race(4, |writer| {
        let line = format!("roll 'Ann Lee' {} --week 1 --game 1", writer + 1);
        (0..6).filter(|_| db.attempt(&line).status.success()).count()
    });
    let balls = balls(&db);
    let recorded: Vec<_> =
        (1..=4).map(|pins| balls.iter().filter(|&mark| *mark == pins.to_string()).count()).collect();
    assert_eq!((recorded, balls.len()), (acknowledged, 20));
    assert_eq!(db.sql("SELECT max(position) FROM events").unwrap(), [[count(&db, "events").to_string()]]);
}

fn one_of_the_scorers_who_saw_the_same_card_wins(db: Db) {
    set_up(&db);
    let accepted =
        race(4, |_| db.attempt("roll 'Ann Lee' X --week 1 --game 1 --expected-version 0").status.success());
    assert_eq!(accepted.iter().filter(|&&accepted| accepted).count(), 1);
    assert_eq!(balls(&db), ["X"]);
}

fn racing_retries_record_once(db: Db) {
    set_up(&db);
    let line = format!("roll 'Ann Lee' X --week 1 --game 1 --command-id {}", uuid::Uuid::now_v7());
    let receipts = race(4, |_| db.json(&line));
    assert!(receipts.iter().all(|receipt| receipt["entry"] == 4 && receipt["cards"] == receipts[0]["cards"]));
    assert_eq!(balls(&db), ["X"]);
    assert!(db.refused(&line.replace(" X ", " 7 ")).contains("entry 4"));
}
