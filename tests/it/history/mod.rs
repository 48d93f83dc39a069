//! Corrections, undo, the log, explanations and careers, mostly on the made-up league of `recording`.

mod careers;
mod corrections;
mod effects;
mod explain;
mod log;
mod past_seasons;
mod people;
mod properties;
pub mod random_season;

use crate::{
    recording::{WEEK_ONE, cells, import, league, set_up},
    support::Db,
};

/// It turns game 2 from the Owls to the Larks.
const CORRECTION: &str = "correct game 'Ann Lee' 151 --week 1 --game 2 --reason Misread";

/// Four entries: the set-up, and week 1.
fn after_week_one() -> Db {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    db
}

/// A report's cells in these columns.
#[track_caller]
fn shown(db: &Db, report: &str, columns: &str) -> Vec<String> {
    cells(&db.table(report), columns)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
