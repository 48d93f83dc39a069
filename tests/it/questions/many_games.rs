//! A list of more games than the program will hold at once.

use std::{
    fmt::Write,
    io::{BufRead, BufReader},
};

use serde_json::json;

use super::*;

const SEASONS: usize = 3;
const BOWLERS: usize = 170;
const WEEKS: usize = 33;
const GAMES: usize = SEASONS * BOWLERS * WEEKS * 3;

#[test]
fn a_long_list_comes_by_the_page_or_as_data_and_is_never_held_whole() {
    let (db, mut file, mut pins) = (Db::sqlite(), String::from("season,week,bowler,game1,game2,game3\n"), 0);
    // The newest is imported first, and must be listed last.
    for year in (2020..2020 + SEASONS).rev() {
        for (week, bowler) in (1..=WEEKS).flat_map(|week| (0..BOWLERS).map(move |bowler| (week, bowler))) {
            let score = 100 + (year + week * bowler) % 100;
            writeln!(file, "{year}-{},{week},Bowler {bowler},{score},{score},{score}", year - 1999).unwrap();
            pins += 3 * score;
        }
    }
    db.run(&format!("import history {} --league Monday --add-bowlers", db.file("games.csv", file)));
    db.run("account make-public");
    let server = db.serve_with("serve --listen 127.0.0.1:0 --no-backups");
    let public = server.anonymous();

    let rows = db.table("games");
    assert_eq!((rows.len(), &rows[0]["season"], &rows[GAMES - 1]["season"]), (GAMES, "2020-21", "2022-23"));
    assert_eq!(report(&db, "games --by league", "games pins"), [format!("{GAMES} {pins}")]);

    let first = GAMES / SEASONS - 1;
    let page = public.get(&format!("/api/v1/leagues/Monday/games?offset={first}&limit=2"));
    assert_eq!(page.header("x-total-count"), GAMES.to_string());
    assert_has(page.header("link"), &format!("offset={}", first + 2));
    let seen = page.ok().as_array().unwrap().iter().map(|row| json!([row["season"], row["week"]])).collect();
    assert_eq!(serde_json::Value::Array(seen), json!([["2020-21", WEEKS], ["2021-22", 1]]));

    let shown = public.get("/leagues/Monday/games?all_leagues=true").text();
    assert_has(&shown, &format!("leaves off {} rows", GAMES - 500));
    assert_eq!(public.get("/leagues/Monday/games?format=csv").text().lines().count(), GAMES + 1);
    assert_has(&public.get("/leagues/Monday/games?format=xlsx").text(), "take them as CSV");

    let stream = public.open("GET", "/api/v1/leagues/Monday/live?after=0", &[]).into_body().into_reader();
    let told =
        BufReader::new(stream).lines().map(Result::unwrap).find(|line| line.contains("summary")).unwrap();
    assert_has(
        &told,
        &format!("recorded {GAMES} games for 3 seasons\",\"cards\":[],\"removed\":[],\"reload\":true"),
    );
}

#[test]
fn a_search_of_several_leagues_stops_at_the_league_that_fills_its_page() {
    let db = Db::sqlite();
    let file = db.file("games.csv", "season,week,bowler,game1,game2,game3\n2020-21,1,Ann Lee,150,160,170\n");
    for league in ["Monday", "Tuesday"] {
        db.run(&format!("import history {file} --league {league} --add-bowlers"));
        db.run(&format!("account make-public --league {league}"));
    }
    let server = db.serve_with("serve --listen 127.0.0.1:0 --no-backups");
    let page = |offset: usize| {
        server
            .anonymous()
            .get(&format!("/api/v1/leagues/Monday/games?all_leagues=true&limit=2&offset={offset}"))
    };
    let leagues = |offset| -> Vec<_> {
        page(offset).ok().as_array().unwrap().iter().map(|row| row["league"].clone()).collect()
    };

    assert_eq!(page(0).header("x-total-count"), "");
    assert_has(page(0).header("link"), "offset=2");
    assert_eq!(leagues(2), ["Monday", "Tuesday"]);
    assert_eq!(page(4).header("x-total-count"), "6");
    assert_eq!(page(4).header("link"), "");
}

on_both_engines!(a_search_goes_on_past_a_damaged_season_and_says_what_it_left_out);

fn a_search_goes_on_past_a_damaged_season_and_says_what_it_left_out(db: Db) {
    let nights =
        "2020-21,1,Ann Lee,150\n2021-22,1,Ann Lee,160\n2021-22,2,Ann Lee,170\n2022-23,1,Ann Lee,180\n";
    let file = db.file("games.csv", format!("season,week,bowler,game1\n{nights}"));
    for league in ["Monday", "Tuesday"] {
        db.run(&format!("import history {file} --league {league} --add-bowlers"));
    }
    let second_game = "SELECT game FROM view_games WHERE league = 1 ORDER BY game LIMIT 1 OFFSET 1";
    db.sql(&format!("UPDATE view_games SET state = '[' WHERE league = 1 AND game = ({second_game})"))
        .unwrap();

    assert_eq!(
        report(&db, "games", "league score"),
        ["Monday 150", "Tuesday 150", "Tuesday 160", "Tuesday 170", "Tuesday 180"]
    );
    assert_has(&db.run("games"), "Monday is damaged, and is left out after 2020-21");
    assert_has(&db.refused("games --league Monday"), "rebuild");
}
