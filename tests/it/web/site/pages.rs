use std::collections::BTreeSet;

use super::*;

on_both_engines!(every_public_page_shows_names_as_text_and_nothing_private);

fn every_public_page_shows_names_as_text_and_nothing_private(db: Db) {
    public_league(&db);
    let server = db.serve();
    let (mut unread, mut seen) = (vec!["/".to_owned()], BTreeSet::new());
    while let Some(address) = unread.pop() {
        let html = page(&server.anonymous(), &address);
        if address.contains(".ics") || address.ends_with(".webmanifest") {
            let kind = server.anonymous().get(&address).header("content-type").to_owned();
            assert!(!kind.contains("html") && !html.contains("SECRET"), "{address}: {html}");
            continue;
        }
        assert_fit_for_the_public(&address, &html);
        assert!(html.contains("&lt;script&gt;League"), "{address}: {html}");
        let onward = addresses(&html).into_iter().filter(|address| address.starts_with("/leagues/"));
        unread.extend(onward.filter(|address| seen.insert(address.clone())));
    }
    let kinds = "standings calendar.ics recap schedule averages leaders print teams/ bowlers/ game? why/average why/handicap why/match why/place \
                 games targets versus records outlook verification";
    for kind in kinds.split(' ') {
        assert!(seen.iter().any(|address| address.contains(&format!("/{kind}"))), "no link leads to {kind}");
    }
}

#[test]
fn a_private_league_looks_like_a_missing_one_to_all_but_its_own() {
    let db = Db::sqlite();
    league(&db);
    let (secretary, stranger) = (db.account("Sam", "secretary"), db.account("Eve", ""));
    let server = db.serve();
    let this_week = address_with(&page(&server.client(&secretary), "/"), "/leagues/");
    let home = this_week.strip_suffix("/office").unwrap().to_owned();
    let standings = page(&server.client(&secretary), &home);
    let averages = page(&server.client(&secretary), &format!("{home}/averages"));
    let mut hidden = vec![home.clone(), HOME.into(), format!("{home}/print/averages?format=csv")];
    hidden.extend(["/teams/", "/recap", "/why/", ".webmanifest"].map(|part| address_with(&standings, part)));
    hidden.push(address_with(&averages, "/bowlers/"));
    hidden.push(format!("{}/calendar.ics", address_with(&standings, "/teams/")));
    for client in [server.anonymous(), server.client(&stranger)] {
        assert!(!page(&client, "/").contains("script&gt;League"));
        let missing = client.get("/leagues/Nobody").text();
        for address in &hidden {
            let reply = client.get(address);
            assert_eq!((reply.status, reply.text()), (404, missing.clone()), "{address}");
        }
    }
}

#[test]
fn a_page_as_of_an_entry_shows_what_was_known_and_its_links_stay_there() {
    let db = Db::sqlite();
    public_league(&db);
    let server = db.serve();
    let client = server.anonymous();
    let today = page(&client, &format!("{HOME}/recap?week=1"));
    assert!(today.contains(">241<") && !today.contains(">141<") && !today.contains("As published at"));

    let then = page(&client, &format!("{HOME}/recap?week=1&as_of=4"));
    assert!(then.contains(">141<") && !then.contains(">241<") && then.contains("As published at"));
    assert!(!then.contains("entry") && !today.contains("As of"), "the log is the secretary's business");
    let secretary = server.client(&db.account("Sam", "secretary"));
    let hers = page(&secretary, &format!("{HOME}/recap?week=1&as_of=4"));
    assert!(hers.contains("Earlier") && hers.contains("As of"));
    let ann = page(&client, &address_with(&then, "/bowlers/"));
    assert!(ann.contains(">141<") && !ann.contains(">241<") && ann.contains("As published at"));

    assert!(page(&client, &format!("{HOME}/recap?week=1&as_of=2999-01-01T00:00")).contains(">241<"));
    assert!(page(&client, &format!("{HOME}/recap?as_of=3")).contains("No scores yet"));
    assert!(page(&client, &format!("{HOME}?as_of=1")).contains("No bowlers yet"));
}

