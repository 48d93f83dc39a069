use super::*;
use crate::league::{CarriedTotals, Entering, LastGames, Tally};

fn entering(average: i32) -> Option<Entering> {
    Some(Entering { average, source: None })
}

#[test]
fn a_change_of_team_is_a_correction_only_if_it_makes_a_bowled_game_a_substitutes() {
    let assign = |team, from| {
        Given::ann_has_bowled().when(|draft| draft.assign(ANN, Membership::Team(team), Week(from)))
    };
    assign(LARKS, 2).then(&["BowlerAssigned"]).and_is_no_correction();
    assign(LARKS, 1).then(&["BowlerAssigned"]).and_is_a_correction();
    assign(OWLS, 2).then(&[]);
}

#[test]
fn bowlers_who_are_left_out_of_a_lineup_follow_those_who_are_listed() {
    Given::doubles().when(|draft| draft.set_lineup(OWLS, vec![ANN], Week(1))).then(&[]);
    let then = Given::doubles().when(|draft| draft.set_lineup(OWLS, vec![BO], Week(1)));
    assert_eq!(then.season().teams[&OWLS].lineup, [BO, ANN]);
}

#[test]
fn an_average_or_a_class_is_a_correction_for_someone_who_has_bowled() {
    let given = Given::ann_has_bowled;
    given().when(|draft| draft.set_entering_average(ANN, entering(160))).and_is_a_correction();
    given().when(|draft| draft.set_entering_average(BO, entering(160))).and_is_no_correction();
    given().when(|draft| draft.set_entering_average(BO, entering(301))).then_refused(&[Code::InvalidValue]);
    given().when(|draft| draft.set_class(ANN, Some("Women"))).and_is_a_correction();
    given()
        .and(|draft| draft.set_class(BO, Some("Youth")))
        .when(|draft| draft.set_class(BO, Some("youth")))
        .then(&[]);
}

#[test]
fn carried_totals_must_be_possible_and_are_questioned_if_they_look_swapped() {
    let carry = |pins, games| {
        let carried = CarriedTotals { tally: Tally { pins, games }, ..CarriedTotals::default() };
        Given::doubles().when(|draft| draft.carry_totals(ANN, carried))
    };
    carry(4500, 30).then(&["TotalsCarried"]).with_warnings(&[]);
    carry(30, 4500).with_warnings(&[WarningCode::ProbableMistake]);
    carry(4500, 3).then_refused(&[Code::InvalidValue]);
}

#[test]
fn last_games_are_a_correction_only_where_the_rules_reach_back() {
    let carry = |draft: &mut BooksDraft| {
        draft.carry_last_games(LastGames { reach: 9, bowlers: vec![(ANN, vec![140, 150])] })
    };
    Given::ann_has_bowled().when(carry).then(&["LastGamesCarried"]).and_is_no_correction();
    Given::ann_has_bowled()
        .and(|draft| change_rules(draft, 1, |rules| rules.average.last_games = Some(9)))
        .when(carry)
        .and_is_a_correction();
}

#[test]
fn removing_a_fixed_average_also_ends_the_later_ones() {
    let then = Given::doubles()
        .and(|draft| draft.fix_average(ANN, Week(2), Some(170)))
        .and(|draft| draft.fix_average(ANN, Week(3), Some(180)))
        .when(|draft| draft.fix_average(ANN, Week(1), None));
    let member = then.season().member(then.draft().person(ANN).unwrap());
    assert_eq!([2, 3].map(|week| member.fixed_average(Week(week))), [None, None]);
}

#[test]
fn an_override_is_for_a_scheduled_week_and_a_possible_figure() {
    let given = Given::four_teams;
    given().when(|draft| draft.override_average(ANN.into(), Week(2), Some(190))).then(&["AverageOverridden"]);
    given().when(|draft| draft.override_average(ANN.into(), Week(2), None)).then(&[]);
    given()
        .when(|draft| draft.override_average(ANN.into(), Week(9), Some(190)))
        .then_refused(&[Code::UnknownWeek]);
    given()
        .when(|draft| draft.override_handicap(ANN.into(), Week(2), Some(-5)))
        .then(&["HandicapOverridden"]);
    given()
        .when(|draft| draft.override_handicap(ANN.into(), Week(2), Some(301)))
        .then_refused(&[Code::InvalidValue]);
}

#[test]
fn an_override_leaves_a_season_without_a_schedule_open_to_any_week() {
    Given::doubles()
        .and(|draft| draft.override_average(ANN.into(), Week(1), Some(170)))
        .when(|draft| draft.record_game(slot(ANN, OWLS, 2), 1, Score::Bowled(100)))
        .then(&["GameRecorded Ann Owls#1 game 1: 100"]);
}
