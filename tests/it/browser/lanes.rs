//! Ball-by-ball entry, and the scoreboard.

use super::Desk;
use crate::{recording::league, support::Browser};

const FIRST_LINE: &str = ".score-sheet:first-child .sheet-line:first-of-type";

fn roll(browser: &Browser, mark: &str, next: &str) {
    browser.click(&format!(".keypad [value='{mark}']:enabled"));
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
    browser.click("#own-night");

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

#[test]
fn a_bounce_rolls_once_and_undo_takes_back_what_was_last_entered() {
    let Some(desk) = Desk::open(league(), "scorer --team Owls") else { return };
    let browser = &desk.browser;
    desk.visit("/lanes?week=1");
    browser.click("main .cards a");
    browser.click("#own-night");
    browser.sees("#which-night", "Week 1");
    // The second tap comes as soon as the first is answered.
    browser.script(
        "const [real, tap] = [fetch, () => document.querySelector('.keypad [value=X]').click()];
         const wait = setTimeout;
         window.setTimeout = (then, delay) => delay > 1000 ? wait(then, delay) : (window.later = then);
         window.fetch = async (...request) => {
           Object.assign(window, { fetch: real, setTimeout: wait });
           const reply = await real(...request);
           wait(() => { tap(); window.later?.(); }, 150);
           return reply;
         };
         tap();",
    );
    browser.sees("#up", "Bo Ito Frame 1, ball 1");
    assert_eq!(desk.entries(), 4);

    browser.click("#someone-else summary");
    browser.click("#someone-else [value=a]");
    browser.sees("#undo", "Bo Ito's absence");
    browser.click("#undo");
    browser.sees("#up", "Bo Ito Frame 1, ball 1");
    browser.click("#someone-else summary");
    browser.fill("[name=newcomer]", "Fay Quinn\n");
    browser.sees("#up", "Fay Quinn");
    browser.click(".sheet-line:first-child");
    browser.sees("#up", "Ann Lee Frame 2");
    roll(browser, "X", "Fay Quinn Frame 1, ball 1");
    roll(browser, "X", "Fay Quinn Frame 2, ball 1");
    browser.sees("#undo", "Fay Quinn's X");
    browser.click("#undo");
    browser.sees("#undo", "Ann Lee's X");
    roll(browser, "9", "Fay Quinn Frame 1, ball 2");
}

#[test]
fn the_keypad_takes_a_pre_bowl_and_shows_a_games_totals() {
    let db = league();
    db.run("week move 3 --date 2099-09-21 --yes");
    db.run("record 'Bo Ito' 200 --week 3 --date 2026-09-20");
    let Some(desk) = Desk::open(db, "secretary") else { return };
    let browser = &desk.browser;
    desk.visit("/lanes?week=3");
    browser.click("main .cards a");
    browser.click("#which-day .primary");
    browser.sees("#which-night", "Pre-bowl");
    desk.db.run(&format!(
        "roll 'Ann Lee' X X X X X X X X X X X --week 3 --game 1 --date {}",
        chrono::Local::now().date_naive()
    ));
    browser.reload();
    roll(browser, "X", "Game 1 is finished");
    browser.sees("#totals", "Owls 500");
    browser.click("#next-game");
    roll(browser, "7", "Ann Lee Frame 1, ball 2");
    assert!(desk.db.run("standings").contains("before the first night"));
}

#[test]
fn the_keypad_opens_on_todays_week_while_last_week_is_on_paper() {
    let db = league();
    db.run(&format!("week add 4 --date {}", chrono::Local::now().date_naive()));
    let Some(desk) = Desk::open(db, "secretary") else { return };
    let browser = &desk.browser;
    desk.db.run("schedule pair Owls Larks --week 4");
    desk.visit("/lanes");
    browser.click("main .cards a");
    browser.sees("#which-night", "Week 4");
    browser.click("#someone-else summary");
    browser.fill("[name=newcomer]", "Fay Quinn\n");
    browser.find("#newcomer");
    let details = browser.script("return document.querySelector('#newcomer').href");
    let keypad = browser.open_window();
    browser.go(details.as_str().unwrap());
    browser.fill("[name=average][autofocus]", "133");
    browser.click("main button.primary");
    browser.sees(".roster-changes", "Book average 133.");
    browser.click("[value=confirm]");
    browser.find("main .notice.good");
    browser.turn_to(keypad);
    // It would make week 4 the latest, with three weeks missing.
    roll(browser, "7", "is this what you mean?");
    browser.click("#confirm");
    browser.sees("#up", "Fay Quinn Frame 1, ball 2");
    assert!(desk.db.run("explain average 'Fay Quinn' --week 4").contains("The average is 133"));
}

#[test]
fn a_five_pin_game_and_a_no_tap_game_are_scored_on_the_keypad() {
    let db = crate::money::set_up(crate::support::Db::sqlite(), "scoring=five-pin");
    db.run("week scoring 2 nine-pin-no-tap");
    for week in [1, 2] {
        db.run(&format!("record Al a --week {week}"));
    }
    let Some(desk) = Desk::open(db, "scorer --team Ants") else { return };
    let browser = &desk.browser;
    let open = |week| {
        browser.go(&format!("{}/leagues/Pairs/lanes?week={week}", desk.server.url));
        browser.click("main .cards a");
        browser.click("#own-night");
    };
    let strikes = |mark, frames: std::ops::RangeInclusive<u8>| {
        frames.for_each(|next| roll(browser, mark, &format!("Frame {next}, ball 1")));
        [", ball 2", ", ball 3", "is finished"].into_iter().for_each(|next| roll(browser, mark, next));
    };

    open(1);
    for part in ["#deck summary", ".pin:has([value='1'])", ".pin:has([value='5'])", "#knocked"] {
        browser.click(part);
    }
    browser.sees("#up", "Frame 1, ball 2");
    assert_eq!(browser.text("form > .keypad button:enabled"), "2 – Miss / Spare");
    browser.click("#foul summary");
    roll(browser, "2F", "Frame 1, ball 3");
    roll(browser, "2", "Frame 2, ball 1");
    browser.click("#deck summary");
    roll(browser, "L", "Frame 2, ball 2");
    roll(browser, "/", "Frame 3, ball 1");
    strikes("X", 4..=10);
    open(2);
    strikes("9", 2..=10);

    let [five_pin, no_tap] = [1, 2].map(|week| desk.db.json(&format!("game Ann --week {week} --game 1")));
    assert_eq!(five_pin["frames"][0]["marks"].to_string(), r#"["A","2F","2"]"#);
    assert_eq!([&five_pin["total"], &no_tap["total"]], [390, 300]);
}

#[test]
fn taps_that_follow_a_slow_ball_are_sent_in_order_or_else_named() {
    let Some(browser) = Browser::phone() else { return };
    let desk = Desk::with(browser, league(), "scorer --team Owls");
    let browser = &desk.browser;
    desk.visit("/lanes?week=1");
    browser.click("main .cards a");
    browser.click("#own-night");
    let hold_the_next_ball = || {
        browser.find(".keypad");
        browser.script(
            "const real = fetch;
             window.fetch = async (...request) => {
               window.fetch = real;
               await new Promise((resume) => (window.release = resume));
               return real(...request);
             };",
        )
    };
    let tap =
        |marks: &[&str]| marks.iter().for_each(|mark| browser.click(&format!(".keypad [value='{mark}']")));

    hold_the_next_ball();
    tap(&["7", "2", "X"]);
    browser.sees("#later-taps", "Waiting to be sent next: 2, X");
    browser.script("release()");
    browser.sees("#up", "Ann Lee Frame 2, ball 1");
    assert_eq!(browser.text(".score-sheet .game-balls"), "7 2 X");

    // Only two pins stand after an 8.
    hold_the_next_ball();
    tap(&["8", "9"]);
    browser.script("release()");
    browser.sees("#later-taps", "Not recorded: 9");
    browser.sees("#up", "Ann Lee Frame 2, ball 2");

    // Another phone's ball would pass a waiting tap on to the wrong bowler.
    hold_the_next_ball();
    tap(&["1", "-"]);
    desk.db.run("roll 'Bo Ito' X --week 1 --game 1");
    browser.script("release()");
    browser.sees("#later-taps", "Not recorded: -");
    browser.sees("#up", "Ann Lee Frame 3, ball 1");
}
