//! What is probably a mistake records nothing until it is confirmed, and a missing fact is asked for.

use super::*;

/// It is refused for that reason with nothing recorded, and `--yes` records it.
#[track_caller]
fn assert_asks(db: &Db, line: &str, why: &str) {
    let entries = db.table("log").len();
    let refusal = db.refused(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&refusal, why);
    assert_has(&refusal, "--yes");
    assert_eq!(db.table("log").len(), entries, "{line}");
    db.run(&format!("{line} --yes"));
    assert_eq!(db.table("log").len(), entries + 1, "{line}");
}

#[test]
fn a_lost_decimal_point_is_questioned_in_every_command_and_the_amount_that_was_meant_is_not() {
    for (line, meant) in [
        ("money pay Ann {}", "20.00"),
        ("money pay Ants {}", "20.00"),
        ("money charge Ann {}", "25.00"),
        ("money charge 'every bowler' {}", "25.00"),
        ("money waive Ann {}", "10.00"),
        ("money refund Ann {} --by bank", "10.00"),
        ("money income {}", "85.00"),
        ("money spend {} --fund lineage --by bank", "36.00"),
        ("money rate Ann lineage {}", "4.50"),
        ("money opening Ann {}", "-20.00"),
        ("money opening prize {}", "480.00"),
        ("money reconcile {}", "9000.00"),
        ("money set money.weekly.lineage={}", "12.50"),
        ("rules set prizes.places={}", "40.00"),
    ] {
        let db = league("");
        db.run("money opening bank 9000");
        assert_asks(&db, &line.replace("{}", &meant.replace('.', "")), "check the decimal point");
        db.run("undo");
        db.run(&line.replace("{}", meant));
    }
}

#[test]
fn a_sheet_of_payments_is_questioned_on_the_line_that_is_wrong() {
    let db = league("");
    let import = |rows: &str| {
        format!("import payments {}", db.file("paid.csv", format!("bowler,amount,date\n{rows}")))
    };
    assert_asks(&db, &import("Ann,10,2026-09-01\nAl,1000,2026-09-01\n"), "line 3");
    assert_asks(&db, &import("Bea,10,2062-09-01\n"), "2062-09-01 is far from");
    assert_eq!(report(&db, "money balances", "bowler paid"), "Ann 10, Al 1000, Bea 10");
}

#[test]
fn a_wrong_year_is_questioned() {
    let db = league("");
    db.run("money income 50");
    for date in ["0026-09-01", "26-09-01", "2062-09-01", "2025-09-01"] {
        for command in ["pay Ann 1", "charge Al 1", "spend 1 --fund prize", "deposit 1", "reconcile 1"] {
            assert_asks(&db, &format!("money {command} --date {date}"), "check the year");
            db.run("undo");
        }
    }
    db.run("money pay Ann 10 --date 2026-08-15");
}

#[test]
fn taking_out_more_than_the_bank_or_the_box_has_is_questioned() {
    let db = league("prizes.places=30");
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("money pay Ann 20 --week 1");
    db.run("money pay Al 10 --week 1 --by cheque");
    for (line, why) in [
        ("money spend 20.01 --fund lineage", "the box has only 20.00"),
        (
            "money spend 5 --fund lineage --by cheque",
            "takes 5.00 out of the bank, which by the books has only 0.00",
        ),
        ("money refund Ann 10 --by bank", "takes 10.00 out of the bank"),
        ("money hand-over --by bank", "out of the bank"),
    ] {
        assert_asks(&db, line, why);
        assert_has(&report(&db, "check", "kind"), "overdrawn");
        db.run("undo");
    }
    db.run("money spend 20 --fund lineage");
    assert!(!report(&db, "check", "kind").contains("overdrawn"));
}

#[test]
fn shares_over_the_whole_fund_are_questioned_wherever_they_are_set() {
    let db = league("");
    db.run("money set prizes.places=1/3,1/3,1/3");
    assert_asks(&db, "money set prizes.places=60%,50%", "add up to 110.00%");
    db.run("money set prizes.shown=true");
    db.run("money set prizes.places=50%");
    // Each half pays its own 30%.
    assert_asks(&db, "rules set segments.start_weeks=1,3 prizes.segment_places=30%", "add up to 110.00%");
    db.run("season next 2027-28");

    let start = "league start Other 2026-27 --team-size 2 --games 1 --set prizes.places=70%,40%";
    assert_has(&Db::sqlite().refused(start), "add up to 110.00%");
}

#[test]
fn the_same_item_twice_is_questioned() {
    let db = league("");
    for line in [
        "money charge 'every bowler' 25 --fund membership",
        "money charge Nia 5",
        "money income 50 --note Raffle",
        "money spend 6 --fund lineage",
        "money pay Ann 35",
    ] {
        db.run(&format!("{line} --week 1"));
        assert_asks(&db, &format!("{line} --week 1"), "counted twice");
        db.run("undo");
    }
    assert_asks(
        &db,
        "money charge 'every bowler' 25 --fund membership --week 3",
        "already charged in week 1",
    );
    db.run("money income 50 --note 'Bake sale' --week 1");
    db.run("money spend 6 --fund lineage --week 2");
    db.run("money charge Nia 5 --week 2");
    // Al owes for two nights, and pays for each.
    db.run("money pay Al 10 --week 2");
    db.run("money pay Al 10 --week 2");
}

#[test]
fn spending_needs_its_fund() {
    let db = league("");
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("money pay Ann 40");
    let refusal = db.refused("money spend 36 --yes");
    assert!(refusal.contains("--fund") && refusal.contains("lineage or prize"), "{refusal}");
    assert_asks(&db, "money spend 36 --fund linage", "lineage");
    db.run("undo");
    db.run("money spend 36 --fund lineage");
    assert_has(&report(&db, "money funds", "account balance"), "Prize fund 24, Cash in the box 4,");
}

#[test]
fn a_part_of_a_deposit_says_whether_it_is_cash_or_checks() {
    let db = league("");
    let slip = || report(&db, "money deposit-slip", "what amount");
    db.run("money pay Ann 30");
    db.run("money pay Al 20 --by check");
    assert_has(&db.refused("money deposit 30 --yes"), "--by");
    assert_has(&db.refused("money deposit 30 --by check"), "holds only 20.00 in checks");
    assert_has(&db.refused("money deposit 30 --by bank"), "cash or check");
    db.run("money deposit 25 --by cash");
    assert_eq!(slip(), "Cheque 20, Cash 5");
    db.run("money deposit --by check");
    db.run("money deposit 2");
    assert_eq!(slip(), "Cash 3");
}

#[test]
fn the_api_asks_too() {
    let db = league("");
    let (token, server) = (db.account("Tess", "treasurer"), db.serve());
    let (client, address) = (server.client(&token), "/api/v1/leagues/Pairs/money/count");
    let count = serde_json::json!({ "week": 1, "envelopes": [{ "payer": "Ann", "amount": "1000" }] });
    client.post(address, count.clone()).problem(422, "needs_confirming");
    assert_eq!(db.table("money journal"), []);
    client.post(&format!("{address}?confirm=true"), count).ok();
    assert_eq!(report(&db, "money balances", "bowler paid"), "Ann 1000");
}
