//! An erasure reaches the backups, the published pages and the database's own files.

use super::{
    erase::{TRACES, leave_traces, traces_in},
    *,
};

on_both_engines!(an_erasure_reaches_every_backup_and_takes_nothing_else_from_it);

const ERASE: &str = "erase 'Zelda Farthing' --confirm";

fn traces_under(path: &Path) -> Vec<&'static str> {
    if path.is_file() {
        return traces_in(&fs::read(path).unwrap());
    }
    files_in(path).iter().flat_map(|name| traces_under(&path.join(name))).collect()
}

fn an_erasure_reaches_every_backup_and_takes_nothing_else_from_it(db: Db) {
    season(&db, "Monday");
    let stick = db.dir().join("stick");
    db.run("backup stick/");
    leave_traces(&db);
    db.run("backup stick/");
    let dates =
        || Vec::from_iter(backups_in(&stick).iter().map(|it| it.metadata().unwrap().modified().unwrap()));
    let standings = || Vec::from_iter(backups_in(&stick).iter().map(|it| opened(it).table("standings")));
    let before = (dates(), standings(), files_in(&stick));
    assert_eq!(traces_under(&backups_in(&stick)[1]), TRACES);

    db.run(ERASE);

    assert_eq!(traces_under(&stick), [""; 0]);
    assert_eq!((dates(), standings(), files_in(&stick)), before);
    let newest = opened(&backups_in(&stick)[1]);
    assert_eq!(newest.run("people list --format csv"), db.run("people list --format csv"));
    assert_says(&newest.run("export -"), "bo@example.org");
}

#[test]
fn a_backup_with_a_name_of_its_own_and_one_from_before_an_upgrade_are_reached_too() {
    let db = Db::sqlite();
    season(&db, "Monday");
    let old = super::backup::as_first_released(&db);
    fs::create_dir(db.dir().join("backups")).unwrap();
    old.sql(&format!("VACUUM INTO '{}/backups/pinfall-before-upgrade-1.db'", db.dir().display())).unwrap();
    db.run("backup week-1.db");
    db.file("backups/pinfall-notes.db", "someone else's file");

    let output = db.attempt("erase 'Zelda Quimby' --confirm");

    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    for name in ["week-1.db", "backups/pinfall-before-upgrade-1.db"] {
        assert_eq!(traces_under(&db.dir().join(name)), [""; 0], "{name}");
        assert_eq!(opened(&db.dir().join(name)).table("standings"), db.table("standings"));
    }
}

#[cfg(unix)]
#[test]
fn a_stick_that_was_out_is_named_and_is_put_right_when_it_is_back() {
    let db = Db::sqlite();
    season(&db, "Monday");
    leave_traces(&db);
    db.run("backup stick/");
    let (stick, out) = (db.dir().join("stick"), db.dir().join("pulled-out"));
    fs::rename(&stick, &out).unwrap();

    let warnings = String::from_utf8(db.attempt(ERASE).stderr).unwrap();
    assert_says(&warnings, "stick is missing, so its files still have the erased text");

    fs::rename(&out, &stick).unwrap();
    db.serve_with("serve --listen 127.0.0.1:0 --backups stick").stop();
    assert_eq!((backups_in(&stick).len(), traces_under(&stick)), (2, vec![]));
}

#[test]
fn the_published_pages_are_saved_again_but_for_one_that_was_edited() {
    let db = Db::sqlite();
    season(&db, "Monday");
    db.run("publish first-season");
    db.run("season close --unfinished");
    db.run("season next 2027-28");
    db.run("publish site --all-seasons");
    db.run("publish edited --season 2026-27");
    db.file("edited/index.html", "Well done, Zelda Quimby");
    assert!(!traces_under(&db.dir().join("site")).is_empty());

    let warnings = String::from_utf8(db.attempt("erase 'Zelda Quimby' --confirm").stderr).unwrap();

    assert_says(&warnings, "index.html was edited, so it was left as it is");
    assert_eq!(traces_under(&db.dir().join("edited")), ["zelda", "quimby"]);
    assert_says(&db.refused("publish edited --season 2026-27"), "index.html in edited has been changed");
    for folder in ["first-season", "site"] {
        assert_eq!(traces_under(&db.dir().join(folder)), [""; 0], "{folder}");
    }
    let averages = fs::read_to_string(db.dir().join("first-season/averages.html")).unwrap();
    assert!(averages.contains("2026-27") && averages.contains("Bowler #") && averages.contains("Bo Ito"));
}

#[test]
fn an_officers_own_phone_and_address_go_with_their_name() {
    let db = Db::sqlite();
    season(&db, "Monday");
    db.run("season describe --officers 'Secretary: Zelda Quimby, 555 0142, home@example.org, President: Bo Ito, 555 0199'");
    db.run("backup");
    db.run("erase 'Zelda Quimby' --confirm");
    let backup = opened(&backups_in(&db.dir().join("backups"))[0]);
    for db in [db, backup] {
        assert_says(&db.run("print standings --week 1"), ", President: Bo Ito, 555 0199");
        let export = db.run("export -");
        assert!(!export.contains("555 0142") && !export.contains("home@example.org"));
    }
}

#[test]
fn postgres_keeps_no_erased_text_in_its_tables_files_or_statistics() {
    // A server of its own, so that no other test's open transaction keeps the old rows.
    let Some(cluster) = crate::support::Cluster::start() else { return };
    let db = Db::on(&cluster);
    season(&db, "Monday");
    leave_traces(&db);
    let on_disk = || {
        db.sql("CHECKPOINT").unwrap();
        let files = "SELECT encode(pg_read_binary_file(pg_relation_filepath(oid)), 'escape') FROM pg_class \
                     WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace";
        traces_in(db.sql(files).unwrap().concat().concat().as_bytes())
    };
    let statistics = || {
        let samples = "SELECT concat(most_common_vals, histogram_bounds) FROM pg_stats WHERE schemaname = current_schema()";
        traces_in(db.sql(samples).unwrap().concat().concat().as_bytes())
    };
    db.sql("ANALYZE").unwrap();
    assert_eq!(on_disk(), TRACES);
    assert!(!statistics().is_empty());

    let output = db.attempt(ERASE);

    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!((on_disk(), statistics()), (vec![], vec![]));
}
