use super::*;

const CAREER: &str = "league season games pins average";

on_both_engines!(a_career_spans_leagues_by_member_number_and_goes_back_in_time);

/// A singles season, with its roster's rows and its scores' rows.
fn season(db: &Db, league: &str, season: &str, roster: &str, scores: &str) {
    let rules = format!("league = '{league}'\nseason = '{season}'\nteam_size = 1\ngames = 2\n");
    let roster = format!("team,bowler,member_id,carried_pins,carried_games\n{roster}\n");
    db.run(&format!("league create {}", db.file("rules.toml", rules)));
    db.run(&format!("import roster {} --league '{league}'", db.file("roster.csv", roster)));
    db.run(&format!("{} --league '{league}'", import(db, scores)));
}

fn a_career_spans_leagues_by_member_number_and_goes_back_in_time(db: Db) {
    set_up(&db);
    db.run(&import(&db, WEEK_ONE));
    db.run("people edit 'Ann Lee' --member-id 7-1");
    let (then, before) =
        (db.table("log --last 1")[0]["recorded_at"].to_owned(), db.table("bowler 'Ann Lee'"));
    db.run("correct bowler 'Ann Lee' --to 'Ed Price' --week 1 --game 1 --reason Substitute");
    season(
        &db,
        "Friday",
        "2025-26",
        "A,Ann Park,7-1,,\nB,Bo Ito,,,",
        "1,A,Ann Park,200,201\n1,B,Bo Ito,100,\n",
    );
    season(&db, "Sunday", "2025-26", "A,Ann Park,8-2,,", "1,A,Ann Park,90,91\n");

    let career = ["Friday 2025-26 2 401 200", "Monday Doubles 2026-27 1 171 171", "All  3 572 190"];
    assert_eq!(shown(&db, "bowler 'Ann Lee'", CAREER), career);
    assert_eq!(shown(&db, "bowler 'Ann Park' --league Friday --all-leagues", CAREER), career);
    assert_eq!(shown(&db, "bowler 'Ann Park' --league Friday", "pins"), ["401", "401"]);
    assert_eq!(shown(&db, "bowler 'Bo Ito'", "pins"), ["100", "200", "300"]);
    assert_has(&db.refused("bowler 'Ann Park'"), "in Friday or");
    assert_eq!(db.table(&format!("bowler 'Ann Lee' --as-of {then}")), before);
    assert_eq!(db.table("bowler 'Ann Lee' --as-of 5 --league 'Monday Doubles'"), before);
    assert_has(&db.refused("bowler 'Ann Lee' --as-of 5"), "give --as-of a time");
}

#[test]
fn a_name_that_goes_with_two_member_numbers_joins_nothing() {
    let db = Db::sqlite();
    season(&db, "Monday", "2025-26", "A,Jo Smith,,,", "1,A,Jo Smith,100,100\n");
    season(&db, "Friday", "2025-26", "A,Jo Smith,7-1,,", "1,A,Jo Smith,150,150\n");
    let pins = |league| {
        shown(&db, &format!("bowler 'Jo Smith' --league {league} --all-leagues"), "pins").pop().unwrap()
    };
    assert_eq!(pins("Monday"), "500");

    season(&db, "Sunday", "2025-26", "A,Jo Smith,8-2,,", "1,A,Jo Smith,200,200\n");
    assert_eq!(["Monday", "Friday", "Sunday"].map(pins), ["200", "300", "400"]);
    assert_eq!(
        shown(&db, "games --bowler 'Jo Smith' --league Monday --all-leagues --by league", "pins"),
        ["200"]
    );
    assert_eq!(shown(&db, "games --by bowler", "pins"), ["400", "300", "200"]);
}

