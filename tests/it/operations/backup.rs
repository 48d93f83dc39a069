use std::thread;

use super::*;

#[test]
fn a_backup_taken_during_scoring_is_a_database_with_all_that_was_acknowledged() {
    let db = Db::sqlite();
    season(&db, "Monday");
    // It keeps the WAL from being folded into the file.
    let _server = db.serve();
    db.run("roll 'Bo Ito' 1 --week 2 --game 1");
    assert!(fs::metadata(format!("{}-wal", db.url())).unwrap().len() > 0);
    thread::scope(|scope| {
        scope.spawn(|| (0..4).for_each(|_| _ = db.run("roll 'Bo Ito' 1 --week 2 --game 1")));
        db.run("backup copy.db");
    });

    let copy = Db::sqlite();
    fs::copy(db.dir().join("copy.db"), copy.url()).unwrap();
    copy.run("verify");
    assert!(rows_in(&copy, "entries") >= 7);
    assert_eq!(copy.run("recap --week 1"), db.run("recap --week 1"));
    assert_eq!(value(&copy, "PRAGMA journal_mode"), "wal");
}

#[test]
fn a_backup_never_overwrites() {
    let db = Db::sqlite();
    season(&db, "Monday");
    for line in ["backup", "backup", "backup backups", "backup elsewhere/"] {
        db.run(line);
    }
    assert_eq!([3, 1], ["backups", "elsewhere"].map(|folder| files_in(&db.dir().join(folder)).len()));
    assert_says(&db.refused("backup roster.csv"), "never overwritten");
    assert_eq!(fs::read_to_string(db.dir().join("roster.csv")).unwrap(), ROSTER);
}

fn a_damaged_league_is_named_and_stops_nothing_for_the_others(db: Db) {
    season(&db, "Monday");
    season(&db, "Friday");
    let career = db.run("bowler 'Bo Ito' --league Friday --format csv");
    tamper(
        &db,
        "UPDATE events SET data = '{' WHERE league = 1 AND entry = 4; DELETE FROM view_leagues WHERE league = 1",
    );
    let warned = |line| {
        let output = db.attempt(line);
        assert!(output.status.success(), "{output:?}");
        assert_says(&String::from_utf8(output.stderr).unwrap(), "Monday");
        String::from_utf8(output.stdout).unwrap()
    };

    assert_says(&warned("league list --format csv"), "Monday,,,6\nFriday,2026-27,1,6");
    assert_eq!(warned("bowler 'Bo Ito' --format csv"), career);
    assert_says(&db.run("bowler 'Bo Ito'"), "Monday is damaged, and is left out");
    let (token, server) =
        (db.account("root", "administrator"), db.serve_with("serve --listen 127.0.0.1:0 --no-backups"));
    assert_says(server.client(&token).get("/api/v1/career?bowler=Bo Ito").header("x-caveats"), "Monday");
    if !db.is_postgres() {
        warned("backup copy.db");
        db.run("verify --db copy.db --league Friday");
    }
}

on_both_engines!(a_damaged_league_is_named_and_stops_nothing_for_the_others);

#[test]
fn on_postgres_it_points_to_pg_dump() {
    let Some(db) = Db::postgres() else { return };
    found(&db, "Monday");
    assert_says(&db.refused("backup copy.db"), "pg_dump");
}

/// The same league in a database that has only had the first migration.
pub fn as_first_released(source: &Db) -> Db {
    let (db, from) = (Db::sqlite(), source.url());
    let migrations = value(source, "SELECT sql FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    let copies = ["leagues", "entries", "events", "private_parts", "_sqlx_migrations WHERE version = 1"]
        .map(|rows| format!("INSERT INTO {} SELECT * FROM source.{rows};", rows.split(' ').next().unwrap()));
    let log = include_str!("../../../migrations/sqlite/0001_log.sql");
    db.sql(&format!(
        "PRAGMA journal_mode = WAL; {migrations}; {log} ATTACH '{from}' AS source; {}",
        copies.concat()
    ))
    .unwrap();
    db
}

#[test]
fn an_older_database_is_backed_up_before_it_is_upgraded() {
    let source = Db::sqlite();
    season(&source, "Monday");
    let db = as_first_released(&source);
    let (backups, export) = (db.dir().join("backups"), source.run("export -"));
    assert_eq!(db.run("export -"), export);

    fs::write(&backups, "in the way").unwrap();
    assert_says(&db.refused("standings"), "must be backed up before it is upgraded");
    assert_eq!(rows_in(&db, "_sqlx_migrations"), 1);
    fs::remove_file(&backups).unwrap();

    assert_eq!(reports(&db, "Monday"), reports(&source, "Monday"));
    assert_eq!(rows_in(&db, "_sqlx_migrations"), rows_in(&source, "_sqlx_migrations"));
    let [name] = <[String; 1]>::try_from(files_in(&backups)).unwrap();
    assert!(name.starts_with("pinfall-before-upgrade-"), "{name}");
    let copy = Db::sqlite();
    fs::copy(backups.join(name), copy.url()).unwrap();
    assert_eq!((rows_in(&copy, "_sqlx_migrations"), copy.run("export -")), (1, export));
}
