//! A playoff, from the office to the standings.

use super::Desk;
use crate::recording::{cells, league};

#[test]
fn a_playoff_is_arranged_in_one_form_and_bowled_like_any_night() {
    let db = league();
    for (team, week) in [("Owls", 1), ("Larks", 2)] {
        db.run(&format!("match forfeit {team} --week {week} --opponent wins"));
    }
    db.run("week drop 3");
    let Some(desk) = Desk::open(db, "secretary") else { return };
    let browser = &desk.browser;
    desk.visit("/office/playoff-arrange");
    browser.click("[value=total-pins]");
    browser.click("form.questions button.primary");
    browser.sees("main", "playoff between Owls and Larks in week 3");
    browser.click("main form button.primary");
    browser.sees("main", "Owls and Larks to play off");
    browser.click("main a[href*=playoff]");
    browser.sees("main", "The playoff is a single match of 2 games");

    desk.visit("/scoreboard?week=3");
    browser.sees("#board h2", "Playoff. Owls against Larks");
    desk.visit("/night?week=3");
    browser.press("140\n150\n180\n170\n190\n200\n150\n160\n");
    browser.sees(".state", "Saved");
    desk.visit("");
    browser.sees("main", "Season: Larks won the playoff.");
    assert_eq!(cells(&desk.db.table("standings"), "place team"), ["1 Larks", "2 Owls"]);
}

#[test]
fn enter_passes_over_the_games_that_a_team_sits_out() {
    let db = league();
    db.run("team add Wrens");
    db.run("playoff arrange Wrens Owls Larks --as stepladder");
    let Some(desk) = Desk::open(db, "secretary") else { return };
    desk.visit("/night?week=4");
    desk.browser.press("140\n150\n");
    desk.browser.sees(".question", "is this what you mean?");
    desk.browser.click("[name=confirm]:enabled");
    desk.browser.sees(".state", "Saved");
    assert_eq!(desk.recap(4), ["Ann Lee 140", "Bo Ito 150"]);
}

#[test]
fn a_stepladder_is_typed_round_after_round_without_a_reload() {
    let db = league();
    db.run("team add Wrens");
    db.run("roster join 'Ed Price' --team Wrens");
    db.run("playoff arrange Wrens Owls Larks --as stepladder");
    for week in 1..=3 {
        db.run(&format!("week drop {week}"));
    }
    let Some(desk) = Desk::open(db, "secretary") else { return };
    let browser = &desk.browser;
    desk.visit("/night?week=4");
    browser.press("200\n210\n120\n130\n");
    browser.sees(".playoff-result", "Semi-final: Owls won.");
    browser.find("[data-team=Owls] th.game:nth-of-type(5):not(.idle)");
    // The top seed's game, and then back up the page to the winner's, past its saved round.
    browser.press("170\nv\n181\n182\n");
    browser.sees(".playoff-result", "Final: Owls won.");
    let mut recap = desk.recap(4);
    recap.sort();
    let expected = [
        "Ann Lee 200 181",
        "Bo Ito 210 182",
        "Cy Novak 120",
        "Di Silva 130",
        "Ed Price  170",
        "Vacant  v120",
    ];
    assert_eq!(recap, expected);
}
