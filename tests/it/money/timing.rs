//! Money that changes hands before its night, in mid-season, or after the payout.

use chrono::{Days, Local};

use super::*;

#[test]
fn a_payment_for_next_week_makes_nobody_owe_for_it_yet() {
    let db = league("");
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("money pay Ann 20 --week 2");
    assert_eq!(
        report(&db, "money balances", "bowler owes"),
        "Ann -10, Al 10, Bea 10, Bob 10, Cy 10, Cleo 10"
    );
}

#[test]
fn on_league_night_a_payment_is_for_tonight_before_and_after_its_scores() {
    let db = league("");
    let today = Local::now().date_naive();
    for (week, ahead) in [(4, 14), (3, 7), (2, 0)] {
        db.run(&format!("week move {week} --date {} --yes", today + Days::new(ahead)));
    }
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("money pay Ann 10");
    assert_has(&said(&db, "money slip"), "week 2");
    bowl_all(&db, 2, [160, 150, 100]);
    db.run("money pay Al 10 --week 3");
    db.run("money pay Bea 10");
    assert_eq!(report(&db, "money journal", "from week"), "Ann 2, Al 3, Bea 2");
    assert_has(&said(&db, "money slip"), "week 2");
}

#[test]
fn envelopes_can_be_printed_once_the_last_week_has_scores() {
    let db = league("");
    (1..=4).for_each(|week| bowl_all(&db, week, [160, 150, 100]));
    assert_eq!(db.table("money envelopes")[0]["owes"], *"40.00");
}

#[test]
fn the_fees_go_on_after_a_payout_in_mid_season() {
    let db = league("prizes.places=50%");
    bowl_all(&db, 1, [160, 150, 100]);
    let plan = db.table("money plan");
    db.run("money hand-over --yes");
    assert_eq!(report(&db, "money envelopes --week 2", "due"), "10, 10, 10, 10, 10, 10");
    assert_eq!(db.table("money plan"), plan);

    // The league bowled on, so that was an advance, and later income counts.
    bowl_all(&db, 2, [160, 150, 100]);
    db.run("money income 20");
    assert_eq!(report(&db, "money plan", "total"), "58");
}

#[test]
fn what_is_recorded_after_the_payout_changes_no_prize() {
    for is_closed in [true, false] {
        let db = league("prizes.places=50%,25%");
        (1..=4).for_each(|week| bowl_all(&db, week, [160, 150, 100]));
        for bowler in ["Ann", "Al", "Bea", "Bob", "Cy"] {
            db.run(&format!("money pay {bowler} 40"));
        }
        if is_closed {
            db.run("season close");
        }
        let prizes = db.table("prizes");
        db.run("money hand-over Ann");
        for later in ["income 50", "spend 12 --fund prize", "waive Cleo 10", "hand-over", "income 8"] {
            db.run(&format!("money {later}"));
            assert_eq!(db.table("prizes"), prizes, "{later}");
        }
        assert_eq!(report(&db, "money payout", "bowler still_due"), "Cleo -30");
        // Of 96, the prizes took 72. Then 58 came in, and 22 went out.
        assert_has(&report(&db, "money funds", "account balance"), "Prize fund 60,");
    }
}
