//! Figures that can be typed, and are almost surely mistakes.

use super::{assert_refused, schedule, singles};

#[test]
fn a_date_flag_says_how_to_write_a_date() {
    let output = singles("AB").attempt("schedule generate --weeks 2 --first-date 9/8/2026");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("write 2026-09-08 or 2026-08-09"));
}

#[test]
fn a_report_never_replaces_records_or_typed_scores() {
    let db = singles("AB");
    schedule(&db, "1AB");
    db.run("export league.jsonl");
    db.run("print scores-sheet --output week.csv");
    for line in ["standings --output pinfall.db", "standings --output league.jsonl"] {
        assert_refused(&db, line, "is never overwritten");
    }
    db.file("week.csv", "week,team,bowler,game1\n1,A,A,200\n");
    for line in ["print scores-sheet --output week.csv", "standings --output week.csv"] {
        assert_refused(&db, line, "has been changed since pinfall wrote it");
    }
    assert_refused(&db, "standings --output standings.xls", "end the name in .xlsx");
    db.run("verify");
}
