use super::*;
use crate::league::{CarriedStanding, Points};

fn carry(given: Given, through: u16, won: i64, on_conflict: OnConflict) -> Then<()> {
    let standing = CarriedStanding { won: Points::whole(won), ..CarriedStanding::default() };
    given.when(|draft| draft.carry_standing(OWLS, Week(through), standing, on_conflict))
}

#[test]
fn a_team_takes_the_number_given_or_the_one_in_its_name_or_the_first_free_one() {
    let number_of = |name, number| {
        let then = Given::doubles().when(|draft| draft.form_team(name, number));
        then.season().team_named(name).unwrap().number
    };
    assert_eq!([number_of("Hawks", Some(9)), number_of("Team 7", None), number_of("Hawks", None)], [9, 7, 3]);
}

#[test]
fn a_name_or_number_that_is_taken_is_refused() {
    Given::doubles().when(|draft| draft.form_team("owls", None)).then_refused(&[Code::AlreadyExists]);
    Given::doubles().when(|draft| draft.form_team("Hawks", Some(1))).then_refused(&[Code::AlreadyExists]);
    Given::doubles().when(|draft| draft.form_team("Bye", None)).then_refused(&[Code::InvalidValue]);
    Given::doubles().when(|draft| draft.rename_team(OWLS, "Larks")).then_refused(&[Code::AlreadyExists]);
    Given::doubles().when(|draft| draft.rename_team(OWLS, "OWLS")).then(&["TeamRenamed"]);
}

#[test]
fn a_division_keeps_its_spelling_and_is_a_correction_for_a_team_that_has_bowled() {
    let then = Given::ann_has_bowled()
        .when(|draft| draft.set_division(LARKS, Some("East")))
        .and_is_no_correction()
        .recorded()
        .when(|draft| draft.set_division(OWLS, Some("east")))
        .and_is_a_correction();
    assert_eq!(then.season().teams[&OWLS].division.as_deref(), Some("East"));
}

#[test]
fn withdrawing_is_a_correction_from_a_week_that_has_scores() {
    let withdraw = |from| Given::ann_has_bowled().when(|draft| draft.withdraw_team(WRENS, Week(from)));
    withdraw(1).then(&["TeamWithdrew"]).and_is_a_correction();
    withdraw(2).and_is_no_correction().recorded().when(|draft| draft.withdraw_team(WRENS, Week(2))).then(&[]);
}

#[test]
fn a_carried_standing_that_differs_or_replaces_scores_needs_a_correction() {
    let carried = || carry(Given::four_teams(), 2, 4, OnConflict::Refuse).with_warnings(&[]).recorded();
    carry(carried(), 2, 4, OnConflict::Refuse).then(&[]);
    carry(carried(), 2, 5, OnConflict::Refuse).then_refused(&[Code::DiffersFromRecord]);
    carry(Given::ann_has_bowled(), 2, 4, OnConflict::Refuse).then_refused(&[Code::DiffersFromRecord]);
    carry(carried(), 1, 2, OnConflict::Correct)
        .then(&["CarriedStandingRemoved", "StandingCarried"])
        .and_is_a_correction();
}

#[test]
fn more_points_than_were_on_offer_are_questioned() {
    carry(Given::four_teams(), 2, 7, OnConflict::Refuse).with_warnings(&[WarningCode::ProbableMistake]);
}
