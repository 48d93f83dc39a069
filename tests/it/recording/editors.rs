//! A night's lines with the versions that their editor saw.

use serde_json::{Value, json};

use super::{cells, league};

#[test]
fn a_line_changes_only_the_games_whose_versions_it_states() {
    let db = league();
    db.run("roll 'Ann Lee' X 7 --week 1 --game 1");
    db.run("record 'Bo Ito' 200 180 --week 1");
    let version =
        |bowler, game| db.json(&format!("game '{bowler}' --week 1 --game {game}"))["version"].clone();
    let (anns, bos, bos_second) = (version("Ann Lee", 1), version("Bo Ito", 1), version("Bo Ito", 2));
    let (token, server) = (db.account("Sam", "secretary"), db.serve());
    let enter = |lines: Value| {
        let night = json!({"week": 1, "lines": lines, "correct": true});
        server.client(&token).post("/api/v1/leagues/Monday Doubles/enter-night?reason=Mixed+up", night)
    };
    let line = |bowler: &str, position: u8, score: &str, version: &Value| json!({"bowler": bowler, "team": "Owls", "position": position, "scores": [score], "expected_versions": [version]});

    let conflict = enter(json!([line("Bo Ito", 2, "199", &json!(0))])).problem(409, "conflict");
    assert_eq!(conflict["conflict"]["card"]["total"], 200);
    enter(json!([line("Ed Price", 2, "199", &json!(0))])).problem(422, "lineup_full");
    enter(json!([line("Bo Ito", 1, "", &anns)])).problem(422, "bowler_twice");
    enter(json!([line("", 2, "", &bos)])).problem(422, "unknown_bowler");
    enter(json!([{"bowler": "Bo Ito", "scores": [], "void": [2]}])).problem(422, "invalid_value");
    enter(json!([{"bowler": "Bo Ito", "scores": [], "viod": [2]}])).problem(400, "malformed_request");
    assert_eq!(db.table("log").len(), 5);

    let struck =
        json!({"bowler": "Bo Ito", "scores": [], "expected_versions": [null, bos_second], "void": [2]});
    enter(json!([line("Bo Ito", 1, "", &anns), line("Ann Lee", 2, "", &bos), struck])).ok();
    assert_eq!(cells(&db.table("recap --week 1"), "bowler game1 game2"), ["Bo Ito  ", "Ann Lee 200 "]);
    assert_eq!(db.json("game 'Bo Ito' --week 1 --game 1")["frames"][0]["marks"], json!(["X"]));
    enter(json!([line("Ann Lee", 2, "201", &bos)])).problem(409, "conflict");
}
