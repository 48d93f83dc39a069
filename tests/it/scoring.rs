//! Leagues that bowl another game than ten-pin, for a season or for a night.

use crate::{
    money::{bowl, bowl_all, said, set_up},
    recording::cells,
    support::Db,
};

on_both_engines!(five_pin_balls_are_stored_corrected_and_replayed);

fn league(settings: &str) -> Db {
    set_up(Db::sqlite(), settings)
}

fn refusal(db: &Db, line: &str) -> String {
    let before = db.run("export -");
    let error = db.refused(line);
    assert_eq!(db.run("export -"), before);
    error
}

fn of_ann(db: &Db, report: &str, columns: &str) -> Vec<String> {
    cells(&Vec::from_iter(db.table(report).into_iter().filter(|row| &row["bowler"] == "Ann")), columns)
}

fn five_pin_balls_are_stored_corrected_and_replayed(db: Db) {
    let db = set_up(db, "scoring=five-pin");
    db.run("roll Ann H 5F 5 L / --week 1 --game 1");
    assert!(refusal(&db, "roll Ann 14 --week 1 --game 1").contains("can't make 14"));
    db.run("roll Ann X X X X X X X X X X --week 1 --game 1");
    db.run("correct ball Ann R --frame 2 --ball 1 --week 1 --game 1 --reason Misread");
    db.run("record Al 450 --week 1");
    assert!(refusal(&db, "record Bob 451 --week 1").contains("give 0 to 450"));
    db.run("correct game Al 'A,2,2 X X X X X X X X X,X,10' --week 1 --game 1 --reason Misread");

    db.run("rebuild");

    db.run("verify");
    let card = db.json("game Ann --week 1 --game 1");
    assert_eq!(
        [0, 1].map(|frame| card["frames"][frame]["marks"].to_string()),
        [r#"["H","5F","5"]"#, r#"["R","/"]"#]
    );
    assert_eq!(cells(&db.table("games"), "bowler score scoring"), ["Ann 390 five-pin", "Al 415 five-pin"]);
}

#[test]
fn a_no_tap_night_wins_points_and_stays_out_of_averages_and_awards() {
    let db = league("awards.minimum_share=100");
    bowl_all(&db, 1, [160, 150, 100]);
    assert!(said(&db, "week scoring 2 nine-pin-no-tap").contains("stay out of its averages"));
    // Each row is read by its own night's system.
    let sheet = "date,bowler,game1\n2026-09-08,Ann,9 9 9 9 9 9 9 9 9 999\n2026-09-22,Ann,9- 9- 9- 9- 9- 9- 9- 9- 9- 9-\n";
    db.run(&format!("import scores {} --yes", db.file("marks.csv", sheet)));
    bowl(&db, 2, "Ants,Al,280 Cats,Cy,200 Cats,Cleo,200");

    assert_eq!(of_ann(&db, "averages --week 4", "games pins high_game"), ["2 250 160"]);
    assert_eq!(
        of_ann(&db, "games", "score in_average scoring"),
        ["160 yes ten-pin", "300 no nine-pin-no-tap", "90 yes ten-pin"]
    );
    assert_eq!(cells(&db.table("standings --week 2")[..1], "team won scratch_pins"), ["Ants 2 900"]);
    let awards = db.run("awards --week 2");
    assert!(
        awards.contains("320")
            && !["honor", "580", "450", "280", "230"].iter().any(|pins| awards.contains(pins)),
        "{awards}"
    );
    assert!(db.run("explain average Ann --week 3").contains("scored by another system"));
    assert!(db.run("versus Ants Cats").contains("leave out: week 2 of 2026-27 (nine-pin no-tap)"));
}

#[test]
fn a_change_of_system_that_recorded_games_contradict_is_refused() {
    let db = league("scoring=five-pin");
    db.run("week scoring 2 duckpin");
    db.run("record Ann 320 --week 1");
    db.run("roll Ann 5 3 1 --week 2 --game 1");

    assert!(
        refusal(&db, "rules set scoring=candlepin --reason Vote").contains("320 is not a possible score")
    );
    assert!(refusal(&db, "week scoring 2 five-pin --reason Vote").contains("were scored as duckpin"));
    assert!(refusal(&db, "undo 4 --reason Vote").contains("duckpin"));
    db.run("rules set scoring=ten-pin --from-week 3");
    assert!(refusal(&db, "record Ann 320 --week 3").contains("give 0 to 300"));
}

#[test]
fn careers_records_and_the_yearbook_keep_to_one_system() {
    let db = league("");
    bowl_all(&db, 1, [160, 150, 100]);
    let past = |average| {
        db.file("past.csv", format!("bowler,games,average,high_game\nAnn,30,{average},{}\n", average + 9))
    };
    db.run(&format!("import history {} --season 2025-26 --scoring five-pin", past(310)));
    db.run(&format!("import history {} --season 'Summer 2026' --scoring nine-pin-no-tap", past(250)));

    assert_eq!(cells(&db.table("bowler Ann"), "season average"), ["2026-27 160", " 160"]);
    assert!(db.run("bowler Ann").contains("ten-pin only, and leaves out nine-pin no-tap and five-pin"));
    assert_eq!(cells(&db.table("bowler Ann --scoring five-pin --show years"), "composite"), ["310"]);
    assert!(db.table("bowler Ann --scoring nine-pin-no-tap --show years").is_empty());
    assert!(!db.run("records").contains("319") && db.run("records --season 2025-26").contains("319"));
    assert_eq!(cells(&db.table("yearbook --year 2025-26"), "bowler composite"), ["Ann 310"]);
}

#[test]
fn the_usual_pins_follow_the_system() {
    let db = Db::sqlite();
    db.run("league start Small 2026-27 --set scoring=candlepin");
    let rules = db.run("rules save");
    assert!(
        ["scoring = \"candlepin\"", "basis = 120", "score = 80"].iter().all(|it| rules.contains(it)),
        "{rules}"
    );
    assert!(
        refusal(&db, "rules set handicap.basis=301")
            .contains("more than a perfect game of candlepin, which is 300")
    );
}

#[test]
fn a_no_tap_summer_reaches_no_average_of_the_autumn() {
    let db = league("average.last_games=9 average.established_after=1");
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("season next Summer --minimum-games 1");
    db.run("rules set scoring=nine-pin-no-tap");
    db.run("schedule generate --weeks 2 --first-date 2027-05-04");
    bowl_all(&db, 1, [280, 270, 260]);
    assert_eq!(of_ann(&db, "recap --week 1", "average"), ["160"]);
    assert!(said(&db, "season next 2027-28 --minimum-games 1").contains("nine-pin no-tap too"));

    assert!(said(&db, "rules set scoring=ten-pin").contains("now those from 2026-27"));

    db.run("schedule generate --weeks 2 --first-date 2027-09-07");
    bowl_all(&db, 1, [100, 100, 100]);
    assert_eq!(of_ann(&db, "recap --week 1", "average"), ["160"]);
    let sheet = db.run("print standings");
    let (figures, _any_digits) = sheet.rsplit_once("Check code ").unwrap();
    assert!(!figures.contains("280"), "{sheet}");
}

#[test]
fn a_newcomer_on_a_no_tap_night_has_its_games_for_that_night_alone() {
    let db = league("");
    db.run("week scoring 1 nine-pin-no-tap");
    db.run("roster average Ann --remove");
    bowl_all(&db, 1, [280, 150, 100]);
    bowl_all(&db, 2, [140, 150, 100]);

    assert_eq!(
        [1, 2].map(|week| of_ann(&db, &format!("recap --week {week}"), "average")),
        [["280"], ["140"]]
    );
    assert!(db.run("recap --week 1").contains("nine-pin no-tap"));
    assert!(db.refused("rules set scoring=duckpin --reason Slip").contains("already bowled were ten-pin"));
}
