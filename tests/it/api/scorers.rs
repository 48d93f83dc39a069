//! What a scorer may record. In week 1 the Owls meet the Larks.

use super::*;

fn with_a_scorer() -> (Service, Client) {
    let service = Service::new();
    let scorer = service.official("Lanes", "scorer", Some("Owls"));
    (service, scorer)
}

fn undo(client: &Client) -> Reply {
    client.post(&at("undo"), json!({}))
}

#[test]
fn a_scorer_enters_both_sides_of_their_match_and_no_other() {
    let (service, scorer) = with_a_scorer();

    roll(&scorer, "Ann Lee", "X").ok();
    roll(&scorer, "Cy Novak", "9").ok();
    total(&scorer, "Ed Price", 2, "150").ok();

    roll(&scorer, "Ed Price", "X").problem(403, "forbidden");
    let lines =
        json!([{ "bowler": "Bo Ito", "scores": ["150"] }, { "bowler": "Gus Moreau", "scores": ["90"] }]);
    scorer.post(&at("enter-night"), json!({ "week": 1, "lines": lines })).problem(403, "forbidden");
    scorer.send("POST", &at("import/rolls?week=1&game=1&partial"), "Ed Price\t7\n").problem(403, "forbidden");
    assert_eq!(service.entries(), 6);
}

#[test]
fn a_scorer_adds_a_substitute_but_corrects_nothing() {
    let (_service, scorer) = with_a_scorer();
    let substitute =
        json!({ "bowler": "Ida Rossi", "team": "Owls", "scores": ["140"], "week": 1, "add_bowlers": true });

    scorer.post(&at("record"), substitute).ok();

    let correction = json!({ "bowler": "Ida Rossi", "scores": ["240"], "week": 1, "correct": true });
    scorer.post(&at("record?reason=Typo"), correction).problem(403, "forbidden");
    undo(&scorer).problem(403, "forbidden");
}

#[test]
fn a_scorer_takes_back_only_the_last_ball_of_a_game_in_their_match() {
    let (service, scorer) = with_a_scorer();
    let first = roll(&scorer, "Ann Lee", "7").ok()["entry"].clone();
    let second = roll(&scorer, "Ann Lee", "2").ok()["entry"].clone();
    roll(&service.admin, "Ed Price", "X").ok();
    let undo_of = |entry: &Value| scorer.post(&at("undo"), json!({ "entry": entry }));

    undo(&scorer).problem(403, "forbidden");
    undo_of(&first).problem(422, "in_use");
    assert_eq!(marks(&undo_of(&second).ok()["cards"][0]), "7");
    let taken_back = undo_of(&first).ok()["entry"].clone();
    undo_of(&taken_back).problem(403, "forbidden");
}

#[test]
fn a_match_closes_with_its_last_ball_which_can_be_taken_back_for_a_while() {
    let (service, scorer) = with_a_scorer();
    let whole_game = roll(&scorer, "Bo Ito", "X X X X X X X X X X X X").ok()["entry"].clone();
    for bowler in ["Cy Novak", "Di Silva"] {
        total(&scorer, bowler, 1, "150").ok();
    }
    roll(&scorer, "Ann Lee", "X X X X X X X X X X X").ok();
    roll(&scorer, "Ann Lee", "9").ok();
    let extra = json!({ "bowler": "Bo Ito", "scores": ["x200"], "week": 1, "game": 2 });

    scorer.post(&at("record"), extra).problem(403, "forbidden");
    undo(&scorer).ok();
    assert_eq!(roll(&scorer, "Ann Lee", "X").ok()["cards"][0]["total"], 300);

    let long_ago = "DROP TRIGGER entries_stay; UPDATE entries SET recorded_at = '2020-01-01T00:00:00Z'";
    service.db.sql(long_ago).unwrap();
    undo(&scorer).problem(403, "forbidden");
    scorer.post(&at("undo"), json!({ "entry": whole_game })).problem(403, "forbidden");
}

#[test]
fn a_ruling_closes_a_match() {
    let (service, scorer) = with_a_scorer();
    service.db.run("match ruling Larks --won 2 --week 1 --reason Protest");

    roll(&scorer, "Ann Lee", "X").problem(403, "forbidden");
}

#[test]
fn a_scorers_grant_does_not_carry_into_the_next_season() {
    let (service, scorer) = with_a_scorer();
    service.admin.send("POST", "/api/v1/league/create", RULES.replace("2026-27", "2027-28")).ok();
    service.admin.send("POST", &at("import/roster"), ROSTER).ok();
    service.admin.send("POST", &at("import/schedule"), SCHEDULE).ok();

    roll(&scorer, "Ann Lee", "X").problem(403, "forbidden");

    service.db.run("account grant Lanes scorer --team Owls");
    roll(&scorer, "Ann Lee", "X").ok();
}

#[test]
fn a_scorer_follows_their_team_from_one_opponent_to_the_next() {
    let (service, scorer) = with_a_scorer();
    service.admin.post(&at("rules/set"), json!({ "settings": ["games=2"] })).ok();
    let generate = json!({ "weeks": 1, "opponents": 2, "replace": true });
    service.admin.post(&at("schedule/generate"), generate).ok();
    let pair = |opponent, games| json!({ "team": "Owls", "opponent": opponent, "week": 1, "games": games });

    service.admin.post(&at("schedule/pair"), pair("Larks", "1")).ok();
    service.admin.post(&at("schedule/pair"), pair("Jays", "2")).ok();

    let roll = |bowler, game| {
        scorer.post(&at("roll"), json!({ "bowler": bowler, "balls": ["X"], "week": 1, "game": game }))
    };
    roll("Cy Novak", 1).ok();
    roll("Cy Novak", 2).problem(403, "forbidden");
    roll("Gus Moreau", 2).ok();
    roll("Gus Moreau", 1).problem(403, "forbidden");
}
