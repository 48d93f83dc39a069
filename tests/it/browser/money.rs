//! A treasurer's season, from the first envelope to the last slip.

use super::Desk;
use crate::{
    money::{bowl_all, set_up},
    recording::cells,
    support::{Browser, Db, Line, Quality},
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
    save("Set the weekly fee for the prize fund to 5.00");
    for week in 1..=4 {
        bowl_all(db, week, [160, 150, 140]);
        visit(&format!("/envelopes?week={week}"));
        // Cleo pays short once, and catches up in the end.
        browser.press(["uucuuu5,5\n", "uuuuuu", "uuuuuu", "uuuuuo"][usize::from(week) - 1]);
        browser.sees("form.envelopes:last-of-type", "Recorded 2 payments");
        browser.sees(
            "#takings",
            ["49.50 in cash, and 11.00 in checks", "66.00", "66.00", "71.50"][usize::from(week) - 1],
        );
    }
    assert_eq!(paid(&desk), ["44.00"; 6]);

    visit("/money-deposit");
    save_and_confirm("Deposited 264.00");
    visit("/money-adopt");
    save_and_confirm("Set “Season places” to 54.00, 40.00, 26.00");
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

#[test]
fn the_envelopes_page_asks_in_place_and_passes_over_whoever_paid_ahead() {
    let Some(browser) = Browser::phone() else { return };
    let desk = Desk::with(browser, set_up(Db::sqlite(), ""), "treasurer");
    let browser = &desk.browser;
    desk.db.run("money pay Cy 20 --week 1");
    desk.db.run("money pay Cleo 14 --week 1");
    browser.go(&format!("{}/leagues/Pairs/money/envelopes?week=2", desk.server.url));

    browser.press("u1000\nu2000\n");
    browser.sees("form.envelopes .question", "1000.00 is more than the 40.00 that Al has left to pay");
    browser.sees("form.envelopes:nth-of-type(2) .question", "2000.00");
    browser.sees("#takings", "Answer the question about #1 Ants");
    assert_eq!(paid(&desk), ["0.00", "0.00", "0.00", "0.00", "20.00", "14.00"]);

    browser.fill("[aria-label=Al]", "10.00");
    assert_eq!(browser.script("return document.querySelectorAll('.question').length"), 1);
    browser.click("form.envelopes .primary");
    browser.sees("form.envelopes", "Recorded 2 payments");
    browser.click(".question button");
    browser.sees("form.envelopes:nth-of-type(2)", "for 2010.00 in all");

    browser.click("form.envelopes:last-of-type .all-usual");
    browser.click("form.envelopes:last-of-type .primary");
    browser.sees("form.envelopes:last-of-type", "Cleo paid 6.00");
    assert_eq!(paid(&desk), ["10.00", "10.00", "10.00", "2000.00", "20.00", "20.00"]);
}

#[test]
fn a_money_form_shows_what_is_in_force_and_saved_unchanged_records_nothing() {
    let db = set_up(Db::sqlite(), "prizes.places=50%,1/3 prizes.awards.scratch_game=5.55 money.currency=CAD");
    db.run("money set money.weekly.prize=5 money.byes=free --from-week 2");
    db.run("money set money.weekly.prize=7 --from-week 4");
    db.run("money rate Ann lineage 2.50 --from-week 2");
    db.run("money opening Al -3");
    db.run("money opening prize 48");
    (1..=2).for_each(|week| bowl_all(&db, week, [160, 150, 140]));
    let Some(desk) = Desk::open(db, "treasurer") else { return };
    let (browser, entries) = (&desk.browser, desk.entries());
    let visit = |path: &str| browser.go(&format!("{}/leagues/Pairs/money/{path}", desk.server.url));

    for (path, field, shown) in [
        ("money-set", "money.weekly.prize", "5.00"),
        ("money-set?from_week=", "money.weekly.prize", "4.00"),
        ("money-set?from_week=4", "money.weekly.prize", "7.00"),
        ("money-prize-list", "prizes.awards.scratch_game", "5.55"),
        ("money-rate?bowler=Ann&fund=lineage", "amount", "2.50"),
        ("money-rate?bowler=Ann&fund=prize", "amount", ""),
        ("money-opening?payer=Al", "amount", "-3.00"),
        ("money-opening?payer=prize", "amount", "48.00"),
        ("money-opening?payer=bank", "amount", "0.00"),
    ] {
        visit(path);
        assert_eq!(
            browser.script(&format!("return document.getElementsByName('{field}')[0].value")),
            shown,
            "{path}"
        );
        browser.click("form.questions .primary");
        browser.sees("main", "nothing was recorded");
        assert_eq!(desk.entries(), entries, "{path}");
    }

    visit("money-set");
    browser.fill("[name='money.weekly.lineage']", "8");
    browser.click("form.questions .primary");
    browser.fill("[name=reason]", "The center's new price");
    browser.click("button[value=confirm]");
    browser.sees("main", "The weekly fee is 13.00 (lineage 8.00, prize 5.00)");
    assert_eq!(cells(&desk.db.table("money balances --week 1"), "charged"), ["10.00"; 6]);
}
