use super::*;

fn charged(db: &Db, week: u8) -> String {
    report(db, &format!("money balances --week {week}"), "bowler charged")
}

#[test]
fn each_setting_says_who_owes_for_an_odd_night() {
    for (setting, owing) in [
        ("", "Ann 10, Al 10, Bea 10, Bob 10, Cy 10"),
        ("money.substitutes=substitute-pays", "Ann 10, Nia 10, Bea 10, Bob 10, Cy 10"),
        (
            "money.substitutes=split money.weekly.secretary=0.05",
            "Ann 10.05, Al 5.03, Nia 5.02, Bea 10.05, Bob 10.05, Cy 10.05",
        ),
        ("money.only_nights_bowled=true", "Ann 10, Nia 10, Bea 10, Cy 10"),
        ("money.vacancies=team-pays", "Ann 10, Al 10, Bea 10, Bob 10, Cy 10, Cats 10"),
        ("money.byes=free", "Ann 10, Al 10, Bea 10, Bob 10"),
    ] {
        let db = league(setting);
        db.run("roster leave Cleo --from-week 1");
        bowl(&db, 1, "Ants,Ann,150 Ants,Nia,150 Bees,Bea,150 Bees,Bob,a Cats,Cy,150 Cats,,v");
        assert_eq!(charged(&db, 1), owing, "{setting}");
    }
}

#[test]
fn the_team_owes_where_it_is_not_clear_whom_a_substitute_replaced() {
    let db = league("");
    db.run("roster join Abe --team Ants --add-bowlers --from-week 1");
    assert_eq!(report(&db, "money balances --week 1 --team Ants", "bowler charged"), "Ann 10, Al 10");
    bowl(&db, 1, "Ants,Abe,150 Ants,Nia,150");
    assert_eq!(report(&db, "money balances --week 1 --team Ants", "bowler charged"), "Abe 10, Ants 10");
    db.run("money pay Ants 10");
    assert_eq!(
        report(&db, "money statement Ants", "what owes"),
        "Week 1 for Ants, with Nia as substitute 10"
    );
}

#[test]
fn fees_rates_and_waivers_add_up_on_a_statement() {
    let db = league("money.last_weeks=1 money.last_weeks_due=2");
    db.run("money opening Ann -3");
    db.run("money rate Ann lineage 2,50 --from-week 2");
    db.run("money set money.weekly.prize=5 --from-week 3");
    db.run("money charge 'every bowler' 25 --fund membership --note Card --week 1");
    db.run("money pay Ann '$40' --by check --week 2");
    db.run("money waive Ann 1.5 --week 3");
    db.run("money refund Ann 2 --week 3 --yes");
    let lines = [
        "Opening balance -3",
        "Week 1 for Ants, by the usual lineup 7",
        "Fee: Card 32",
        "Week 2 for Ants, by the usual lineup 38.50",
        "Week 4 for Ants, in advance 46",
        "Payment by check 6",
        "Week 3 for Ants, by the usual lineup 13.50",
        "Waived 12",
        "Refund 14",
    ];
    assert_eq!(report(&db, "money statement Ann --week 4", "what owes"), lines.join(", "));
}

#[test]
fn a_bad_payment_is_refused_with_nothing_recorded_and_an_odd_one_is_doubted() {
    let db = league("");
    for (payment, why) in [
        ("Ann 10.005", "more than two decimals"),
        ("Ann -5", "below zero"),
        ("Anne 5", "Ann"),
        ("Ann 0", "is 0"),
        ("Ann 5 --week 9", "week 9"),
    ] {
        assert_has(&db.refused(&format!("money pay {payment}")), why);
    }
    assert_eq!(db.table("log").len(), 3);
    assert_has(&said(&db, "money pay Ann 90"), "more than the 40.00 that Ann has left to pay");
    db.run("money pay Al 10");
    assert_has(&db.refused("money pay Al 10"), "Al had already paid 10.00 in week 1");
}

#[test]
fn a_correction_says_whose_fees_and_prizes_it_moves() {
    let db = league("money.substitutes=substitute-pays prizes.places=30");
    bowl(&db, 1, "Ants,Ann,150 Ants,Al,150 Bees,Bea,140 Bees,Bob,140");
    let moved = said(&db, "correct bowler Al --to Nia --week 1 --reason Misread");
    for told in [moved, said(&db, "notice 5")] {
        assert_has(&told, "1 Al fees charged 10.00 0.00 1 Nia fees charged 0.00 10.00");
    }
    assert_has(
        &said(&db, "correct game Bea 200 --week 1 --game 1 --reason Misread"),
        "Ants prize money 30.00 0.00",
    );
    assert!(!db.run("notice 6").contains("prize money"));
    db.run("money set prizes.shown=true");
    assert_has(&said(&db, "notice 6"), "Ants prize money 30.00 0.00");
    assert_has(&db.refused("money set money.weekly.prize=5"), "needs a reason");
}

