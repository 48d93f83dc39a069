use super::*;

on_both_engines!(all_of_a_sheets_errors_are_listed_and_nothing_is_recorded);

fn all_of_a_sheets_errors_are_listed_and_nothing_is_recorded(db: Db) {
    set_up(&db);
    let events = count(&db, "events");
    let rows = "1,Owls,Ann Lee,301,150\n1,Owl,Bo Ito,150,150\n9,Larks,Cy Novak,150,150\n1,Larks,Dy Silva,150,150\n\
                2,Owls,Ann Lee,150,\n2,Owls,Ann Lee,151,\n2,Owls,Bo Ito,150,\n2,Owls,Ed Price,150,\n3,Owls,Ann Lee,X X,\n";
    let refusal = db.refused(&import(&db, rows));
    for (place, fix) in [
        ("line 2, column 4", "0 to 300"),
        ("line 3, column 2", "\"Owls\""),
        ("line 4, column 1", "week 1 to 3"),
        ("line 5, column 3", "\"Di Silva\""),
        ("line 7, column 4", "twice"),
        ("line 9, column 4", "2 positions"),
        ("line 10, column 4", "frame"),
    ] {
        let names_both = |line: &str| line.contains(&format!("scores.csv, {place}")) && line.contains(fix);
        assert!(refusal.lines().any(names_both), "{place} and {fix} are not in:\n{refusal}");
    }
    assert_eq!(count(&db, "events"), events);
}

#[test]
fn a_sheet_that_differs_lists_the_differences() {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    let changed = import(&db, &WEEK_ONE.replace("140", "141").replace(",a", ",180"));
    let refusal = db.refused(&changed);
    assert!(
        refusal.contains("recorded as 140, not 141") && refusal.contains("recorded as a, not 180"),
        "{refusal}"
    );
    assert!(db.refused(&format!("{changed} --correct")).contains("--reason"));
    assert_eq!(count(&db, "entries"), 4);
}

#[test]
fn a_new_name_needs_add_bowlers() {
    let db = league();
    let sheet = import(&db, "1,Owls,Flo Haddad,150,150\n");
    assert!(db.refused(&sheet).contains("--add-bowlers"));
    db.run(&format!("{sheet} --add-bowlers"));
    assert_eq!(cells(&db.table("averages")[..1], "bowler games"), ["Flo Haddad 2"]);
}

#[test]
fn a_misspelled_rule_is_refused_with_the_nearest() {
    let db = Db::sqlite();
    db.file("rules.toml", RULES.replace("percent", "precent"));
    let refusal = db.refused("league create rules.toml");
    assert!(refusal.contains("rules.toml, line 12") && refusal.contains("percent"), "{refusal}");
}

#[test]
fn a_mistyped_path_never_reads_as_an_empty_league() {
    let db = Db::sqlite();
    assert!(db.refused("standings").contains("there is no database at"));
    assert_eq!(std::fs::read_dir(db.dir()).unwrap().count(), 0);
}

#[test]
fn a_schedule_and_a_roster_name_their_faults() {
    let db = league();
    db.file("twice.csv", "week,date,team_a,team_b\n4,2026-09-28,Owls,Larks\n4,2026-09-28,Owls,BYE\n");
    assert!(db.refused("import schedule twice.csv").contains("line 3, column 3"));
    db.file("moved.csv", "team,bowler,entering_average\nLarks,Ann Lee,\nOwls,Bo Ito,181\n");
    let refusal = db.refused("import roster moved.csv");
    assert!(refusal.contains("Ann Lee is on Owls") && refusal.contains("180, not 181"), "{refusal}");
}

#[test]
fn a_report_takes_the_start_of_a_leagues_name_and_a_write_does_not() {
    let db = Db::sqlite();
    for league in ["Tuesday Mixed", "Tuesday Trios", "Tues", "Friday"] {
        db.run(&format!("league start '{league}' Winter"));
    }
    assert!(db.run("standings --league 'tuesday m'").contains("Tuesday Mixed"));
    assert!(db.run("standings --league Tues").contains("Tues, Winter"));
    let several = db.refused("standings --league Tuesd");
    assert!(
        several.contains("\"Tuesday Mixed\", \"Tuesday Trios\"") && !several.contains("Friday"),
        "{several}"
    );
    assert!(db.refused("team add Owls --league Fri").contains("no league named \"Fri\""));
}

#[test]
fn the_usual_league_is_taken_from_the_environment_but_never_narrows_an_export() {
    let db = Db::sqlite();
    db.run("league start Tuesday Winter");
    db.run("league start Friday Winter");
    let run = |line: &str| {
        let output = db.command(line.split(' ')).env("PINFALL_LEAGUE", "Friday").output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    run("team add Owls");
    assert!(run("team list").contains("Owls") && !run("team list --league Tuesday").contains("Owls"));
    for line in ["export -", "league list", "verify", "rebuild"] {
        assert!(run(line).contains("Tuesday"), "{line}");
    }
}

#[test]
fn a_name_that_looks_like_a_flag_reaches_every_door_as_it_was_typed() {
    let db = league();
    let (token, server) = (db.account("Pat", "secretary"), db.serve());
    let league = &db.table("league list")[0]["league"];
    let body = serde_json::json!({ "bowler": "Al --add-on `log`", "team": "Owls" });

    let problem = server.client(&token).post(&format!("/api/v1/leagues/{league}/roster/join"), body);

    let message = "the league has no bowler named \"Al --add-on `log`\": fix the name, or for someone new, give add_bowlers";
    assert_eq!(problem.problem(422, "unknown_bowler")["refusals"][0]["message"], message);
    let moved = serde_json::json!({ "bowler": "Ann Lee", "to": "Wrens" });
    let problem = server.client(&token).post(&format!("/api/v1/leagues/{league}/roster/move"), moved);
    assert_eq!(problem.problem(422, "unknown_team")["refusals"][0]["field"], "to");
}
