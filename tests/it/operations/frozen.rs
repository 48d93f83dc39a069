//! Files that an earlier program wrote must open for good. Never mend a failure here by changing them.

use std::{collections::BTreeSet, path::PathBuf};

use super::*;
use crate::support::Row;

on_both_engines!(the_frozen_export_restores_with_the_same_reports_and_bytes);

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-1").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

/// Only the listed columns count, so that a report can gain others.
fn assert_frozen_reports(db: &Db) {
    for line in text("reports.txt").lines() {
        let [name, report, columns] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut file = csv::Reader::from_path(path(&format!("{name}.csv"))).unwrap();
        let frozen: Vec<Row> = file.deserialize().map(Result::unwrap).collect();
        let cells = |rows: &[Row]| -> Vec<Vec<String>> {
            rows.iter().map(|row| columns.split(',').map(|column| row[column].to_owned()).collect()).collect()
        };
        assert!(!frozen.is_empty(), "{name}");
        assert_eq!(cells(&db.table(report)), cells(&frozen), "{report}");
    }
}

#[test]
fn the_frozen_database_opens_with_the_same_reports_and_goes_on() {
    let db = Db::sqlite();
    db.file("pinfall.db", fs::read(path("league.db")).unwrap());
    // Its views are an earlier version's, as an old backup's are.
    db.run("verify");
    assert_frozen_reports(&db);
    // This fails where a fold has changed but the views' stamp was not raised.
    db.run("verify");
    assert_eq!(db.run("export -"), text("league.jsonl"));
    db.run("roll 'Bo Ito' 9 --week 4 --game 1");
}

fn the_frozen_export_restores_with_the_same_reports_and_bytes(db: Db) {
    db.run(&format!("restore {}", db.file("league.jsonl", text("league.jsonl"))));
    assert_frozen_reports(&db);
    db.run("verify");
    assert_eq!(db.run("export -"), text("league.jsonl"));
}

#[test]
fn the_frozen_hashes_are_those_that_the_format_documents() {
    assert_eq!(transfer::hashed_as_documented(&text("league.jsonl")), text("league.jsonl"));
}

/// The program lists a stream's types when it meets an unknown one there.
fn types_beside(known: &str) -> Vec<String> {
    let forged = text("league.jsonl").replace(&format!("\"{known}\""), "\"Unknown\"");
    let refusal = transfer::refusal(transfer::hashed_as_documented(&forged));
    let (_, listed) = refusal.split_once("expected one of").unwrap();
    let types: Vec<_> = listed.split('`').skip(1).step_by(2).map(str::to_owned).collect();
    assert!(types.iter().any(|listed| listed == known), "{refusal}");
    types
}

#[test]
fn every_event_type_has_a_frozen_sample_and_is_documented() {
    let mut types: BTreeSet<_> =
        ["LeagueRenamed", "WeekDropped", "GameVoided"].into_iter().flat_map(types_beside).collect();
    types.insert("EntryUndone".into());
    let samples = fs::read_dir(path("..")).unwrap().map(|folder| folder.unwrap().path().join("league.jsonl"));
    let export: String = samples.filter_map(|file| fs::read_to_string(file).ok()).collect();
    let manual = include_str!("../../../docs/format.md");
    for name in types {
        assert!(export.contains(&format!("\"type\":\"{name}\"")), "{name} has no frozen sample");
        assert!(manual.contains(&format!("| `{name}` |")), "docs/format.md lacks {name}");
    }
}

#[test]
fn every_sample_restores_verifies_and_exports_the_same_bytes() {
    let samples = fs::read_dir(path("..")).unwrap().map(|folder| folder.unwrap().path().join("league.jsonl"));
    for export in samples.filter_map(|file| fs::read_to_string(file).ok()) {
        let db = Db::sqlite();
        db.run(&format!("restore {}", db.file("league.jsonl", &export)));
        db.run("verify");
        assert_eq!(db.run("export -"), export);
    }
}
