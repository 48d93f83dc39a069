//! What bowlers ask of the record. Every league here is made up.

mod achievements;
mod association;
mod many_games;
mod naive;
mod pages;
mod past;
mod sending;

use crate::{recording::cells, support::Db};

#[track_caller]
fn report(db: &Db, line: &str, columns: &str) -> Vec<String> {
    cells(&db.table(line), columns).iter().map(|row| row.trim().to_owned()).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
