//! What happens to a file on someone's own computer: it is moved, its window is closed, its clock is wrong.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, SystemTime},
};

use serde_json::json;

use super::{transfer::hashed_as_documented, *};
use crate::support::eventually;
use crate::support::{Client, Reply, Server, prerequisite};

fn roll(client: &Client) -> Reply {
    client.post(
        "/api/v1/leagues/Monday/roll",
        json!({"bowler": "Bo Ito", "balls": ["1"], "week": 1, "game": 1}),
    )
}

/// Entries 3 to 5 are balls that were answered with 200. There is a backup from before them.
fn serving_three_balls() -> (Db, Server, Client) {
    let db = Db::sqlite();
    found(&db, "Monday");
    let token = db.account("root", "administrator");
    db.run("backup earlier.db");
    let server = db.serve_with("serve --listen 127.0.0.1:0 --no-backups");
    let client = server.client(&token);
    (0..3).for_each(|_| _ = roll(&client).ok());
    (db, server, client)
}

/// Of a copy of that one file, which must be sound.
fn entries_in(file: impl AsRef<Path>) -> usize {
    let copy = Db::sqlite();
    fs::copy(file, copy.url()).unwrap();
    copy.run("verify");
    rows_in(&copy, "entries")
}

fn is_at_rest(db: &Db) -> bool {
    fs::metadata(format!("{}-wal", db.url())).unwrap().len() == 0
}

#[test]
fn a_file_that_is_taken_away_takes_no_more_scores_and_loses_none() {
    for (how, word) in [("renamed", "moved"), ("deleted", "deleted"), ("replaced", "replaced")] {
        let (db, mut server, client) = serving_three_balls();
        match how {
            "renamed" => fs::rename(db.url(), db.dir().join("renamed.db")),
            "deleted" => fs::remove_file(db.url()),
            _ => fs::rename(db.dir().join("earlier.db"), db.url()),
        }
        .unwrap();

        roll(&client).problem(500, "file_moved");
        assert_says(client.get("/health").problem(500, "file_moved")["detail"].as_str().unwrap(), word);
        eventually(|| client.get("/leagues/Monday").text().contains("is saved as pinfall-rescued-"));
        assert!(!server.anonymous().get("/").text().contains(db.dir().to_str().unwrap()));
        server.stop();

        let backups = db.dir().join("backups");
        assert_eq!(entries_in(backups.join(&files_in(&backups)[0])), 5, "{how}");
        match how {
            "renamed" => assert_eq!(entries_in(db.dir().join("renamed.db")), 5),
            "deleted" => assert!(!Path::new(db.url()).exists()),
            _ => assert_eq!((db.run("verify").contains("entry 2"), rows_in(&db, "entries")), (true, 2)),
        }
    }
}

#[test]
fn a_file_that_is_copied_over_the_served_one_is_not_spoiled() {
    for (wait_for_rest, is_a_backup) in [(false, true), (true, true), (true, false)] {
        let (db, mut server, client) = serving_three_balls();
        let earlier = db.dir().join("earlier.db");
        if !is_a_backup {
            db.run("standings --db earlier.db");
        }
        if wait_for_rest {
            eventually(|| is_at_rest(&db));
            client.get("/health");
            // A busy disk dates the emptying of the WAL some time after its length shows it.
            let wal = fs::File::options().write(true).open(format!("{}-wal", db.url())).unwrap();
            wal.set_modified(SystemTime::now()).unwrap();
        }
        fs::write(db.url(), fs::read(&earlier).unwrap()).unwrap();

        let refusal = roll(&client);
        assert_says(refusal.problem(500, "file_moved")["detail"].as_str().unwrap(), "only in your backups");
        server.stop();

        assert!(fs::read(db.url()).unwrap() == fs::read(&earlier).unwrap());
        db.run("verify");
        assert_eq!(rows_in(&db, "entries"), 2);
    }
}

/// It fails if the tests themselves run under `nohup`, which the server inherits.
#[test]
fn the_one_file_is_whole_when_writing_pauses_and_when_the_window_closes() {
    let (db, mut server, client) = serving_three_balls();
    eventually(|| is_at_rest(&db));
    assert_eq!(entries_in(db.url()), 5);

    // Another program's writes and checkpoints are no cause for alarm.
    db.run("roll 'Cy Novak' 1 --week 1 --game 1");
    db.run("erase 'Di Silva' --confirm --reason asked");
    roll(&client).ok();
    server.signal("HUP");
    server.ends_cleanly();
    assert!(!files_in(db.dir()).iter().any(|name| name.ends_with("-wal")));
    assert_eq!(entries_in(db.url()), 8);
}

#[test]
fn under_nohup_it_outlives_the_window() {
    let db = Db::sqlite();
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_pinfall"), "serve", "--listen", "127.0.0.1:0", "--db", db.url()]);
    let mut server = db.serve_by(command);
    server.signal("HUP");
    assert!((0..50).all(|_| server.anonymous().get("/health").status == 200));
    server.stop();
}

#[test]
fn a_log_that_no_one_reads_holds_up_no_request() {
    let db = Db::sqlite();
    let mut command = db.command(["serve", "--listen", "127.0.0.1:0"]);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(server.stdout.take().unwrap()).lines();
    let url = printed.next().unwrap().unwrap().replace("Listening on ", "");
    let config = ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(60)));
    let agent: ureq::Agent = config.build().into();
    // Several times what a pipe holds.
    let answered =
        (0..2000).take_while(|_| agent.get(format!("{url}/assets/0123/icon.svg")).call().is_ok()).count();
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(answered, 2000);
}

