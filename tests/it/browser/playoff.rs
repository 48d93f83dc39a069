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
