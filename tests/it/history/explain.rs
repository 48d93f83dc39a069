use super::*;

fn steps(db: &Db, what: &str) -> Vec<String> {
    shown(db, &format!("explain {what}"), "topic value")
}

#[test]
fn an_average_names_its_rule_and_its_games() {
    let db = after_week_one();
    for (whose, rule) in [
        (
            "'Ann Lee'",
            "The average is 155: it comes from the games before this night, 311 pins ÷ 2 games = 155.500",
        ),
        (
            "'Bo Ito'",
            "The average is 180: the entering average applies until a bowler has 2 games, and they had 1",
        ),
        ("'Di Silva' --week 1", "it is this night's own, 251 pins ÷ 2 games"),
    ] {
        assert_has(&db.table(&format!("explain average {whose}"))[0]["explanation"], rule);
    }
    assert_eq!(steps(&db, "average 'Bo Ito'"), ["average 180", "games 200", "left_out a170", "correction "]);
    assert_has(&db.run("explain handicap 'Ann Lee'"), "80% of (200 − 155), rounded down, is 36");
}

#[test]
fn a_match_and_a_place_show_their_sums() {
    let db = after_week_one();
    let told = db.run("explain match Larks");
    assert_has(
        &told,
        "Game 2, for 1 point: lost, with 301 + 92 handicap = 393 against 341 + 56 handicap = 397.",
    );
    assert_has(&told, "180 − 10 = 170");
    assert_has(&db.run("explain match Larks --week 2"), "pending, as scores are missing for Larks and Owls");
    assert_eq!(steps(&db, "place Larks"), ["place 2", "neighbour 1", "match 0", "correction "]);
    assert_has(&db.run("explain place Larks"), "Owls is 3 points ahead");
}

#[test]
fn only_the_standing_corrections_that_bear_on_a_figure_are_listed() {
    let db = after_week_one();
    db.run(CORRECTION);
    db.run("correct average 'Cy Novak' 165 --reason Book");
    db.run("correct bowler 'Di Silva' --to 'Ed Price' --week 1 --reason Substitute");
    let corrections = |what: &str| {
        let steps = steps(&db, what);
        steps.iter().filter_map(|step| step.strip_prefix("correction ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(corrections("average 'Ann Lee'"), "5");
    assert_eq!(corrections("average 'Ann Lee' --week 1"), "");
    assert_eq!(corrections("handicap 'Cy Novak' --week 1"), "6");
    assert_eq!(corrections("average 'Di Silva' --week 2"), "7");
    assert_eq!(corrections("match Owls --week 1"), "5 6 7");
    db.run("undo 5");
    assert_eq!(corrections("place Owls"), "6 7");
    assert_eq!(corrections("place Owls --as-of 5"), "5");
}

#[test]
fn a_matchs_steps_add_up_even_where_no_one_bowled() {
    let db = league();
    db.run("rules set points.bowler_game=1 points.bowler_series=1 forfeit.opponent=wins");
    db.run("match forfeit Larks --week 1");
    let points: Vec<u32> =
        db.table("explain match Owls --week 1").iter().filter_map(|row| row["value"].parse().ok()).collect();
    assert_eq!((points[0], points[1..].iter().sum()), (9, 9));
}

#[test]
fn a_broken_game_shows_its_working() {
    let db = league();
    db.run("match partial 'Ann Lee' --week 1 --game 1 --cause injured --pins 48 --frames 3");
    db.run("match substitute 'Bo Ito' --by 'Ed Price' --after-frame 4 --score 170 --week 1 --game 1");
    let told = shown(&db, "explain match Owls", "explanation").join("\n");
    assert_has(&told, "48 in 3 frames, and each frame missed adds a tenth of their blind of 140: 146.");
    assert_has(&told, "4 tenths of Bo Ito's 16 and 6 tenths of Ed Price's 24: 20.");
}

#[test]
fn a_floor_on_a_first_night_is_explained_by_that_nights_games() {
    let db = league();
    db.run("rules set average.established_after=0 average.floor_below_entering=10");
    db.run("record 'Ann Lee' 100 110 --week 1");
    assert_eq!(steps(&db, "average 'Ann Lee' --week 1")[..2], ["average 140", "games 210"]);
}
