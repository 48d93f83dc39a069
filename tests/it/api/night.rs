//! Recording and reading a league night.

use super::*;

on_both_engines!(a_whole_night_is_recorded, a_retry_never_records_twice, a_stale_scorer_is_shown_the_card);

fn a_whole_night_is_recorded(db: Db) {
    let service = Service::on(db);
    let (secretary, scorer) =
        (service.official("Sam", "secretary", None), service.official("Lanes", "scorer", Some("Owls")));

    for mark in "X 7 / 9 - X - 8 8 / F 6 X X X 8 1".split(' ') {
        roll(&scorer, "Ann Lee", mark).ok();
    }
    total(&scorer, "Bo Ito", 1, "200").ok();
    let lines =
        json!([{ "bowler": "Cy Novak", "scores": ["150"] }, { "bowler": "Di Silva", "scores": ["120"] }]);
    scorer.post(&at("enter-night"), json!({ "week": 1, "lines": lines })).ok();
    let sheet = "team,bowler,game1\nWrens,Ed Price,181\nWrens,Flo Haddad,130\nJays,Gus Moreau,190\nJays,Hal Kowal,125\n";
    let before = service.entries();
    assert_eq!(secretary.send("POST", &at("import/scores?week=1&dry_run=true"), sheet).ok()["events"], 4);
    assert_eq!(service.entries(), before);
    let imported = secretary.send("POST", &at("import/scores?week=1"), sheet).ok()["entry"].clone();
    let correction = json!({ "bowler": "Ed Price", "score": "191", "week": 1, "game": 1 });
    secretary.post(&at("correct/game"), correction.clone()).problem(422, "reason_required");
    let receipt = secretary.post(&at("correct/game?reason=Misread"), correction).ok();

    assert_ne!(receipt["moved"], json!([]));
    let standings = secretary.get(&at("standings")).ok();
    assert_eq!(column(&standings, "team"), json!(["Owls", "Wrens", "Jays", "Larks"]));
    assert_eq!(column(&standings, "scratch_pins"), json!([367, 321, 315, 270]));
    assert_eq!(standings, service.db.json("standings"));
    let earlier = secretary.get(&at(&format!("standings?as_of={imported}"))).ok();
    assert_eq!(column(&earlier, "team"), json!(["Owls", "Jays", "Wrens", "Larks"]));
    assert_eq!(scorer.get(&at("game?bowler=Ann Lee&week=1&game=1")).ok()["total"], 167);
    assert_eq!(column(&secretary.get(&at("log?last=3")).ok(), "actor"), json!(["Lanes", "Sam", "Sam"]));
    secretary.post(&at("undo"), json!({})).ok();
    assert_eq!(secretary.get(&at("standings")).ok(), earlier);
    assert_eq!(secretary.get(&at("verify")).ok()["problems"], json!([]));
}

fn a_retry_never_records_twice(db: Db) {
    let service = Service::on(db);
    let [pat, sam] = [&service.admin, &service.official("Sam", "secretary", None)]
        .map(|client| client.with("idempotency-key", "lane 3, ball 1"));

    let (first, again) = (roll(&pat, "Ann Lee", "7").ok(), roll(&pat, "Ann Lee", "7").ok());

    assert_eq!(again, with(first, "repeated", true));
    roll(&pat, "Ann Lee", "2").problem(422, "command_id_reused");
    assert_eq!(marks(&roll(&sam, "Ann Lee", "2").ok()["cards"][0]), "72");
}

fn a_stale_scorer_is_shown_the_card(db: Db) {
    let Service { admin, .. } = &Service::on(db);
    let ball =
        |mark, version| admin.post(&at("roll"), with(balls("Ann Lee", mark), "expected_version", version));

    let card = ball("7", json!(0)).ok()["cards"][0].clone();

    assert_eq!(ball("8", json!(0)).problem(409, "conflict")["conflict"]["card"], card);
    assert_eq!(marks(&ball("/", card["version"].clone()).ok()["cards"][0]), "7/");
}

