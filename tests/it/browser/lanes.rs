//! Ball-by-ball entry, and the scoreboard.

use super::Desk;
use crate::{recording::league, support::Browser};

const FIRST_LINE: &str = ".score-sheet:first-child .sheet-line:first-of-type";

fn roll(browser: &Browser, mark: &str, next: &str) {
    browser.click(&format!(".keypad [value='{mark}']"));
    browser.sees("#up", next);
}

#[test]
fn a_ball_entered_in_one_window_appears_in_another_even_after_a_restart() {
    let Some(mut desk) = Desk::open(league(), "scorer --team Owls") else { return };
    let browser = &desk.browser;
    desk.visit("/scoreboard?tv=true");
    browser.sees("#connection", "Live");
    browser.script("window.isSamePage = true");
    let board = browser.open_window();
    desk.visit("/lanes");
    browser.click("main .cards a");

    roll(browser, "7", "Ann Lee Frame 1, ball 2");
    assert_eq!(browser.text(".keypad button:enabled"), "1 2 F Foul – Miss / Spare");
    roll(browser, "/", "Bo Ito Frame 1, ball 1");
    roll(browser, "F", "Bo Ito Frame 1, ball 2");
    browser.click("#undo");
    browser.sees("#up", "Bo Ito Frame 1, ball 1");
    browser.click("#someone-else summary");
    browser.choose("[name=substitute]", "Ed Price");
    browser.click("#someone-else form:last-child button");
    browser.sees("#up", "Ed Price");
    roll(browser, "X", "Ann Lee Frame 2, ball 1");
    for part in ["#deck summary", ".pin:has([value='7'])", ".pin:has([value='10'])", "#knocked"] {
        browser.click(part);
    }
    browser.sees("#up", "Ann Lee Frame 2, ball 2");

    let phone = browser.turn_to(board);
    browser.sees(&format!("{FIRST_LINE} .game-split"), "8");
    assert_eq!(browser.text(&format!("{FIRST_LINE} .game-frames :is(.game-balls, b)")), "7 / 18 8");
    browser.sees("#board", "Ed Price");

    let address = desk.server.url.replace("http://", "");
    drop(std::mem::replace(&mut desk.server, desk.db.serve()));
    browser.sees("#connection", "Reconnecting");
    desk.db.run("roll 'Ann Lee' 1 --week 1 --game 1");
    desk.server = desk.db.serve_with(&format!("serve --listen {address}"));
    browser.sees(&format!("{FIRST_LINE} .so-far"), "27");
    assert_eq!(browser.script("return isSamePage"), true);

    // The phone still shows the card without that ball.
    browser.turn_to(phone);
    browser.click("#knocked");
    browser.sees(".notice.bad", "someone else has just changed Ann Lee's game 1");
    browser.sees("#up", "Ed Price Frame 2, ball 1");
    assert_eq!(desk.db.json("game 'Ann Lee' --week 1 --game 1")["frames"][1]["score"], 27);
}

#[test]
fn seven_scoreboards_leave_the_browser_a_connection() {
    let Some(desk) = Desk::of_secretary() else { return };
    for _ in 0..7 {
        desk.visit("/scoreboard?tv=true");
        desk.browser.sees("#connection", "Live");
        desk.browser.open_window();
    }
    desk.visit("/averages");
    desk.browser.sees("h1", "Averages");
}