#[test]
fn a_database_is_always_a_file_that_can_be_found_again() {
    let db = Db::sqlite();
    db.file("rules.toml", "league = 'Monday'\nseason = '2026-27'\nteam_size = 2\ngames = 2\n");
    for address in [":memory:", "file::memory:"] {
        assert_says(&db.refused(&format!("league create rules.toml --db {address}")), "would keep nothing");
    }
    assert_says(&db.refused("league create rules.toml --db file:z.db?mode=memory"), "give a file's path");
    db.run("league create rules.toml --db file:z.db");
    for address in ["file:z.db".into(), "z.db".into(), format!("file://{}/z.db", db.dir().display())] {
        assert_says(&db.run(&format!("league list --db {address}")), "Monday");
    }
    assert_eq!(files_in(db.dir()), ["rules.toml", "z.db"]);
}

/// Restores the source's entries into `db`, each on its own day.
fn redate(source: &Db, db: &Db, mut days: impl Iterator<Item = String>) {
    let export = source.run("export -");
    let dated = export.lines().map(|line| match line.split_once("\"recorded_at\":\"") {
        Some((before, after)) => {
            format!("{before}\"recorded_at\":\"{}{}\n", days.next().unwrap(), &after[10..])
        }
        None => format!("{line}\n"),
    });
    db.run(&format!("restore {}", db.file("dated.jsonl", hashed_as_documented(&dated.collect::<String>()))));
}

/// Entries 1 and 2, each recorded in that year.
fn recorded_in(years: [i32; 2]) -> Db {
    let (source, db) = (Db::sqlite(), Db::sqlite());
    found(&source, "Monday");
    redate(&source, &db, years.into_iter().map(|year| format!("{year}-01-15")));
    db
}

on_both_engines!(a_moment_is_found_in_a_long_log_whose_clock_was_often_put_right);

fn a_moment_is_found_in_a_long_log_whose_clock_was_often_put_right(db: Db) {
    let source = Db::sqlite();
    found(&source, "Monday");
    let (token, server) = (source.account("Sam", "secretary"), source.serve());
    let secretary = server.client(&token);
    for number in 2..1200 {
        let centre = json!({ "centre": format!("Center {number}") });
        secretary.post("/api/v1/leagues/Monday/season/describe", centre).ok();
    }
    // A hundred entries a year, but for a clock that was ahead in the middle, and one that was behind.
    let year_of = |entry: usize| match entry {
        590..=610 => 2022,
        900..=902 => 2003,
        _ => 2001 + entry / 100,
    };
    redate(&source, &db, (1..).map(|entry| format!("{}-01-15", year_of(entry))));
    for year in [2001, 2002, 2003, 2006, 2009, 2010, 2012, 2023] {
        let newest = (1..=1200).rfind(|&entry| year_of(entry) <= year).unwrap();
        assert_eq!(db.table(&format!("league list --as-of {year}-06-01"))[0]["entries"], newest.to_string());
    }
    db.run("verify");
}

fn warnings(db: &Db, line: &str) -> String {
    db.json(line)["warnings"].to_string()
}

#[test]
fn one_entry_from_a_wrong_clock_dates_no_other() {
    const ROLL: &str = "roll 'Bo Ito' 1 --week 1 --game 1";
    let now = chrono::Local::now();
    let ahead = chrono::Datelike::year(&now) + 10;
    let db = recorded_in([2020, ahead]);
    let (token, server) = (db.account("Sam", "secretary"), db.serve());
    assert_says(&server.client(&token).get("/leagues/Monday/office").text(), "check the clock");

    assert_says(&warnings(&db, ROLL), &format!(", {ahead}: check the clock"));
    assert_eq!(warnings(&db, ROLL), "[]");
    db.run("verify");

    let log = db.run("log --format csv");
    assert_eq!(log.matches(&format!("{ahead}-01-1")).count(), 1, "{log}");
    assert_eq!(
        db.table(&format!("league list --as-of {}", now.date_naive().succ_opt().unwrap()))[0]["entries"],
        *"4"
    );
    assert_eq!(db.table("league list --as-of 2021-01-01")[0]["entries"], *"1");
    db.another().run(&format!("restore {}", db.file("again.jsonl", db.run("export -"))));

    // To a league whose last entry is years old, it is the clock that has jumped.
    assert_says(&warnings(&recorded_in([2016, 2016]), &format!("{ROLL} --dry-run")), "check the clock");
}

#[test]
fn a_backup_needs_neither_hard_links_nor_a_rename_that_refuses_to_replace() {
    let tracer = Command::new("strace").args(["-o", "/dev/null", "true"]).status().ok();
    let Some(_) = prerequisite(tracer.filter(|ended| ended.success()), "strace") else { return };
    let db = Db::sqlite();
    found(&db, "Monday");
    let mut as_on_a_stick = Command::new("strace");
    as_on_a_stick.args(["-f", "-o", "/dev/null", "-e", "inject=renameat2,linkat:error=EOPNOTSUPP"]);
    as_on_a_stick.args([env!("CARGO_BIN_EXE_pinfall"), "backup", "copy.db", "--db", db.url()]);
    let output = as_on_a_stick.current_dir(db.dir()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(entries_in(db.dir().join("copy.db")), 2);
}
