//! Databases that are new, foreign, newer, read-only or out of reach.

use std::process::Stdio;

use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};

use super::*;
use crate::support::Cluster;

on_both_engines!(
    several_processes_can_open_a_new_database_at_once,
    a_newer_or_foreign_database_is_refused_untouched
);

fn several_processes_can_open_a_new_database_at_once(db: Db) {
    for _ in 0..crashes::rounds(2).min(20) {
        let db = db.another();
        let start = |league| {
            let rules = db.file(
                &format!("{league}.toml"),
                format!("league = 'L{league}'\nseason = 'S'\nteam_size = 2\ngames = 3\n"),
            );
            db.command(["league", "create", &rules])
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap()
        };
        for child in (0..5).map(start).collect::<Vec<_>>() {
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        assert_eq!(db.run("verify").lines().count(), 5);
        assert!(
            files_in(db.dir()).iter().all(|name| name.ends_with(".toml") || name == "pinfall.db"),
            "{:?}",
            files_in(db.dir())
        );
    }
}

#[track_caller]
fn assert_refused_untouched(db: &Db, message: &str) {
    db.file("rules.toml", "league = 'New'\nseason = 'S'\nteam_size = 2\ngames = 3\n");
    let tables = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()";
    let contents =
        || if db.is_postgres() { value(db, tables).into_bytes() } else { fs::read(db.url()).unwrap() };
    let before = (contents(), files_in(db.dir()));
    for line in ["league create rules.toml", "standings", "verify", "rebuild"] {
        assert_says(&db.refused(line), message);
        assert_eq!(files_in(db.dir()), before.1, "{line}");
    }
    assert!(contents() == before.0);
}

fn a_newer_or_foreign_database_is_refused_untouched(db: Db) {
    found(&db, "Monday");
    db.sql("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 2").unwrap();
    assert_refused_untouched(&db, "upgrade the program");

    let foreign = db.another();
    foreign.sql("CREATE TABLE events (venue TEXT)").unwrap();
    assert_refused_untouched(
        &foreign,
        if db.is_postgres() { "CREATE SCHEMA pinfall" } else { "not a pinfall database" },
    );
}

#[test]
fn a_file_of_another_kind_and_another_programs_wal_are_left_alone() {
    let sheet = Db::sqlite();
    sheet.file("pinfall.db", ROSTER.repeat(9));
    assert_refused_untouched(&sheet, "not a pinfall database");

    let (running, crashed) = (Db::sqlite(), Db::sqlite());
    let options = SqliteConnectOptions::new().filename(running.url()).create_if_missing(true);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut connection = options.connect().await.unwrap();
        let sql = "PRAGMA journal_mode = WAL; CREATE TABLE darts (score INTEGER)";
        sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
        for end in ["", "-wal"] {
            fs::copy(format!("{}{end}", running.url()), format!("{}{end}", crashed.url())).unwrap();
        }
    });
    crashed.file("pinfall.db-shm", "");
    assert_refused_untouched(&crashed, "not a pinfall database");
}

#[test]
fn only_a_write_makes_a_missing_file() {
    let db = Db::sqlite();
    for line in ["verify", "backup", "export out.jsonl", "rebuild", "erase Ann --confirm"] {
        assert_says(&db.refused(line), "there is no database");
    }
    assert_eq!(files_in(db.dir()), [""; 0]);
}

#[test]
fn a_postgres_that_refuses_the_password_or_is_down_says_so_without_showing_it() {
    let Some(cluster) = Cluster::start() else { return };
    let (db, url) = (Db::sqlite(), cluster.url());
    let address = format!("postgres://pinfall:hunter2@{}", url.split_once('@').unwrap().1);
    let says = |address: &str, expected| {
        let said = db.refused(&format!("standings --db {address}"));
        assert!(said.contains(expected) && !said.contains("hunter2"), "{said}");
    };
    says(&address, "check the user, password and database");
    says(&address.replace("://", ":/"), "address can't be read");
    cluster.stop();
    says(&address, "can't be reached");
}

#[cfg(unix)]
mod on_unix {
    use std::{
        os::unix::{
            fs::{MetadataExt, PermissionsExt},
            process::CommandExt,
        },
        process::{Command, Output},
    };

    use super::*;

    const PROGRAM: &str = env!("CARGO_BIN_EXE_pinfall");
    const NOBODY: u32 = 65534;

    #[track_caller]
    fn assert_fails(output: Output, message: &str) {
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert_says(&String::from_utf8_lossy(&output.stderr), message);
    }