#[test]
fn a_letter_joins_leagues_only_by_member_number() {
    let db = Db::sqlite();
    season(&db, "Monday", "2025-26", "A,Jo Smith,,,", "1,A,Jo Smith,100,100\n");
    season(&db, "Friday", "2025-26", "A,Jo Smith,7-1,,", "1,A,Jo Smith,150,150\n");
    season(&db, "Sunday", "2025-26", "A,Jo Park,7-1,,", "1,A,Jo Park,200,200\n");
    let leagues = |asked: &str| shown(&db, &format!("print verification {asked}"), "league");

    assert_eq!(leagues("7-1"), ["Sunday", "Friday"]);
    assert_eq!(leagues("'Jo Smith' --league Friday --all-leagues"), ["Sunday", "Friday"]);
    assert_eq!(leagues("'Jo Smith' --league Monday --all-leagues"), ["Monday"]);
    assert_has(&db.run("print verification 7-1"), "Left out: a bowler of this name in 1 other league.");
    assert_has(&db.refused("print verification 'Jo Smith'"), "give a member number");
}

#[test]
fn a_letter_leaves_out_games_that_are_dated_after_today() {
    let db = Db::sqlite();
    season(&db, "Monday", "2025-26", "A,Jo Smith,,,", "1,A,Jo Smith,100,100\n");
    db.run("record 'Jo Smith' 290 290 --week 2 --date 2062-09-08 --yes");
    assert_eq!(shown(&db, "print verification 'Jo Smith'", "games pins"), ["2 200"]);
}

#[test]
fn carried_pins_count_once() {
    let db = Db::sqlite();
    season(&db, "Friday", "2024-25", "A,Ann,,1500,10", "1,A,Ann,100,100\n");
    // Part of the season before, then all of another league's, then a league that moved in at week 9.
    season(&db, "Friday", "2025-26", "A,Ann,,900,6", "1,A,Ann,110,110\n");
    season(&db, "Sunday", "2026-27", "A,Ann,,1700,12", "9,A,Ann,120,120\n");
    season(&db, "Friday", "2027-28", "A,Ann,,2400,16", "9,A,Ann,130,130\n");
    assert_eq!(shown(&db, "bowler Ann", "games pins"), ["12 1700", "2 220", "2 240", "18 2660", "34 4820"]);
}

#[test]
fn carried_pins_that_earlier_seasons_are_too_short_to_hold_still_count() {
    let db = Db::sqlite();
    season(&db, "Friday", "2024-25", "A,Ann,,,", "1,A,Ann,100,100\n");
    season(&db, "Friday", "2025-26", "A,Ann,,9000,50", "1,A,Ann,150,150\n");
    assert_eq!(shown(&db, "bowler Ann", "games pins"), ["2 200", "52 9300", "54 9500"]);
}

#[test]
fn a_career_can_keep_to_dates_or_to_the_last_games() {
    let db = after_week_one();
    db.run(&import(&db, "2,Owls,Ann Lee,X 7/ 9- X -8 8/ F6 X X X81,a\n3,Owls,Ann Lee,200,210\n"));
    let all = |flags: &str| shown(&db, &format!("bowler 'Ann Lee' {flags}"), "games pins").pop().unwrap();
    assert_eq!(all("--on 2026-09-14"), "3 478");
    assert_eq!(all("--from 2026-09-08 --to 2026-09-20"), "1 167");
    assert_eq!(all("--last 4"), "4 748");
    assert_eq!(all("--last 1 --on 2026-09-07"), "1 171");
    let trend = shown(&db, "bowler 'Ann Lee' --show trend", "week average running_average");
    assert_eq!(trend, ["1 155 155", "2 167 159", "3 205 177"]);
    assert_eq!(shown(&db, "bowler 'Ann Lee' --show balls", "statistic value games")[1], "Strike % 45.5 1");
}

#[test]
fn a_book_average_needs_21_games() {
    let db = Db::sqlite();
    for (league, rows) in
        [("A", "2018-19,20,4000\n2019-20,30,4500"), ("B", "2019-20,21,3570"), ("C", "2019-20,9,1980")]
    {
        db.file(
            "list.csv",
            format!(
                "season,games,pins,bowler\n{}",
                rows.lines().map(|row| format!("{row},Ann\n")).collect::<String>()
            ),
        );
        db.run(&format!("import history list.csv --league {league} --add-bowlers"));
    }
    assert_eq!(
        shown(&db, "bowler Ann --show years", "year highest league games composite"),
        ["2018-19   20 ", "2019-20 170 B 60 167"]
    );
}
