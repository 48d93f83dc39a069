//! The pages on a screen 360 pixels wide.

use serde_json::json;

use super::Desk;
use crate::support::{Browser, Db};

/// Made up, with long names, three games and match play.
fn wide_league() -> Db {
    let db = Db::sqlite();
    db.run("league start 'Monday Doubles' Winter --team-size 1 --games 3 --set points.bowler_game=1 --set money.weekly.prize=12.5");
    let roster = "team,bowler,entering_average\nThe Gutter Done Gang,Ada Vanderberghe,180\nSplit Decision,Theo Kowal,150\n";
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    db.run("schedule generate --weeks 3 --first-date 2026-09-07");
    db.run("record 'Ada Vanderberghe' 201 188 179 --week 1");
    db.run("record 'Theo Kowal' 150 161 172 --week 1");
    db
}

const TOO_WIDE: &str =
    "return [document.documentElement, ...document.querySelectorAll('.scroll, .side, .name')]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.value ?? box.innerText)";

/// But for links within a sentence. A link's `::before` widens it.
const TOO_SMALL: &str = "const reach = (it, side) =>
        Math.max(it.getBoundingClientRect()[side], parseFloat(getComputedStyle(it, '::before')[side]) || 0);
    return [...document.querySelectorAll('a:not(p a, .skip), button, summary, select, input[type=text]')]
        .filter((it) => it.checkVisibility() && Math.min(reach(it, 'width'), reach(it, 'height')) < 43.5)
        .map((it) => it.outerHTML)";

#[test]
fn tables_and_names_fit_and_a_finger_has_room() {
    let Some(browser) = Browser::phone() else { return };
    let desk = Desk::with(browser, wide_league(), "secretary");
    let browser = &desk.browser;
    // A phone's browser widens its window for a page that is too wide.
    let width = browser.script("return Math.min(outerWidth, screen.width)");
    let assert_fits = |page: &str| {
        assert_eq!(browser.script("return innerWidth"), width, "{page}");
        assert_eq!(
            [TOO_WIDE, TOO_SMALL].map(|script| browser.script(script)),
            [json!([]), json!([])],
            "{page}"
        );
    };
    let questions = [
        "/look-up",
        "/targets",
        "/outlook",
        "/records",
        "/games?by=bowler",
        "/office/send",
        "/money",
        "/money/envelopes",
        "/money/reports/balances",
    ];
    let others = [
        "",
        "/standings",
        "/averages",
        "/leaders",
        "/schedule",
        "/night?week=1",
        "/office",
        "/office/more",
        "/recap",
    ];
    for path in questions.into_iter().chain(others) {
        desk.visit(path);
        assert_fits(path);
    }
    browser.sees("main tbody", "201 (won) 188 (won) 179");
    for link in ["/bowlers/", "/teams/", "/why/match/"] {
        browser.go(browser
            .script(&format!("return document.querySelector('a[href*={link:?}]').href"))
            .as_str()
            .unwrap());
        assert_fits(link);
    }
}