    #[test]
    fn a_read_only_file_or_folder_gives_reports_and_refuses_writes() {
        let db = Db::sqlite();
        season(&db, "Monday");
        // Nothing is read-only to root, and another user may not be able to reach the build folder.
        let program = db.dir().join("pinfall");
        fs::hard_link(PROGRAM, &program).or_else(|_| fs::copy(PROGRAM, &program).map(drop)).unwrap();
        let run = |line: &str| {
            let mut command = Command::new(&program);
            if db.dir().metadata().unwrap().uid() == 0 {
                command.uid(NOBODY).gid(NOBODY);
            }
            command
                .args(shlex::split(line).unwrap())
                .args(["--db", db.url()])
                .current_dir(db.dir())
                .output()
                .unwrap()
        };
        let allow = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        let reads = ["standings --format csv", "verify", "export -"].map(|line| (line, db.run(line)));
        let files = files_in(db.dir());
        for (file, folder) in [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)] {
            allow(Path::new(db.url()), file);
            allow(db.dir(), folder);
            for (line, expected) in &reads {
                let output = run(line);
                assert_eq!(
                    &String::from_utf8_lossy(&output.stdout),
                    expected,
                    "{file:o} {folder:o}: {output:?}"
                );
            }
            assert_fails(run("roll 'Bo Ito' X --week 2 --game 1"), "the database is read-only");
            assert_eq!(files_in(db.dir()), files);
        }
        allow(db.dir(), 0o700);
        allow(Path::new(db.url()), 0o644);
        db.run("roll 'Bo Ito' X --week 2 --game 1");
    }

    /// With no file allowed to grow past this many blocks, which binds root too.
    fn with_room_for(blocks: usize, db: &Db, line: &str) -> Output {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, PROGRAM])
            .env("PINFALL_DB", db.url())
            .current_dir(db.dir())
            .output()
            .unwrap()
    }

    #[test]
    fn a_full_disk_says_so_on_the_page_and_in_the_api() {
        let db = Db::sqlite();
        found(&db, "Monday");
        let token = db.account("root", "administrator");
        import_weeks(&db, 1..=120);
        let mut shell = Command::new("sh");
        let script = "trap '' XFSZ; ulimit -f 400; exec \"$0\" serve --listen 127.0.0.1:0 --no-backups";
        shell.args(["-c", script, PROGRAM]).env("PINFALL_DB", db.url());
        let server = db.serve_by(shell);
        let client = server.client(&token);

        let sheet = fs::read(db.dir().join("weeks.csv")).unwrap();
        let refused = client.send("POST", "/api/v1/leagues/Monday/import/scores?confirm=true", sheet);
        let problem = refused.problem(507, "disk_full");
        assert_says(problem["detail"].as_str().unwrap(), "full");
        assert_eq!(rows_in(&db, "entries"), 2);

        // Each new league takes a little room, until there is none.
        let typing = client.with("content-type", "application/x-www-form-urlencoded");
        let start = |number| {
            let fields = "season=Winter&team_size=2&games=2&preset=four-point&handicap=none";
            typing.send("POST", "/new", format!("league=League+{number}&{fields}"))
        };
        let page = (0..500).map(start).find(|reply| reply.status != 303).unwrap();
        assert_eq!(page.status, 507, "{}", page.text());
        assert_says(&page.text(), "the computer that runs pinfall, the disk");
        db.run("verify");
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_whole() {
        let db = Db::sqlite();
        found(&db, "Monday");
        let lines = ["log --events 3 --output log.txt", "export all.jsonl"];
        db.run(&import_weeks(&db, 1..=30));
        lines.iter().for_each(|line| _ = db.run(line));
        let contents = || {
            let names = files_in(db.dir()).into_iter().filter(|name| name != "pinfall.db");
            Vec::from_iter(names.map(|name| (fs::read(db.dir().join(&name)).ok(), name)))
        };
        db.run("team rename Wrens Robins");
        db.run("rules save --output rules.toml --yes");
        let before = contents();
        // The index of the WAL needs 64 blocks.
        for line in lines {
            assert_fails(with_room_for(80, &db, line), "free some space");
        }
        assert_fails(with_room_for(0, &db, "rules starter --output rules.toml"), "free some space");
        assert!(contents() == before);
    }

    #[test]
    fn a_league_can_be_got_off_a_full_disk() {
        let db = Db::sqlite();
        season(&db, "Monday");
        let output = with_room_for(0, &db, "export -");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), db.run("export -"));
    }

    #[test]
    fn a_full_disk_fails_clearly_and_damages_nothing() {
        let db = Db::sqlite();
        found(&db, "Monday");
        let (import, before) = (import_weeks(&db, 1..=30), db.run("export -"));
        for blocks in [0, 8, 80, 160] {
            assert_fails(with_room_for(blocks, &db, &import), "full");
            assert_eq!(db.run("export -"), before);
        }
        db.run(&import);
        db.run("export all.jsonl");
        let files = files_in(db.dir());
        for (line, message) in [
            ("backup copy.db", "full"),
            ("restore all.jsonl --db new.db", "full"),
            ("rebuild", "full"),
            ("export out.jsonl", "could not be written"),
        ] {
            assert_fails(with_room_for(80, &db, line), message);
        }
        db.run("verify");
        assert_eq!(files_in(db.dir()), files);
    }
}
