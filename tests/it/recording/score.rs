//! The commands that need no database.

use serde_json::json;

use crate::support::Db;

#[test]
fn a_rolls_file_gives_the_exact_sheet() {
    let db = Db::sqlite();
    db.file("rolls.txt", include_str!("../../fixtures/two-players.txt"));
    let sheet = include_str!("../../fixtures/two-players.sheet");
    assert_eq!(db.run("score rolls.txt"), sheet);
    assert_eq!(db.run("score rolls.txt --output sheet.tsv"), "");
    assert_eq!(std::fs::read_to_string(db.dir().join("sheet.tsv")).unwrap(), sheet);
    assert!(db.run("score rolls.txt --format card").contains("167 │"));
    assert!(!std::path::Path::new(db.url()).exists());
}

#[test]
fn an_unfinished_game_needs_partial() {
    let db = Db::sqlite();
    db.file("rolls.txt", "Ann\t10\nAnn\t7\nAnn\t3\n");
    assert!(db.refused("score rolls.txt").contains("--partial"));
    let card = &db.json("score rolls.txt --partial")[0];
    assert_eq!((&card["complete"], &card["total"]), (&json!(false), &json!(null)));
    assert_eq!((&card["frames"][0]["score"], &card["frames"][1]["score"]), (&json!(20), &json!(null)));
    assert_eq!(card["frames"][1]["marks"], json!(["7", "/"]));
}

#[test]
fn the_demo_prints_standings_and_leaves_the_database_alone() {
    let db = Db::sqlite();
    let printed = db.run("demo");
    assert!(printed.contains("Standings through week 9") && printed.contains("made up"), "{printed}");
    assert!(!std::path::Path::new(db.url()).exists());
}

#[test]
fn wrong_usage_exits_with_two() {
    assert_eq!(Db::sqlite().attempt("standings --week soon").status.code(), Some(2));
}
