use super::*;

on_both_engines!(an_erased_person_is_in_no_report_export_or_byte);

/// Each is in the log somewhere before the erasure.
pub const TRACES: [&str; 8] =
    ["zelda", "quimby", "farthing", "zeldinha", "8842-17", "555 0142", "wrist", "a duplicate"];

pub fn traces_in(bytes: &[u8]) -> Vec<&'static str> {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    TRACES.into_iter().filter(|trace| text.contains(trace)).collect()
}

pub fn leave_traces(db: &Db) {
    db.file("zelda_quimby.csv", "week,team,bowler,game1\n2,Wrens,Di Silva,99\n");
    db.file("fix.csv", "week,team,bowler,game2\n1,Herons,Zelda Quimby,181\n");
    for line in [
        "import scores zelda_quimby.csv",
        "import scores fix.csv --correct --reason 'bowled with a bad wrist'",
        "people add 'Quimby, Zelda' --namesake",
        "undo",
        "people add 'Z. Zeldinha'",
        "people merge 'Z. Zeldinha' --into 'Zelda Quimby' --reason 'a duplicate'",
        "people edit 'Zelda Quimby' --name 'Zelda Farthing' --contact '555 0142 233'",
        "people edit 'Bo Ito' --contact 'bo@example.org\nor through Zelda Quimby'",
        "roll 'Di Silva' 3 --week 2 --game 2 --reason 'as Zelda saw it'",
    ] {
        db.run(line);
    }
}

fn an_erased_person_is_in_no_report_export_or_byte(db: Db) {
    season(&db, "Monday");
    let _server = db.serve();
    leave_traces(&db);
    let bytes = || ["", "-wal"].map(|end| fs::read(format!("{}{end}", db.url())).unwrap()).concat();
    let has_bytes = !db.is_postgres();
    let (standings, export) = (db.table("standings"), db.run("export -"));
    assert_eq!(traces_in(export.as_bytes()), TRACES);
    assert!(!has_bytes || traces_in(&bytes()) == TRACES);

    assert_eq!(traces_in(db.run("erase 'Zelda Farthing' --dry-run").as_bytes()), TRACES);
    assert_says(&db.refused("erase 'Zelda Farthing'"), "--confirm");
    assert_says(
        &db.refused("erase 'Zelda Farthing' --confirm --reason 'Ms Quimby asked'"),
        "the reason names",
    );
    assert_eq!(db.run("export -"), export);
    let receipt = db.run("erase 'Zelda Farthing' --confirm --reason 'on request' --format json");

    assert!(!has_bytes || traces_in(&bytes()).is_empty());
    let export = db.run("export -");
    let past = db.run("averages --as-of 14");
    let views = db.sql("SELECT state FROM view_leagues").unwrap().concat().concat();
    for text in reports(&db, "Monday").iter().chain([&receipt, &export, &past, &views, &db.run("log")]) {
        assert_eq!(traces_in(text.as_bytes()), [""; 0], "{text}");
    }
    assert_eq!(db.table("standings"), standings);
    assert!(past.contains("Bowler #") && past.contains("Bo Ito"), "{past}");
    assert!(
        views.contains("bo@example.org") && export.contains("misread sheet") && export.contains("week-1.csv")
    );
    assert_eq!(value(&db, "SELECT count(request) FROM entries"), "0");
    assert_says(&db.refused("undo"), "can't be undone");
    db.run("verify");
    let moved = db.another();
    moved.run(&format!("restore {}", moved.file("erased.jsonl", &export)));
}

#[test]
fn in_a_closed_season_the_text_that_named_them_is_kept_without_them() {
    let db = Db::sqlite();
    season(&db, "Monday");
    for line in [
        "team rename Herons 'Zelda Quimby & Bo Ito'",
        "team rename Wrens 'Quimby Street'",
        "season describe --officers 'President: Cy Novak, treasurer: Zelda Quimby'",
        "week announce 1 'Zelda hurt her wrist.\nFees are due.'",
        "season close --unfinished --actor zelda",
    ] {
        db.run(line);
    }
    let pins = || {
        db.table("standings")
            .iter()
            .map(|row| [&row["won"], &row["total_pins"]].join(" "))
            .collect::<Vec<_>>()
    };
    let before = pins();
    let output = db.attempt("erase 'Zelda Quimby' --confirm");
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert_says(&warnings, "the team name \"Quimby Street\" stays");
    assert_says(&warnings, "the log's actor \"zelda\" may name them");

    let sheet = db.run("print standings --week 1");
    for kept in ["& Bo Ito", "President: Cy Novak, treasurer: Bowler #", "Fees are due."] {
        assert_says(&sheet, kept);
    }
    for text in [String::from_utf8(output.stdout).unwrap(), sheet, db.run("log"), db.run("export -")] {
        assert!(!text.contains("Zelda") && !text.contains("wrist"), "{text}");
    }
    assert_eq!(pins(), before);
    db.run("verify");
}

#[test]
fn a_registration_that_was_undone_can_be_erased_by_itself() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.run("people add 'Pat Farthing'");
    db.run("undo");
    db.run("erase 'Pat Farthing' --confirm");
    assert!(!db.run("export -").contains("Farthing"));
    db.run("verify");
}

#[test]
fn a_namesake_keeps_their_name_and_a_nickname_can_be_erased_later() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.run("people add 'Zelda Quimby' --namesake --member-id 5150-99");
    db.run("roll 'Bo Ito' 3 --week 1 --game 1 --reason 'Zippy kept score'");
    assert_says(&db.refused("erase 'Zelda Quimby' --confirm"), "could be");
    db.run("erase 8842-17 --confirm");
    let export = db.run("export -");
    assert!(export.contains("Zelda Quimby") && export.contains("Zippy") && !export.contains("8842-17"));

    let erased = value(&db, "SELECT min(position) FROM events WHERE type = 'BowlerRegistered'");
    db.run(&format!("erase '#{erased}' --also zippy --confirm"));
    assert!(!db.run("export -").contains("Zippy"));
    db.run("verify");
}

#[test]
fn erased_text_that_is_put_back_fails_verify() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.sql("CREATE TABLE kept AS SELECT * FROM private_parts").unwrap();
    db.run("erase 'Bo Ito' --confirm");
    tamper(&db, "DELETE FROM private_parts; INSERT INTO private_parts SELECT * FROM kept");
    assert_says(&failure(&db, "verify"), "was erased, but is not blank");
}
