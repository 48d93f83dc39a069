//! A file is replaced only if nothing in it would be lost, or someone confirms it.

use super::*;

fn text_of(db: &Db, name: &str) -> String {
    fs::read_to_string(db.dir().join(name)).unwrap()
}

#[test]
fn every_output_replaces_its_own_file_and_asks_about_one_that_was_edited() {
    let db = Db::sqlite();
    season(&db, "Monday");
    db.file("rolls.txt", "Ann 10\n".repeat(12));
    let commands = [
        "standings",
        "log",
        "game 'Cy Novak' --week 2 --game 1",
        "print scores-sheet --week 2",
        "rules save",
        "rules starter",
        "score rolls.txt",
    ];
    for command in commands {
        let line = format!("{command} --output out.txt");
        // What is there is the last command's, untouched.
        db.run(&line);
        assert_eq!(text_of(&db, "out.txt"), db.run(command));

        let edited = text_of(&db, "out.txt") + "my note\n";
        db.file("out.txt", &edited);
        let refusal = db.refused(&line);
        assert_says(&refusal, "out.txt has been changed since pinfall wrote it");
        assert_says(&refusal, "--yes");
        assert_eq!(text_of(&db, "out.txt"), edited);

        db.run(&format!("{line} --yes"));
        assert_eq!(text_of(&db, "out.txt"), db.run(command));
    }
}

#[test]
fn a_file_that_pinfall_never_wrote_is_asked_about_and_records_are_never_replaced() {
    let db = Db::sqlite();
    season(&db, "Monday");
    assert_says(&db.refused("standings --output roster.csv"), "may have your own work in it");
    assert_eq!(text_of(&db, "roster.csv"), ROSTER);

    db.run("export all.jsonl");
    for name in ["pinfall.db", "all.jsonl"] {
        assert_says(&db.refused(&format!("standings --output {name} --yes")), "never overwritten");
    }
    assert_says(&db.refused("export roster.csv --yes"), "never overwritten");

    // An empty file has nothing to lose, and nor has one that is the same as the new one.
    db.file("empty.txt", "");
    db.file("same.txt", db.run("standings"));
    for name in ["empty.txt", "same.txt"] {
        db.run(&format!("standings --output {name}"));
    }
    for line in ["standings --output gone/out.txt", "export gone/all.jsonl"] {
        assert_says(&db.refused(line), "gone");
    }
    assert!(!db.dir().join("gone").exists());
}

fn an_export_asks_before_it_replaces_one_that_holds_more(db: Db) {
    found(&db, "Monday");
    found(&db, "Friday");
    db.run("export early.jsonl --league Monday");
    db.run("people add 'Pat Farthing' --league Monday");
    db.run("export all.jsonl");
    let all = text_of(&db, "all.jsonl");
    assert_says(&db.refused("export all.jsonl --league Monday"), "has the league Friday");

    // A database that is behind the export, and then one that has gone another way.
    db.run("restore early.jsonl --db other.db");
    db.run("export monday.jsonl --league Monday");
    for next in ["standings", "people add 'Kit Vane'", "people add 'Lou Vane'"] {
        db.run(&format!("{next} --db other.db"));
        assert_says(
            &db.refused("export monday.jsonl --db other.db"),
            "entries of Monday that this database lacks",
        );
    }
    db.file("cut.jsonl", &all[..all.len() / 2]);
    assert_says(&db.refused("export cut.jsonl"), "can't be read to its end");
    assert_eq!(text_of(&db, "all.jsonl"), all);

    db.run("export early.jsonl");
    assert_eq!(text_of(&db, "early.jsonl"), all);
    db.run("export all.jsonl --league Monday --yes");
    assert_eq!(text_of(&db, "all.jsonl"), text_of(&db, "monday.jsonl"));
}

on_both_engines!(an_export_asks_before_it_replaces_one_that_holds_more);

#[test]
fn publishing_asks_before_it_loses_an_edit_another_league_or_another_season() {
    let db = Db::sqlite();
    season(&db, "Monday");
    db.run("season close --unfinished");
    db.run("season next 2027-28");
    db.run("publish site --all-seasons");
    assert_says(&db.refused("publish site"), "has the pages of other seasons");

    db.file("site/assets/site.css", "body { color: teal }");
    db.run("team add Robins");
    assert_says(&db.refused("publish site --all-seasons"), "assets/site.css in site has been changed");
    assert!(!text_of(&db, "site/index.html").contains("Robins"));
    db.run("publish site --all-seasons --yes");
    assert!(text_of(&db, "site/index.html").contains("Robins"));

    found(&db, "Friday");
    assert_says(&db.refused("publish site --all-seasons --league Friday"), "has another league's pages");
}

#[test]
fn a_folder_that_an_earlier_release_published_is_still_pinfalls_own() {
    let db = Db::sqlite();
    season(&db, "Monday");
    fs::create_dir(db.dir().join("site")).unwrap();
    db.file("site/pinfall-files.txt", "index.html\nbowler-999.html\n");
    for page in ["index", "bowler-999"] {
        db.file(&format!("site/{page}.html"), "an old page");
    }
    db.run("publish site");
    assert!(text_of(&db, "site/index.html").contains("Herons"));
    assert!(!db.dir().join("site/bowler-999.html").exists());
}

#[cfg(unix)]
#[test]
fn a_replaced_report_keeps_its_link_and_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let db = Db::sqlite();
    season(&db, "Monday");
    db.run("standings --output real.txt");
    let real = db.dir().join("real.txt");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, db.dir().join("link.txt")).unwrap();

    db.run("averages --output link.txt");
    assert_eq!(text_of(&db, "real.txt"), db.run("averages"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(db.run("averages --output /dev/stdout"), db.run("averages"));
}
