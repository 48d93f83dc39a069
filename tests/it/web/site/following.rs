//! What a bowler follows: the next night, the places and the calendar.

use chrono::{Local, NaiveDate, TimeDelta};
use serde_json::Value;

use super::*;

fn in_days(days: i64) -> NaiveDate {
    Local::now().date_naive() + TimeDelta::days(days)
}

/// A made-up public singles league of four, whose first night is on this day.
fn singles(first: NaiveDate, options: &str) -> Db {
    let db = Db::sqlite();
    db.run(&format!("league start Singles Winter --team-size 1 --games 1 --set handicap=none {options}"));
    let roster = "team,bowler\nAnn Lee,Ann Lee\nBo Ito,Bo Ito\nCy Novak,Cy Novak\nDi Silva,Di Silva\n";
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    let mut schedule = "week,date,team_a,team_b,lanes\n".to_owned();
    for week in 1..=4 {
        let day = first + TimeDelta::weeks(week - 1);
        schedule += &format!("{week},{day},Ann Lee,Bo Ito,1-2\n{week},{day},Cy Novak,Di Silva,3-4\n");
    }
    db.run(&format!("import schedule {}", db.file("schedule.csv", schedule)));
    db.run("account make-public");
    db
}

fn record(db: &Db, week: u8, pins: [u16; 4]) {
    let names = ["Ann Lee", "Bo Ito", "Cy Novak", "Di Silva"];
    let rows: String = names.iter().zip(pins).map(|(name, pins)| format!("{week},{name},{pins}\n")).collect();
    db.run(&format!("import scores {}", db.file("scores.csv", format!("week,bowler,game1\n{rows}"))));
}

/// The text of a page, with a space for each tag.
fn words(html: &str) -> String {
    let texts =
        html.split('<').filter_map(|rest| rest.split_once('>')).flat_map(|(_, text)| text.split_whitespace());
    texts.collect::<Vec<_>>().join(" ")
}

/// The page of the first bowler by name, who is Ann Lee.
fn anns_page(client: &Client) -> String {
    page(client, &address_with(&page(client, "/leagues/Singles"), "/bowlers/"))
}

#[test]
fn the_standings_mark_the_leader_and_the_places_gained_and_lost() {
    let db = singles(in_days(-8), "");
    record(&db, 1, [150, 140, 160, 130]);
    let server = db.serve();
    let standings = || page(&server.anonymous(), "/leagues/Singles/standings");
    assert_eq!(standings().matches("place leader").count(), 1);
    assert!(!standings().contains("class=\"move"));
    // Ann passes Cy, and Di passes Bo and Cy.
    record(&db, 2, [150, 140, 130, 190]);
    let table = words(&standings());
    for row in ["1 , up 1 Ann Lee", "2 , up 2 Di Silva", "3 , down 2 Cy Novak", "4 , down 1 Bo Ito"] {
        assert!(table.contains(row), "no {row:?} in {table}");
    }
}

#[test]
fn a_singles_league_has_no_teams_on_a_bowlers_screens() {
    let db = singles(in_days(-8), "");
    record(&db, 1, [150, 140, 160, 130]);
    record(&db, 2, [150, 140, 130, 190]);
    let server = db.serve();
    let client = &server.anonymous();
    let paths = " /standings /recap /schedule /averages /leaders /look-up /targets /outlook /scoreboard";
    let pages = paths.split(' ').map(|path| page(client, &format!("/leagues/Singles{path}")));
    for html in pages.chain([anns_page(client)]) {
        assert!(!words(&html).to_lowercase().contains("team"), "{html}");
        assert!(
            addresses(&html).iter().all(|to| !to.contains("/teams/") || to.contains("calendar.ics")),
            "{html}"
        );
    }
    assert!(words(&anns_page(client)).contains("Lanes 1–2 Against Bo Ito"));
}