#[test]
fn back_to_today_finds_a_team_of_a_season_that_is_no_longer_the_newest() {
    let db = Db::sqlite();
    public_league(&db);
    db.run(&format!("league create {}", db.file("next.toml", RULES.replace("2026", "2027"))));
    let server = db.serve();
    let client = server.anonymous();
    let team = page(&client, &address_with(&page(&client, &format!("{HOME}?as_of=4")), "/teams/"));
    let today = address_with(team.split("As published at").nth(1).unwrap(), "/teams/");
    let html = page(&client, &today);
    assert!(html.contains("Owls</h1>") || html.contains("Larks</h1>"), "{html}");
    assert!(!html.contains("As published at"));
}

#[test]
fn the_secretary_alone_is_told_why_a_score_was_corrected() {
    let db = Db::sqlite();
    public_league(&db);
    let token = db.account("Sam", "secretary");
    let server = db.serve();
    let recap = page(&server.anonymous(), &format!("{HOME}/recap?week=2"));
    let why = address_with(&recap, "/why/average/");
    assert!(page(&server.client(&token), &why).contains("SECRET &lt;script&gt;reason"));
    let public = page(&server.anonymous(), &why);
    assert!(public.contains("from 141 to 241") && !public.contains("SECRET"), "{public}");
}

#[test]
fn every_printout_downloads_and_only_the_secretarys_has_member_numbers() {
    let db = Db::sqlite();
    public_league(&db);
    let token = db.account("Sam", "secretary");
    let server = db.serve();
    let html = page(&server.anonymous(), &format!("{HOME}/print"));
    let printouts: BTreeSet<_> =
        html.split("formaction=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(printouts.len() >= 10, "{printouts:?}");
    for printout in printouts {
        let csv = page(&server.anonymous(), &format!("{printout}?format=csv"));
        assert!(csv.lines().count() > 1 && !csv.contains("SECRET"), "{printout}: {csv}");
    }
    let get = |query: &str| server.client(&token).get(&format!("{HOME}/print/final-averages?{query}"));
    assert!(get("format=csv").text().contains("SECRET-1"));
    assert!(get("format=csv").body.starts_with(b"\xef\xbb\xbf"), "Excel needs the mark to show accents");
    assert!(!db.run("print final-averages --format csv").starts_with('\u{feff}'));
    assert!(get("format=xlsx").body.starts_with(b"PK"));
    let (letter, a4) = (get("format=pdf&paper=letter"), get("format=pdf&paper=a4"));
    assert_eq!(a4.header("content-disposition"), "attachment; filename=\"final-averages.pdf\"");
    assert!(letter.text().contains("612 792") && a4.text().contains("0 0 595"));
}

#[test]
fn a_wrong_address_gets_a_page_in_plain_words() {
    let db = Db::sqlite();
    public_league(&db);
    let server = db.serve();
    for (path, status) in [
        ("/nowhere", 404),
        ("/teams/999", 404),
        ("/teams/x", 404),
        ("/bowlers/-1", 404),
        ("/game", 404),
        ("/why/luck/1", 404),
        ("/print/poster", 404),
        ("?week=65535", 404),
        ("?season=Never", 404),
        ("?week=soon", 400),
        ("?as_of=%3Cscript%3E", 400),
        ("?as_of=99", 422),
    ] {
        let reply = server.anonymous().get(&format!("{HOME}{path}"));
        let html = reply.text();
        assert_eq!(reply.status, status, "{path}: {html}");
        assert!(html.contains("<h1>") && !html.contains('`') && !html.contains("--"), "{path}: {html}");
        assert_fit_for_the_public(path, &html);
    }
}

#[test]
fn an_asset_is_not_sent_again_to_a_browser_that_has_it() {
    let db = Db::sqlite();
    let server = db.serve();
    let first = server.anonymous().get("/assets/0123/site.css");
    assert_eq!((first.status, first.header("content-type")), (200, "text/css; charset=utf-8"));
    let holding = server.anonymous().with("if-none-match", first.header("etag"));
    assert_eq!(
        (holding.get("/assets/0123/site.css").status, holding.get("/assets/0123/site.js").status),
        (304, 200)
    );
}
