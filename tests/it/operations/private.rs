//! The database, its backups and its exports are readable only by their owner.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::support::eventually;

fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

#[test]
fn every_file_that_holds_the_records_is_its_owners_alone() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.run("export all.jsonl");
    set_mode(db.dir().join("all.jsonl"), 0o644);
    for line in ["export all.jsonl", "backup copy.db", "backup stick/", "restore all.jsonl --db new/new.db"] {
        db.run(line);
    }
    let _server = db.serve();
    eventually(|| !backups_in(&db.dir().join("backups")).is_empty());

    let named = ["pinfall.db", "pinfall.db-wal", "pinfall.db-shm", "all.jsonl", "copy.db", "new/new.db"];
    let backups = ["backups", "stick"].into_iter().flat_map(|folder| backups_in(&db.dir().join(folder)));
    for file in named.iter().map(|name| db.dir().join(name)).chain(backups) {
        assert_eq!(mode(&file), 0o600, "{}", file.display());
    }
    assert_eq!(["backups", "stick", "new"].map(|folder| mode(db.dir().join(folder))), [0o700; 3]);
}

#[test]
fn what_an_earlier_release_left_open_to_all_is_closed_but_a_group_keeps_what_it_was_given() {
    let db = Db::sqlite();
    found(&db, "Monday");
    set_mode(db.url(), 0o660);
    db.run("backup");
    db.run("standings");
    assert_eq!(mode(db.url()), 0o660);

    let old = backups_in(&db.dir().join("backups")).remove(0);
    set_mode(&old, 0o644);
    set_mode(db.url(), 0o644);
    db.serve().stop();
    assert_eq!([mode(db.url()), mode(&old)], [0o600; 2]);
}