#[test]
fn a_make_up_and_an_unpaired_position_round_are_next() {
    let db = singles(in_days(-1), "");
    db.run(&format!("match postpone 'Ann Lee' --week 1 --until {}", in_days(2)));
    db.run("record 'Cy Novak' 160 --week 1");
    db.run("record 'Di Silva' 130 --week 1");
    let server = db.serve();
    let client = &server.anonymous();
    let home = words(&page(client, "/leagues/Singles"));
    assert!(home.find("Make-up of week 1").unwrap() < home.find("Next: week 2").unwrap());
    assert!(words(&anns_page(client)).contains("Next: week 1 Make-up"));

    let db = singles(in_days(1), "");
    db.run("schedule generate --weeks 2 --position-rounds 2 --replace");
    record(&db, 1, [150, 140, 160, 130]);
    let server = db.serve();
    let anns = words(&anns_page(&server.anonymous()));
    assert!(anns.contains("Next: week 2") && anns.contains("Position round"), "{anns}");
}

#[test]
fn between_the_halves_the_outlook_is_for_the_half_to_come() {
    let db = singles(in_days(-8), "--set segments.start_weeks=[1,3]");
    record(&db, 1, [150, 140, 160, 130]);
    record(&db, 2, [150, 140, 130, 190]);
    let statuses = |line: &str| crate::recording::cells(&db.table(line), "status");
    assert_eq!(statuses("outlook"), ["alive"; 4]);
    assert_eq!(statuses("outlook --segment 1"), ["clinched", "eliminated", "eliminated", "eliminated"]);
}

#[test]
fn an_average_that_is_out_of_reach_keeps_its_column() {
    let db = singles(in_days(-1), "--set average.established_after=1");
    record(&db, 1, [150, 140, 160, 130]);
    let server = db.serve();
    let answer = words(&page(&server.anonymous(), "/leagues/Singles/targets?bowler=Ann+Lee&average=290"));
    assert!(answer.contains("For 290") && answer.contains("Out of reach"), "{answer}");
}

#[test]
fn the_calendar_follows_a_postponement_and_keeps_names_as_text() {
    let db = singles(NaiveDate::from_ymd_opt(2026, 10, 27).unwrap(), "");
    db.run("league time-zone America/Chicago");
    db.run("season describe --start-time 6:30pm");
    db.run(r"team rename 'Bo Ito' 'Pins; Needles, \ Co'");
    let server = db.serve();
    let client = &server.anonymous();
    let address = address_with(&anns_page(client), "calendar.ics");
    assert_eq!(client.get(&address).header("content-type"), "text/calendar; charset=utf-8");
    let lines = |name: &str| -> Vec<String> {
        let feed = page(client, &address).replace("\r\n ", "");
        feed.split("\r\n").filter_map(|line| line.strip_prefix(name)).map(String::from).collect()
    };
    assert_eq!(lines("SUMMARY:")[0], r"Bowling: Lanes 1–2 vs. Pins\; Needles\, \\ Co");
    // The clocks go back between the first two nights.
    assert_eq!(lines("DTSTART")[..2], [":20261027T233000Z", ":20261104T003000Z"]);

    let ids = lines("UID:");
    db.run("match postpone 'Ann Lee' --week 2 --until 2026-11-07");
    assert_eq!(lines("DTSTART")[1], ";VALUE=DATE:20261107");
    assert_eq!(lines("UID:"), ids);
    db.run("match postpone 'Ann Lee' --week 3");
    assert_eq!(lines("UID:").len(), 3);
}

#[test]
fn the_manifest_opens_the_league_and_has_its_icons() {
    let db = singles(in_days(1), "");
    let server = db.serve();
    let client = &server.anonymous();
    let address = address_with(&page(client, "/leagues/Singles"), ".webmanifest");
    let manifest: Value = serde_json::from_str(&page(client, &address)).unwrap();
    assert_eq!(manifest["name"], "Singles");
    assert!(page(client, manifest["start_url"].as_str().unwrap()).contains("Who are you?"));
    for icon in manifest["icons"].as_array().unwrap() {
        assert!(client.get(icon["src"].as_str().unwrap()).body.starts_with(b"\x89PNG"));
    }
}
