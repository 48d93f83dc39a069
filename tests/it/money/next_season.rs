//! What next season takes over, in whichever order the old one is finished.

use super::*;

on_both_engines!(the_carried_money_follows_all_that_later_happens_in_the_old_season);

const OLD: &str = "--season 2026-27";

fn bowl_last_seasons_week_two(db: &Db, scores: &str) {
    db.run(&format!("import scores {} {OLD}", sheet_of(db, 2, scores)));
}

fn openings(db: &Db) -> String {
    report(db, "money balances", "bowler opening")
}

fn funds(db: &Db) -> String {
    report(db, "money funds", "account balance")
}

fn entering(db: &Db) -> String {
    report(db, "roster list", "bowler entering_average")
}

fn the_carried_money_follows_all_that_later_happens_in_the_old_season(db: Db) {
    let db = set_up(db, "prizes.places=20 money.substitutes=substitute-pays");
    bowl_all(&db, 1, [160, 150, 100]);
    for line in ["pay Ann 25", "pay Al 10 --by bank", "pay Bea 10 --by check", "charge Cats 5"] {
        db.run(&format!("money {line} --week 1"));
    }
    assert_has(&said(&db, "season next 2027-28"), "20.00 of 2026-27's prizes have not been paid");
    let first = "Ann -15, Bob 10, Cy 10, Cleo 10, Cats 5";
    assert_eq!(openings(&db), first);
    assert_eq!(
        funds(&db),
        "Lineage fund 36, Prize fund 29, Cash in the box 25, Cheques in the box 10, Bank 10, \
         Still to collect 35, Paid ahead -15"
    );
    let started = db.table("log").len();

    bowl_last_seasons_week_two(
        &db,
        "Ants,Ann,160 Ants,Al,160 Bees,Bea,90 Bees,Bob,90 Cats,Cy,90 Cats,Cleo,90",
    );
    db.run(&format!("season close --unfinished {OLD}"));
    assert_eq!(openings(&db), "Ann -5, Al 10, Bea 10, Bob 20, Cy 20, Cleo 20, Cats 5");

    db.run(&format!("money pay Bob 20 {OLD}"));
    db.run(&format!("money hand-over {OLD}"));
    assert_eq!(openings(&db), "Bea 10, Cy 20, Cleo 20, Cats 5");
    assert_has(&funds(&db), "Lineage fund 72, Prize fund 33, Cash in the box 30,");

    db.run(&format!("season reopen --reason Misread {OLD}"));
    db.run(&format!("correct bowler Cy --to Nia --week 2 --reason Misread {OLD}"));
    assert_eq!(openings(&db), "Bea 10, Cy 10, Cleo 20, Cats 5, Nia 10");
    db.run("undo");
    assert_eq!(openings(&db), "Bea 10, Cy 20, Cleo 20, Cats 5");

    assert_eq!(report(&db, &format!("money balances --as-of {started}"), "bowler opening"), first);
    db.run("verify");
}

#[test]
fn a_balance_that_was_set_by_hand_stays_and_a_debt_can_be_paid_in_the_new_season() {
    let db = league("");
    bowl_all(&db, 1, [160, 150, 100]);
    db.run("money pay Ann 10");
    db.run("roster leave Cleo --from-week 2");
    db.run("season next 2027-28");
    assert_has(&said(&db, "money opening cash 10"), "Nothing to record");
    db.run("money opening Al 0 --reason Forgiven");
    db.run("money opening Bea 4 --reason Agreed");
    db.run(&format!("money charge 'every bowler' 1 --week 1 {OLD}"));
    assert_eq!(openings(&db), "Ann 1, Bea 4, Bob 11, Cy 11, Cleo 11");

    db.run("money pay Cleo 11");
    assert_has(&said(&db, "money statement Cleo"), "Opening balance: carried from 2026-27 11.00");
    assert_has(&said(&db, "money deposit"), "Deposited 21.00");
    db.run("season next 2028-29");
    assert_eq!(openings(&db), "Ann 1, Bea 4, Bob 11, Cy 11");
    assert_has(&funds(&db), "Bank 21,");
}

#[test]
fn money_that_a_summer_season_took_over_is_carried_once() {
    let db = league("");
    db.run("money income 50 --by bank");
    db.run("season next Summer");
    db.run("money spend 20 --fund prize --by bank");
    db.run(&format!("season next 2027-28 {OLD}"));
    assert_eq!(funds(&db), "Prize fund 30, Bank 30");
}

#[test]
fn closing_brings_the_averages_up_to_date_but_for_those_set_by_hand_or_already_used() {
    let db = league("");
    bowl_all(&db, 1, [160, 140, 100]);
    assert_has(&said(&db, "season next 2027-28 --minimum-games 2"), "nobody has 2 games in 2026-27");
    assert_eq!(entering(&db), "Ann 150, Al 150, Bea 150, Bob 150, Cy 150, Cleo 150, Nia 150");
    db.run("roster average Al 177");
    db.run("schedule generate --weeks 3 --first-date 2026-11-03");
    db.run("record Bea 120 --week 1");
    bowl_last_seasons_week_two(&db, "Ants,Ann,170 Ants,Al,170 Bees,Bea,120 Bees,Bob,120 Cats,Cy,110");

    assert_has(&said(&db, &format!("season close --unfinished {OLD}")), "Bea has already bowled in 2027-28");
    assert_eq!(entering(&db), "Ann 165, Al 177, Bea 150, Bob 130, Cy 105, Cleo 150, Nia 150");

    db.run(&format!("season reopen --reason Misread {OLD}"));
    db.run(&format!("correct game Ann 180 --week 2 --game 1 --reason Misread {OLD}"));
    db.run(&format!("season close --unfinished {OLD}"));
    assert_has(&entering(&db), "Ann 170, Al 177,");
}

#[test]
fn closing_brings_the_last_games_up_to_date() {
    let db = league("average.last_games=2");
    bowl_all(&db, 1, [160, 140, 100]);
    db.run("season next 2027-28");
    bowl_last_seasons_week_two(&db, "Ants,Ann,180");
    assert_has(&said(&db, &format!("season close --unfinished {OLD}")), "last games");
    assert_has(&said(&db, "season carry-games"), "Nothing to record");
}
