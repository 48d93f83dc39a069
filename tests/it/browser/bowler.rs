//! A bowler with no account, on a phone.

use chrono::{Local, TimeDelta};
use serde_json::json;

use crate::support::{Browser, Db};

/// Made up. Week 1 was last week, and week 2 is tonight.
fn league() -> Db {
    let db = Db::sqlite();
    db.run("league start Doubles Winter --team-size 2 --games 3 --set average.established_after=3");
    let roster = "team,bowler,entering_average\nOwls,Ann Lee,150\nOwls,Bo Ito,180\n\
                  The Gutter Done Gang,Zoë Vanderberghe,160\nThe Gutter Done Gang,Di Silva,140\n";
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    let first = Local::now().date_naive() - TimeDelta::days(7);
    db.run(&format!("schedule generate --weeks 3 --first-lane 7 --first-date {first}"));
    let scores = "week,bowler,game1,game2,game3\n1,Ann Lee,150,150,150\n1,Bo Ito,180,180,180\n\
                  1,Zoë Vanderberghe,170,160,162\n1,Di Silva,140,140,140\n";
    db.run(&format!("import scores {}", db.file("scores.csv", scores)));
    db.run("account make-public");
    db
}

/// Returns the text that is in view without scrolling, above the bar of tabs.
fn first_screen(browser: &Browser) -> String {
    let words = browser.script(
        "const bar = document.querySelector('.tabs').getBoundingClientRect().top;
        const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
        let words = '';
        while (texts.nextNode()) {
            const range = document.createRange();
            range.selectNode(texts.currentNode);
            const { height, bottom } = range.getBoundingClientRect();
            if (height > 0 && bottom <= bar) words += ' ' + texts.currentNode.data;
        }
        return words",
    );
    words.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn pick_a_name_and_come_back(browser: &Browser, home: &str) {
    browser.go(home);
    assert!(first_screen(browser).contains("Lanes 7–8"), "{}", first_screen(browser));
    browser.fill(".finder input", "zoe");
    browser.click(".finder a:not([hidden])");
    browser.sees("h1", "Zoë Vanderberghe");

    browser.go(home);
    browser.sees("h1", "Zoë Vanderberghe");
    let screen = first_screen(browser);
    // She has 492 pins in three games, and 990 in six would average 165.
    for part in
        ["week 2", "Lanes 7–8", "Against Owls", "Average 164", "Handicap 50", "A 498 series", "place 1 st"]
    {
        assert!(screen.contains(part), "no {part:?} in: {screen}");
    }
    assert_eq!(browser.text(".tabs [aria-current]"), "Home");

    browser.click(".tabs a:nth-child(2)");
    browser.sees("tr.mine", "The Gutter Done Gang");
    assert!(first_screen(browser).contains("Owls"), "{}", first_screen(browser));
    browser.click(".tabs a");
    browser.sees("h1", "Zoë Vanderberghe");
    browser.click("[data-forgets]");
    browser.sees(".finder", "Who are you?");
}

#[test]
fn a_name_is_picked_once_and_the_first_screen_has_tonights_lanes() {
    let Some(browser) = Browser::phone() else { return };
    let db = league();
    let server = db.serve();
    pick_a_name_and_come_back(&browser, &format!("{}/leagues/Doubles", server.url));
}

#[test]
fn the_saved_site_does_the_same_from_a_folder() {
    let Some(browser) = Browser::phone() else { return };
    let db = league();
    db.run("publish site");
    pick_a_name_and_come_back(&browser, &format!("file://{}/site/index.html", db.dir().display()));
}

#[test]
fn a_table_shows_its_main_columns_and_a_row_opens_for_the_rest() {
    let Some(browser) = Browser::phone() else { return };
    let db = league();
    let server = db.serve();
    browser.go(&format!("{}/leagues/Doubles/averages", server.url));
    let shown = "return [...document.querySelectorAll('th:not(.away)')].map((head) => head.dataset.column)";
    assert_eq!(browser.script(shown), json!(["bowler", "average", "handicap"]));
    browser.click("[aria-label='More about Zoë Vanderberghe']");
    browser.sees(".rest", "Games 3 Pins 492 High game 170 High series 492 Team The Gutter Done Gang");
    browser.click("th[data-column=handicap] button");
    assert_eq!(browser.text(".rest"), "");
    assert_eq!(browser.text("td.name"), "Di Silva Ann Lee Zoë Vanderberghe Bo Ito");
}
