//! The sheet as the league chose it, on its way to the bowlers.

use super::*;
use crate::recording::{WEEK_ONE, import, league};

fn with_addresses() -> Db {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    db.run("people edit 'Ann Lee' --contact '555 0100, Ann <ann@example.org>'");
    db.run("people edit 'Bo Ito' --contact ANN@example.org");
    db.run("people edit 'Ed Price' --contact ed@example.org");
    db.run("team captain Owls 'Ann Lee'");
    db
}

#[test]
fn a_captain_is_one_of_the_team_and_stays_for_the_next_season() {
    let db = with_addresses();
    assert_has(&db.refused("team captain Larks 'Ann Lee'"), "Larks");
    db.run("season next 2027-28");
    let captains = || report(&db, "people addresses --captains", "team bowler email");
    assert_eq!(captains(), ["Owls Ann Lee ann@example.org", "Larks"]);
    db.run("roster move 'Ann Lee' --to Larks");
    assert_eq!(captains(), ["Owls", "Larks"]);
}

#[test]
fn the_message_has_the_sheet_and_each_address_once_as_a_blind_copy() {
    let db = with_addresses();
    db.run("account make-public");
    let (token, server) = (db.account("Sam", "secretary"), db.serve());
    let address = "/leagues/Monday Doubles/office/send/message";
    let message = server.client(&token).get(address).text();
    let (head, body) = message.split_once("\r\n\r\n").unwrap();
    for header in
        ["X-Unsent: 1", "Bcc: <ann@example.org>, <ed@example.org>\r\n", "Subject: Monday Doubles: standings"]
    {
        assert_has(head, header);
    }
    // A PDF's first bytes, in base 64.
    assert!(!head.contains("To:") && body.contains("JVBERi0"), "{message}");
    assert!(!server.client(&token).get(&format!("{address}?captains=true")).text().contains("ed@"));
    assert_eq!(server.anonymous().get(address).status, 303);
}

#[test]
fn the_league_remembers_its_sheet_and_a_flag_is_for_once() {
    let db = with_addresses();
    let has = |flags: &str| {
        let sheet = db.run(&format!("print standings {flags}"));
        ["Results of week 1", "Lee, Ann", "Week 3"].map(|part| sheet.contains(part))
    };
    assert_eq!(has(""), [true, false, true]);
    db.run("league sheet --hide results --names last-first --lane-weeks 1");
    assert_eq!(has("--show results --names first-last --lane-weeks 2"), [true, false, true]);
    assert_eq!(has(""), [false, true, false]);
    assert_has(&db.refused("league sheet --lane-weeks 0"), "1 to 6");
    db.run("season next 2027-28");
    assert_has(&db.run("print standings"), "Lee, Ann");
}
