use super::*;
use crate::league::GameRange;

fn matches_in(then: &Then<()>, week: u16) -> Vec<Match> {
    then.season().nights[&Week(week)].matches.clone()
}

#[test]
fn pairing_two_teams_pairs_the_two_that_are_left_and_keeps_the_lanes() {
    let new = Match { lanes: None, ..meeting(OWLS, HAWKS, "") };
    let then = Given::four_teams().when(|draft| draft.pair_match(Week(1), new)).and_is_no_correction();
    assert_eq!(matches_in(&then, 1), [meeting(OWLS, HAWKS, "1-2"), meeting(LARKS, WRENS, "3-4")]);
}

#[test]
fn new_opponents_for_a_team_that_has_bowled_are_a_correction_and_new_lanes_are_not() {
    let pair = |new| Given::ann_has_bowled().when(|draft| draft.pair_match(Week(1), new));
    pair(meeting(OWLS, HAWKS, "1-2")).then(&["WeekPaired"]).and_is_a_correction();
    pair(meeting(OWLS, LARKS, "3-4")).then(&["WeekPaired"]).and_is_no_correction();
}

#[test]
fn a_team_is_never_in_two_matches_at_once() {
    let twice = vec![meeting(OWLS, LARKS, "1-2"), meeting(OWLS, WRENS, "3-4")];
    Given::four_teams()
        .when(|draft| draft.pair_week(Week(1), twice, false))
        .then_refused_with(Code::InvalidValue, "Owls is in week 1 twice");
    let one_game = Match { games: Some(GameRange { first: 1, last: 1 }), ..meeting(OWLS, HAWKS, "1-2") };
    Given::four_teams().when(|draft| draft.pair_match(Week(1), one_game)).then_refused(&[Code::InUse]);
}

#[test]
fn a_range_of_games_is_stored_only_if_it_is_part_of_the_night() {
    let Given(given) = Given::four_teams();
    let stored = |last| match_games(&given.0, Week(1), Some(GameRange { first: 1, last }));
    assert_eq!(stored(1), Ok(Some(GameRange { first: 1, last: 1 })));
    assert_eq!(stored(2), Ok(None));
    assert!(stored(3).is_err());
}

#[test]
fn breaking_up_a_postponed_match_is_questioned() {
    Given::four_teams()
        .and(|draft| draft.postpone(OWLS, Week(1), None))
        .when(|draft| draft.pair_match(Week(1), meeting(OWLS, HAWKS, "1-2")))
        .with_warnings(&[WarningCode::ProbableMistake]);
}

#[test]
fn a_late_team_takes_the_place_of_one_that_withdrew_or_is_told_that_there_is_none() {
    let join = |draft: &mut BooksDraft| {
        let late = draft.form_team("Late", None)?;
        draft.fill_byes(late, Week(2))
    };
    Given::four_teams().when(join).then(&["TeamFormed"]).with_warnings(&[WarningCode::NoMatch]);
    let then = Given::four_teams().and(|draft| draft.withdraw_team(WRENS, Week(2))).when(join);
    let late = then.season().find_team("Late").unwrap().id;
    assert_eq!(matches_in(&then, 1)[1], meeting(HAWKS, WRENS, "3-4"));
    assert_eq!(matches_in(&then, 3)[1], meeting(HAWKS, late, "3-4"));
}
