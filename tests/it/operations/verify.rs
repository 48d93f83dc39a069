use super::*;

on_both_engines!(
    the_database_itself_refuses_to_change_the_log,
    each_kind_of_damage_is_named_by_its_first_entry,
    faults_in_the_views_are_reported_and_left_for_rebuild,
    rows_of_no_league_are_found,
);

fn the_database_itself_refuses_to_change_the_log(db: Db) {
    season(&db, "Monday");
    let deletes =
        ["events", "entries", "private_parts", "leagues"].map(|table| format!("DELETE FROM {table}"));
    let updates = [
        "UPDATE events SET data = '{}'",
        "UPDATE entries SET actor = 'x'",
        "UPDATE entries SET request = 'x'",
        "UPDATE private_parts SET data = '{}'",
        "UPDATE private_parts SET digest = 'x'",
        "UPDATE leagues SET entry = 1",
    ];
    let truncate = db.is_postgres().then_some("TRUNCATE events");
    for statement in deletes.iter().map(String::as_str).chain(updates).chain(truncate) {
        assert_says(&db.sql(statement).unwrap_err(), "the log is append-only");
    }
    db.run("verify");
}

fn each_kind_of_damage_is_named_by_its_first_entry(db: Db) {
    season(&db, "Monday");
    let ball = "(SELECT first_position + 2 FROM entries WHERE entry = 4)";
    let cut = "DELETE FROM events WHERE entry = 6; DELETE FROM private_parts WHERE entry = 6";
    let reorder = format!(
        "UPDATE events SET position = -position WHERE position IN ({ball}, {ball} + 1); \
         UPDATE events SET position = 2 * {ball} + 1 + position WHERE position < 0"
    );
    let rewind = "UPDATE leagues SET (entry, position, hash, recorded_at) = \
                  (SELECT entry, last_position, hash, recorded_at FROM entries WHERE entry = 5)";
    let damage = [
        (4, "UPDATE events SET data = replace(data, '171', '191') WHERE entry > 3".into()),
        (4, format!("UPDATE events SET data = 'not json' WHERE position = {ball}")),
        (4, format!("DELETE FROM events WHERE position = {ball}")),
        (4, reorder),
        (3, "DELETE FROM entries WHERE entry = 3".into()),
        (3, "UPDATE entries SET actor = 'someone else' WHERE entry = 3".into()),
        (5, "UPDATE entries SET undoes = 2 WHERE entry = 5".into()),
        (6, cut.into()),
        (6, format!("{cut}; DELETE FROM entries WHERE entry = 6")),
        (6, rewind.into()),
        (6, "UPDATE leagues SET hash = 'abc'".into()),
        (7, "INSERT INTO events SELECT league, 9999, 6, season, stream, type, version, data FROM events LIMIT 1".into()),
        (2, "UPDATE private_parts SET data = replace(data, 'Ito', 'Eto')".into()),
        (2, "DELETE FROM private_parts WHERE data LIKE '%Novak%'".into()),
        (2, "UPDATE private_parts SET data = NULL, salt = NULL WHERE data LIKE '%Novak%'".into()),
        (6, "UPDATE private_parts SET data = 'no note' WHERE entry = 6".into()),
    ];
    let tables = ["leagues", "entries", "events", "private_parts"];
    tamper(&db, &tables.map(|table| format!("CREATE TABLE kept_{table} AS SELECT * FROM {table};")).concat());
    let overriding = if db.is_postgres() { "OVERRIDING SYSTEM VALUE" } else { "" };
    let fix = tables
        .map(|table| {
            format!("DELETE FROM {table}; INSERT INTO {table} {overriding} SELECT * FROM kept_{table};")
        })
        .concat();
    for (entry, statements) in damage {
        db.sql(&statements).unwrap();
        let said = failure(&db, "verify");
        assert!(said.contains(&format!("Monday: entry {entry} is damaged")), "{statements}: {said}");
        assert_says(&said, "a rebuild can't fix this");
        db.sql(&fix).unwrap();
    }
    db.run("verify");
}

