//! The backups that a server makes by itself hold the night's work.

use super::*;
use crate::support::{Server, eventually};

on_both_engines!(
    the_night_is_backed_up_once_writing_pauses_and_at_a_stop,
    an_export_or_a_copy_names_a_damaged_league
);

fn serve_into(db: &Db, folder: &Path) -> Server {
    db.serve_with(&format!("serve --listen 127.0.0.1:0 --backups {}", folder.display()))
}

/// How many entries each backup in the folder has, oldest first.
fn entries_in(folder: &Path) -> Vec<usize> {
    backups_in(folder).iter().map(|file| rows_in(&opened(file), "entries")).collect()
}

fn backups_made(server: &Server) -> usize {
    server.log().matches("backed up").count()
}

fn the_night_is_backed_up_once_writing_pauses_and_at_a_stop(db: Db) {
    found(&db, "Monday");
    let stick = db.dir().join("stick");
    let mut server = serve_into(&db, &stick);
    eventually(|| backups_made(&server) == 1);
    assert_eq!(entries_in(&stick), [2]);

    db.run("record 'Bo Ito' 180 170 --week 1");
    eventually(|| backups_made(&server) == 2);
    assert_eq!(entries_in(&stick), [2, 3]);

    db.run("record 'Cy Novak' 150 160 --week 1");
    server.stop();
    assert_eq!(entries_in(&stick), [2, 4]);
    assert_eq!(opened(&backups_in(&stick)[1]).run("export -"), db.run("export -"));

    let mut unchanged = serve_into(&db, &stick);
    unchanged.stop();
    assert_eq!(backups_made(&unchanged), 0);
}

#[test]
fn a_double_click_backs_up_when_its_window_closes() {
    let db = Db::sqlite();
    let mut command = db.command([""; 0]);
    command.env("PINFALL_LISTEN", "127.0.0.1:0").env("BROWSER", "true");
    let mut server = db.serve_by(command);
    found(&db, "Monday");
    server.signal("TERM");
    server.ends_cleanly();
    assert_eq!(entries_in(&db.dir().join("backups")).last(), Some(&2));
}

#[test]
fn two_computers_that_share_a_folder_each_keep_their_own() {
    let (one, other) = (Db::sqlite(), Db::sqlite());
    found(&one, "Monday");
    // The second computer began with a copy of the first one's file.
    fs::copy(one.url(), other.url()).unwrap();
    other.run("record 'Bo Ito' 180 170 --week 1");
    let shared = one.dir().join("shared");
    serve_into(&one, &shared).stop();
    let first = backups_in(&shared).remove(0);
    let name = first.file_name().unwrap().to_str().unwrap();
    let tag = name.rsplit('-').next().unwrap();
    let old_days: Vec<_> =
        (1..=29).map(|day| shared.join(format!("pinfall-daily-2001-01-{day:02}-{tag}"))).collect();
    old_days.iter().for_each(|day| _ = fs::copy(&first, day).unwrap());

    serve_into(&other, &shared).stop();

    assert!(old_days.iter().all(|day| day.exists()));
    old_days.iter().for_each(|day| fs::remove_file(day).unwrap());
    assert_eq!(entries_in(&shared), [2, 3]);
    assert!(!files_in(&shared).concat().contains("earlier"));
}

#[test]
fn a_backup_that_holds_more_than_the_database_is_never_replaced() {
    let db = Db::sqlite();
    found(&db, "Monday");
    let backups = db.dir().join("backups");
    db.serve().stop();
    let early = fs::read(db.url()).unwrap();
    db.run("record 'Bo Ito' 180 170 --week 1");
    db.run("record 'Cy Novak' 150 160 --week 1");
    db.serve().stop();

    fs::write(db.url(), early).unwrap();
    db.run("record 'Di Silva' 120 130 --week 1");
    db.serve().stop();
    assert_eq!(entries_in(&backups), [2, 4, 3]);
}

#[test]
fn a_folder_that_has_gone_is_not_made_again_and_the_night_is_kept_beside_the_database() {
    let db = Db::sqlite();
    found(&db, "Monday");
    let (stick, out) = (db.dir().join("media/stick"), db.dir().join("pulled-out"));
    serve_into(&db, &stick).stop();
    fs::rename(db.dir().join("media"), &out).unwrap();
    db.run("record 'Bo Ito' 180 170 --week 1");

    let mut server = serve_into(&db, &stick);
    server.stop();
    assert_says(&server.log(), "is missing");
    for line in ["backup media/stick/", "backup media/stick/copy.db"] {
        assert_says(&db.refused(line), "is missing");
    }
    assert!(!db.dir().join("media").exists());
    assert_eq!(entries_in(&db.dir().join("backups")), [3]);

    fs::rename(&out, db.dir().join("media")).unwrap();
    serve_into(&db, &stick).stop();
    assert_eq!(entries_in(&stick), [2, 3]);
}

fn an_export_or_a_copy_names_a_damaged_league(db: Db) {
    season(&db, "Monday");
    season(&db, "Friday");
    tamper(&db, "UPDATE events SET data = '{' WHERE league = 1 AND entry = 4");
    let stick = db.dir().join("stick");
    let mut server = serve_into(&db, &stick);
    server.stop();
    assert_says(&server.log(), "in Monday, entry 4 is damaged");

    let backup = backups_in(&stick).remove(0).display().to_string();
    if db.is_postgres() {
        assert_eq!(fs::read_to_string(backup).unwrap(), db.run("export - --league Friday"));
    } else {
        db.run(&format!("verify --db {backup} --league Friday"));
    }
}
