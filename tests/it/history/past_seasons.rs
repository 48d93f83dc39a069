use super::*;

const SEASONS: &str = "season games pins";
/// Made up, in the columns of a bowler's export.
const NIGHTS: &str = "\
Week,Date,Gm1,Gm2,Gm3,SS,HCP,HS,Avg Before
1,09/17/2019,150,160,170,480,90,570,0
30,04/14/2020,140,0,150,290,90,380,160
1,09/15/2020,200,200,200,600,90,690,154
";

on_both_engines!(one_file_holds_several_seasons_and_imports_once);

fn history(db: &Db, file: &str, flags: &str) -> String {
    format!("import history {} {flags}", db.file("history.csv", file))
}

fn one_file_holds_several_seasons_and_imports_once(db: Db) {
    set_up(&db);
    let standings = db.run("standings");
    let import = history(&db, NIGHTS, "--bowler 'Ann Lee'");
    assert_eq!(db.json(&import)["summary"], "Added 2 past seasons and recorded 8 games for 2 seasons");
    assert!(db.json(&import)["entry"].is_null());
    assert_eq!(
        shown(&db, "bowler 'Ann Lee'", SEASONS),
        ["2019-20 5 770", "2020-21 3 600", "2026-27 0 0", " 8 1370"]
    );
    assert_eq!(db.run("standings"), standings);

    let changed = history(&db, &NIGHTS.replace("170", "171"), "--bowler 'Ann Lee'");
    assert_has(&db.refused(&changed), "recorded as 170, not 171");
    db.run(&format!("{changed} --correct --reason Misread"));
    assert_eq!(shown(&db, "bowler 'Ann Lee' --season 2019-20", "pins"), ["771", "771"]);
    db.run("undo");
    db.run("undo");
    assert_eq!(shown(&db, "bowler 'Ann Lee'", SEASONS), ["2026-27 0 0", " 0 0"]);
    db.run("verify");
}

#[test]
fn history_can_start_a_league_and_never_becomes_the_default_season() {
    let db = Db::sqlite();
    let import = history(&db, "Name,Games,Avg\nAnn Lee,90,150\n", "--league 'Monday Doubles' --add-bowlers");
    assert_has(&db.refused(&import), "give --season");
    let done = db.attempt(&format!("{import} --season 2024-25"));
    assert_has(&String::from_utf8_lossy(&done.stderr), "average × its games");
    set_up(&db);
    db.run(&format!("{import} --season 2025-26"));
    assert_has(&db.run("averages"), "2026-27");
    assert_eq!(shown(&db, "bowler 'Ann Lee'", SEASONS)[..2], ["2024-25 90 13500", "2025-26 90 13500"]);
    assert_has(&db.refused(&format!("{import} --season 2026-27")), "is a season with rules and teams");
}

#[test]
fn weeks_come_from_dates_or_from_row_order() {
    let db = league();
    db.run(&history(&db, "Date,Name,Gm1\n2019-09-24,Ann Lee,2\n2019-09-10,Ann Lee,1\n", ""));
    db.run(&history(&db, "Date,Name,Gm1\n2019-09-24,Bo Ito,3\n", ""));
    db.run(&history(&db, "Season,Name,Gm1\n2020-21,Bo Ito,4\n,Ann Lee,5\n,Bo Ito,6\n", ""));
    let trend = |bowler: &str| shown(&db, &format!("bowler '{bowler}' --show trend"), "season week pins");
    assert_eq!(trend("Ann Lee"), ["2019-20 1 1", "2019-20 2 2", "2020-21 1 5"]);
    assert_eq!(trend("Bo Ito"), ["2019-20 2 3", "2020-21 1 4", "2020-21 2 6"]);
}

#[test]
fn a_final_average_and_its_nights_count_once_in_either_order() {
    let list = "Season,Name,Games,Pins\n2019-20,Ann Lee,60,9000\n";
    for files in [[list, NIGHTS], [NIGHTS, list]] {
        let db = league();
        let imports =
            || files.map(|file| db.json(&history(&db, file, "--bowler 'Ann Lee'"))["entry"].is_null());
        assert_eq!([imports(), imports()], [[false; 2], [true; 2]]);
        assert_eq!(shown(&db, "bowler 'Ann Lee'", SEASONS)[0], "2019-20 60 9000");
        assert_has(
            &db.refused(&history(&db, &list.replace("9000", "9100"), "")),
            "9000 pins in 60 games, not 9100",
        );
    }
}

#[test]
fn an_unknown_or_repeated_bowler_is_refused() {
    let db = league();
    let refusal = db.refused(&history(
        &db,
        "Name,Games,Pins\nAnn Lea,3,450\nBo Ito,3,450\nBo Ito,3,400\n",
        "--season 2019-20",
    ));
    assert_has(&refusal, "--add-bowlers");
    assert_has(&refusal, "Bo Ito is listed twice");
    assert_has(&db.refused(&history(&db, NIGHTS, "")), "give --bowler");
    assert_eq!(db.table("log").len(), 3);
}
