use super::*;

#[test]
fn a_first_ball_starts_the_game_in_the_bowlers_roster_position() {
    Given::four_teams()
        .when(|draft| draft.roll(slot(BO, OWLS, 1), 1, "X"))
        .then(&["FirstBallRolled Bo Owls#2 game 1: X (in progress)"])
        .and_is_no_correction();
}

#[test]
fn a_ball_that_fells_too_many_pins_is_refused() {
    Given::four_teams()
        .and(|draft| draft.roll(slot(ANN, OWLS, 1), 1, "7"))
        .when(|draft| draft.roll(slot(ANN, OWLS, 1), 1, "5"))
        .then_refused(&[Code::IllegalBall]);
}

#[test]
fn a_ball_is_never_added_to_a_total_or_to_another_teams_game() {
    Given::ann_has_bowled()
        .when(|draft| draft.roll(slot(ANN, OWLS, 1), 1, "X"))
        .then_refused(&[Code::DiffersFromRecord]);
    Given::ann_has_bowled()
        .when(|draft| draft.roll(slot(ANN, LARKS, 1), 1, "X"))
        .then_refused(&[Code::BowlerTwice]);
}

#[test]
fn a_game_needs_a_possible_score_and_a_week_on_the_schedule() {
    Given::four_teams()
        .when(|draft| draft.record_game(slot(ANN, OWLS, 1), 1, Score::Bowled(301)))
        .then_refused(&[Code::InvalidValue]);
    Given::four_teams()
        .when(|draft| draft.record_game(slot(ANN, OWLS, 4), 1, Score::Bowled(150)))
        .then_refused(&[Code::UnknownWeek]);
}

#[test]
fn a_third_game_in_a_night_of_two_can_only_be_an_extra_one() {
    let third = |score| {
        Given::four_teams().when(|draft| {
            let game = draft.record_game(slot(ANN, OWLS, 1), 3, score)?;
            check_game(draft, game)
        })
    };
    third(Score::Bowled(150)).then_refused_with(Code::InvalidValue, "can only be an extra one");
    third(Score::Extra(150)).then(&["GameRecorded Ann Owls#0 game 3: x150"]);
}

#[test]
fn a_date_far_outside_the_season_is_refused_unless_a_week_has_no_date() {
    let dated = LineupSlot { date: NaiveDate::from_ymd_opt(2025, 9, 8), ..slot(ANN, OWLS, 2) };
    Given::four_teams()
        .when(|draft| draft.record_game(dated, 1, Score::Bowled(150)))
        .then_refused_with(Code::InvalidValue, "far outside the season");
    Given::four_teams()
        .and(|draft| draft.add_week(Week(20), None))
        .when(|draft| draft.record_game(dated, 1, Score::Bowled(150)))
        .then(&["GameRecorded Ann Owls#1 game 1: 150"]);
}

#[test]
fn the_nights_own_date_is_not_stored_so_that_the_game_moves_with_its_week() {
    let dated = LineupSlot { date: Some(september(8)), ..slot(ANN, OWLS, 2) };
    let then = Given::four_teams().when(|draft| draft.record_game(dated, 1, Score::Bowled(150)));
    assert_eq!(first_game(then.draft()).placement.date, None);
}

#[test]
fn a_bowlers_team_is_the_one_that_they_have_bowled_for_that_night_or_else_their_own() {
    let then =
        Given::four_teams().when(|draft| draft.record_game(slot(ANN, HAWKS, 1), 1, Score::Bowled(150)));
    assert_eq!(team_of(then.draft(), ANN, Week(1)), Ok(HAWKS));
    assert_eq!(team_of(then.draft(), ANN, Week(2)), Ok(OWLS));
}

#[test]
fn every_decision_that_takes_a_games_date_refuses_a_wrong_year() {
    let date = NaiveDate::from_ymd_opt(2025, 9, 2);
    let dated = LineupSlot { date, ..slot(ANN, OWLS, 1) };
    let given = Given::ann_has_bowled;
    let game = first_game(&given().0.0);
    let moved = crate::league::Placement { date, ..game.placement };
    for then in [
        given().when(|draft| draft.roll(dated, 2, "X").map(drop)),
        given().when(|draft| draft.postpone(OWLS, Week(2), date)),
        given().when(|draft| draft.move_game(game.id, moved)),
        given().when(|draft| draft.reconcile(game.id, dated, Score::Bowled(150), OnConflict::Correct)),
    ] {
        then.then_refused_with(Code::InvalidValue, "far outside the season");
    }
}