fn faults_in_the_views_are_reported_and_left_for_rebuild(db: Db) {
    season(&db, "Monday");
    let before = reports(&db, "Monday");
    let add = |id| {
        format!(
            "INSERT INTO view_games SELECT league, {id}, season, week, bowler, team, state FROM view_games LIMIT 1"
        )
    };
    for statement in [
        "UPDATE view_games SET state = replace(state, '171', '191')",
        "UPDATE view_games SET week = 9 WHERE week = 2",
        "UPDATE view_games SET bowler = NULL WHERE week = 2",
        "UPDATE view_games SET team = NULL WHERE week = 2",
        "INSERT INTO view_setbacks VALUES (1, 2)",
        "UPDATE view_games SET season = 1 WHERE week = 2",
        "DELETE FROM view_games WHERE week = 2",
        &add(3),
        &add(9999),
        "DELETE FROM view_seasons",
        "UPDATE view_leagues SET state = replace(state, 'Ito', 'Eto')",
        "DELETE FROM view_leagues",
        "UPDATE leagues SET name_key = 'friday'",
        "DROP TABLE view_games",
    ] {
        db.sql(statement).unwrap();
        let said = failure(&db, "verify");
        assert!(
            said.contains("the log is sound") && said.contains("rebuild` will fix it"),
            "{statement}: {said}"
        );
        if statement.ends_with("view_leagues") || statement.starts_with("DROP") {
            assert_eq!(failure(&db, "verify"), said, "verify itself fixed {statement}");
        }
        db.run("rebuild");
    }
    db.run("verify");
    assert_eq!(reports(&db, "Monday"), before);
}

fn rows_of_no_league_are_found(db: Db) {
    found(&db, "Monday");
    db.sql("INSERT INTO view_seasons VALUES (77, 2, '{}')").unwrap();
    assert_says(
        &failure(&db, "verify"),
        "view_seasons has rows of no league (1): `pinfall rebuild` will fix it",
    );
    db.run("rebuild");
    db.run("verify");
    tamper(&db, "DELETE FROM leagues");
    assert_says(&failure(&db, "verify"), "entries has rows of no league (2): a rebuild can't fix this");
}

#[test]
fn a_printed_hash_catches_a_log_that_was_put_back_and_written_again() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.run("backup earlier.db");
    db.run("roll 'Bo Ito' 7 --week 1 --game 1");
    let sheet = db.run("print standings");
    let (_, code) = sheet.split_once("Check code ").unwrap();
    let check = format!("verify --code {}", code.trim());
    assert_says(&db.run(&check), "Entry 3 has the printed hash");

    assert_says(&failure(&db, &format!("{check} --db earlier.db")), "end before that sheet was printed");
    db.run("roll 'Bo Ito' 9 --week 1 --game 1 --db earlier.db");
    db.run("verify --db earlier.db");
    assert_says(
        &failure(&db, &format!("{check} --db earlier.db")),
        "the records have changed since it was printed",
    );
    for usage in
        ["--code 3", "--code 3-AB", "--entry 3", "--entry 3 --hash abc", "--entry 3 --hash nothexadecimal"]
    {
        assert_eq!(db.attempt(&format!("verify {usage}")).status.code(), Some(2), "{usage}");
    }
}

#[test]
fn a_game_that_is_corrected_many_pages_later_is_still_compared() {
    let db = Db::sqlite();
    found(&db, "Monday");
    db.run(&import_weeks(&db, 1..=150));
    assert!(rows_in(&db, "events") > 20_000);
    db.file("late.csv", "week,team,bowler,game1\n1,Herons,Bo Ito,288\n");
    db.run("import scores late.csv --correct --reason late");
    db.run("verify");
    db.sql("UPDATE view_games SET state = replace(state, '288', '289') WHERE week = 1").unwrap();
    assert_says(&failure(&db, "verify"), "differs from the log");
}

#[test]
fn a_file_with_a_page_overwritten_is_reported() {
    let db = Db::sqlite();
    found(&db, "Monday");
    let page: usize =
        value(&db, "SELECT rootpage FROM sqlite_schema WHERE name = 'entries_by_command'").parse().unwrap();
    let mut bytes = fs::read(db.url()).unwrap();
    bytes[(page - 1) * 4096..][..4096].fill(0);
    fs::write(db.url(), bytes).unwrap();
    assert_says(&failure(&db, "verify"), "the database's file is damaged");
}