#[test]
fn a_league_that_moves_in_is_charged_from_there_and_keeps_its_old_balances() {
    let db = league("prizes.places=30");
    for (team, won) in [("Ants", 2), ("Bees", 1), ("Cats", 0)] {
        db.run(&format!(
            "team carry {team} --week 2 --won {won} --lost {} --scratch-pins 600 --total-pins 600",
            2 - won
        ));
    }
    for opening in ["Ann 10", "bank 40", "prize 48"] {
        db.run(&format!("money opening {opening}"));
    }
    assert_eq!(report(&db, "money balances --week 3 --team Ants", "bowler owes"), "Ann 20, Al 10");
    let funds = "Prize fund 48, Brought in, and in no fund 2, Bank 40, Still to collect 10";
    assert_eq!(report(&db, "money funds", "account balance"), funds);
    assert_eq!(report(&db, "money payout", "bowler prizes"), "Ann 15, Al 15");
}

#[test]
fn a_sheet_of_payments_is_recorded_once_and_whole() {
    let db = league("");
    let import = |rows: &str| {
        format!("import payments {} --week 1", db.file("paid.csv", format!("Name;Paid;Method\n{rows}")))
    };
    assert_has(&db.refused(&import("Ann;10;\nNobody;10;\nAl;10;barter\n")), "line 4");
    let sheet = "Ann;12,50 €;Cheque 1042\nAl;;\nBea;5;cash\nBea;5;cash\nTotal;22,50;\n";
    assert_has(&said(&db, &import(sheet)), "Recorded 3 payments, for 22.50 in all");
    assert_has(&said(&db, &import(sheet)), "Nothing to record");
    assert_has(&db.refused(&import("Ann;13;\n")), "has another payment in week 1, of 12.50");
    db.run(&(import("Ann;13;\n") + " --correct --reason Miscounted"));
    db.run(&(import("Ann;1;\n") + " --add"));
    assert_eq!(report(&db, "money balances", "bowler paid"), "Ann 14, Bea 10");
}

#[test]
fn the_check_lists_arrears_old_cash_and_a_bank_that_differs() {
    let db = league("money.arrears_limit=15");
    (1..=2).for_each(|week| bowl_all(&db, week, [150; 3]));
    let found = || report(&db, "check", "kind name");
    for bowler in ["Al", "Bea", "Bob", "Cy", "Cleo"] {
        db.run(&format!("money pay {bowler} 5 --week 2"));
    }
    db.run("money pay Ann 4.99 --by check");
    assert_eq!(found(), "in_arrears Ann, not_banked The cash box");
    assert_eq!(report(&db, "money deposit-slip", "what from amount"), "Cheque Ann 4.99, Cash  25");
    assert_has(&db.refused("money deposit 30"), "the box holds only 29.99");
    db.run("money spend 20 --fund lineage --week 2");
    db.run("money deposit");
    assert_has(&said(&db, "money reconcile 12"), "2.01 more than the books");
    assert_eq!(found(), "in_arrears Ann, bank_differs The bank");
    db.run("money reconcile 12 --uncleared 2.01");
    assert_eq!(found(), "in_arrears Ann");
    assert_eq!(report(&db, "money month --month 2026-09", "account in out end"), "Cash in the box 25 20 5");
    assert_eq!(
        report(&db, "money slip --week 2", "team places amount"),
        "#1 Ants 2 12, #2 Bees 2 12, #3 Cats 2 12"
    );
}

#[test]
fn the_terms_go_through_a_rules_file_and_on_to_the_next_season() {
    let db = league("prizes.places=50%,20% prizes.shown=true");
    let other = Db::sqlite();
    other.run(&format!("league create {}", other.file("rules.toml", db.run("rules save"))));
    assert_eq!(other.table("rules show"), db.table("rules show"));
    db.run("money pay Ann 5");
    db.run("season next 2027-28");
    assert_has(&report(&db, "rules show", "setting value"), "prizes.places 50%, 20%");
    assert_eq!(report(&db, "money balances", "bowler opening"), "Ann -5");
}