#[test]
fn a_report_comes_in_every_format_under_a_safe_name() {
    let Service { admin, db, .. } = &Service::new();
    total(admin, "Ann Lee", 1, "150").ok();

    assert_eq!(admin.get(&at("averages?format=csv")).text(), db.run("averages --format csv"));
    assert!(admin.get(&at("print/standings?format=pdf&paper=a4")).body.starts_with(b"%PDF"));
    let workbook = admin.get(&at("recap?week=1&format=xlsx"));
    assert!(workbook.body.starts_with(b"PK") && workbook.header("content-type").ends_with("sheet"));
    let id =
        admin.post(&at("league/rename"), json!({ "name": "Zoë's \"A\"; ../B" })).ok()["league_id"].clone();
    let export = admin.get(&format!("/api/v1/leagues/{}/export", id.as_str().unwrap()));
    assert_eq!(export.header("content-disposition"), "attachment; filename=\"zoe-s-a-b.jsonl\"");
}

#[test]
fn following_the_links_gives_each_row_once() {
    let Service { admin, .. } = &Service::new();
    let pages = |first: &str, name: &str| {
        let (mut next, mut pages) = (Some(at(first)), Vec::new());
        while let Some(path) = next {
            let page = admin.get(&path);
            pages.push(column(&page.ok(), name));
            next = page.header("link").split(['<', '>']).nth(1).map(str::to_owned);
        }
        json!(pages)
    };

    assert_eq!(pages("team/list?limit=3", "team"), json!([["Owls", "Larks", "Wrens"], ["Jays"]]));
    assert_eq!(pages("log?first=2", "entry"), json!([[1, 2], [3]]));
    assert_eq!(pages("log?last=2", "entry"), json!([[2, 3], [1]]));
    assert_eq!(admin.get(&at("team/list?offset=4294967295")).ok(), json!([]));
    admin.get(&at("log?first=1001")).problem(400, "malformed_request");
}

#[test]
fn a_refused_sheet_lists_its_problems_and_options_mend_them() {
    let Service { admin, .. } = &Service::new();
    let sheet = "week,team,Spieler,game1\n1,Owls,Annie,150\n1,Owls,Bob,160\n";
    let upload =
        |options| admin.send("POST", &at(&format!("import/scores?column=Spieler=bowler&{options}")), sheet);

    let refusals = &upload("file_name=week-1.csv").problem(422, "unknown_bowler")["refusals"];

    assert_eq!(column(&column(refusals, "place"), "line"), json!([2, 3]));
    assert_eq!(refusals[0]["place"]["file"], "week-1.csv");
    assert_eq!(upload("name=Annie=Ann Lee&name=Bob=Bo Ito").ok()["events"], 2);
}

#[test]
fn a_starter_file_starts_a_league_and_comes_back_the_same() {
    let Service { admin, .. } = &Service::new();
    let starter =
        admin.get("/api/v1/rules/starter?league=Trios&season=1&team_size=3&set=handicap.basis=210").text();

    admin.send("POST", "/api/v1/league/create", &starter).ok();

    assert!(starter.contains("basis = 210"));
    assert_eq!(admin.get("/api/v1/leagues/Trios/rules/save").text(), starter);
    assert_eq!(admin.send("POST", "/api/v1/score", "Ann\t10\n".repeat(12)).ok()[0]["total"], 300);
}

#[test]
fn a_program_may_send_numbers_and_is_answered_in_its_own_terms() {
    let service = Service::new();
    let admin = &service.admin;
    admin.post(&at("people/add"), json!({ "name": "Ann Lee", "namesake": true })).ok();
    let ball = json!({ "bowler": "Ann Lee", "team": 1, "balls": [7], "week": 1, "game": 1 });
    let card = admin.post(&at("roll"), ball).ok()["cards"][0].clone();
    assert_eq!(card["season"], "2026-27");
    assert_eq!(card["bowler"], format!("Ann Lee #{}", card["bowler_id"]));
    assert_eq!(marks(&roll(admin, card["bowler"].as_str().unwrap(), "/").ok()["cards"][0]), "7/");
    let night = json!({ "week": 1, "lines": [{ "bowler": "Bo Ito", "scores": [187] }] });
    assert_eq!(admin.post(&at("enter-night"), night).ok()["cards"][0]["total"], 187);

    assert!(roll(admin, "Zed Null", "X").text().contains("give add_bowlers"));
    let misplaced = with(balls("Cy Novak", "X"), "dry_run", true);
    assert!(admin.post(&at("roll"), misplaced).text().contains("give it in the query string"));
    assert_eq!(column(&admin.get(&at("schedule/show?week=2")).ok(), "week"), json!([2, 2]));
    let verified = admin.get(&at("verify")).ok();
    assert_eq!(
        (&verified["is_sound"], &verified["heads"][0]["entry"]),
        (&true.into(), &service.entries().into())
    );
}
