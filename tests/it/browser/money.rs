//! A treasurer's season, from the first envelope to the last slip.

use super::Desk;
use crate::{
    money::{bowl_all, set_up},
    recording::cells,
    support::{Db, Line, Quality},
};

fn paid(desk: &Desk) -> Vec<String> {
    cells(&desk.db.table("money balances"), "paid")
}

#[test]
fn a_season_goes_from_the_first_envelope_to_the_last_slip() {
    let Some(desk) = Desk::open(set_up(Db::sqlite(), ""), "treasurer") else { return };
    let (browser, db) = (&desk.browser, &desk.db);
    let visit = |path: &str| browser.go(&format!("{}/leagues/Pairs/money{path}", desk.server.url));
    let save = |said: &str| {
        browser.click("form.questions .primary");
        browser.sees("main", said);
    };
    // The page that asks has the same sentence, so only the receipt shows that it is recorded.
    let save_and_confirm = |said: &str| {
        save("What the history will say");
        browser.click("button[value=confirm]");
        browser.sees(".notice.good", said);
    };

    visit("/money-set");
    browser.fill("[name='money.weekly.prize']", "$5");
    save("Set money.weekly.prize to 5.00");
    for week in 1..=4 {
        bowl_all(db, week, [160, 150, 140]);
        visit(&format!("/envelopes?week={week}"));
        // Cleo pays short once, and catches up in the end.
        browser.press(["uucuuu5,5\n", "uuuuuu", "uuuuuu", "uuuuuo"][usize::from(week) - 1]);
        browser.sees("form.envelopes:last-of-type", "Recorded 2 payments");
        browser.sees(
            "#takings",
            ["49.50 in cash, and 11.00 in cheques", "66.00", "66.00", "71.50"][usize::from(week) - 1],
        );
    }
    assert_eq!(paid(&desk), ["44.00"; 6]);

    visit("/money-deposit");
    save("Deposited 264.00");
    visit("/money-adopt");
    save_and_confirm("Set prizes.places to 54.00, 40.00, 26.00");
    db.run("season close");
    visit("/reports/payout?slips=true");
    browser.sees("main", "Ants: 4 of 8 shares in 54.00");
    visit("/money-hand-over");
    save_and_confirm("Settled with 6 payees, for 120.00 in all");
    assert_eq!(cells(&db.table("money funds"), "balance")[..5], ["144.00", "0.00", "0.00", "0.00", "144.00"]);
}

#[test]
fn envelopes_are_recorded_once_through_a_bad_line_and_a_closed_page() {
    let Some(desk) = Desk::open(set_up(Db::sqlite(), ""), "treasurer") else { return };
    let (browser, line) = (&desk.browser, Line::to(&desk.server, 1));
    browser.go(&format!("{}/leagues/Pairs/money/envelopes?week=1", line.url));
    line.set(Quality::Down);
    browser.press("u7\nu8\n9");
    browser.sees("form.envelopes", "No connection");
    browser.sees("#takings", "44.00 in cash");

    line.set(Quality::Patchy);
    browser.reload();
    browser.sees("form.envelopes:nth-of-type(2)", "Recorded 2 payments");
    line.set(Quality::Good);
    desk.db.run("money pay Cy 9 --week 1");
    browser.click("form.envelopes:last-of-type .primary");
    browser.sees("form.envelopes:last-of-type", "Cy now has 9.00 recorded for week 1");
    assert_eq!(paid(&desk), ["10.00", "7.00", "10.00", "8.00", "9.00", "0.00"]);
}
