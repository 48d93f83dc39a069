use super::*;
use crate::league::{Cause, Counts, Points};

fn postponed(until: Option<NaiveDate>) -> Given {
    Given::four_teams().and(|draft| draft.postpone(OWLS, Week(2), until))
}

#[test]
fn a_postponement_covers_both_teams_and_is_recorded_once() {
    Given::four_teams().when(|draft| draft.postpone(OWLS, Week(2), None)).then(&["MatchPostponed"; 2]);
    postponed(None).when(|draft| draft.postpone(LARKS, Week(2), None)).then(&[]);
    Given::four_teams().when(|draft| draft.postpone(OWLS, Week(4), None)).then_refused(&[Code::UnknownWeek]);
}

#[test]
fn a_make_ups_scores_take_its_date_and_are_refused_while_it_has_none() {
    let bowl = |draft: &mut BooksDraft| draft.record_game(slot(CY, LARKS, 2), 1, Score::Bowled(150));
    postponed(None).when(bowl).then_refused_with(Code::InvalidValue, "need the day that they were bowled");
    let then = postponed(Some(september(12))).when(bowl);
    assert_eq!(first_game(then.draft()).placement.date, Some(september(12)));
}

#[test]
fn a_make_up_that_loses_its_date_or_comes_before_its_night_is_questioned() {
    postponed(Some(september(12)))
        .when(|draft| draft.postpone(OWLS, Week(2), None))
        .with_warnings(&[WarningCode::ProbableMistake]);
    Given::four_teams()
        .when(|draft| draft.postpone(OWLS, Week(2), Some(september(5))))
        .with_warnings(&[WarningCode::ProbableMistake]);
}

#[test]
fn dating_a_match_leaves_a_pre_bowl_its_own_date() {
    let pre_bowl = LineupSlot { date: NaiveDate::from_ymd_opt(2026, 8, 28), ..slot(BO, OWLS, 1) };
    Given::ann_has_bowled()
        .and(|draft| draft.record_game(slot(ANN, OWLS, 1), 2, Score::Bowled(160)))
        .and(|draft| draft.record_game(pre_bowl, 1, Score::Bowled(170)))
        .when(|draft| draft.date_games(&[OWLS, LARKS], Week(1), september(3)))
        .then(&["PlacementCorrected Ann Owls#1 game 1: 150", "PlacementCorrected Ann Owls#1 game 2: 160"]);
    Given::four_teams()
        .when(|draft| draft.date_games(&[OWLS], Week(1), september(3)))
        .then_refused(&[Code::UnknownGame]);
}

#[test]
fn a_forfeit_is_a_correction_once_its_games_have_scores() {
    let forfeit =
        |games| Given::ann_has_bowled().when(|draft| draft.declare_forfeit(OWLS, Week(1), games, None));
    forfeit(vec![2]).then(&["ForfeitDeclared"]).and_is_no_correction();
    forfeit(vec![1, 2]).then(&["ForfeitDeclared"]).and_is_a_correction();
    forfeit(vec![3]).then_refused_with(Code::InvalidValue, "no game 3");
    forfeit(Vec::new()).then(&[]);
}

#[test]
fn a_forfeit_is_taken_back_by_a_correction() {
    let then = Given::four_teams()
        .and(|draft| draft.declare_forfeit(OWLS, Week(1), vec![1, 2], None))
        .when(|draft| draft.declare_forfeit(OWLS, Week(1), Vec::new(), None))
        .and_is_a_correction();
    assert!(then.season().nights[&Week(1)].forfeits.is_empty());
}

#[test]
fn a_ruling_gives_the_opponent_the_rest_and_never_more_than_the_match_has() {
    let rule = |given: Given, won: i64, theirs: Option<i64>| {
        given.when(|draft| {
            draft.rule_on_points(OWLS, Week(1), Some(Points::whole(won)), theirs.map(Points::whole))
        })
    };
    let then = rule(Given::four_teams(), 2, None).then(&["PointsRuled"; 2]).and_is_a_correction();
    assert_eq!(then.season().nights[&Week(1)].rulings[&LARKS], Points::whole(1));
    rule(Given::four_teams(), 2, Some(2)).then_refused_with(Code::InvalidValue, "has 3 points");
    let uncounted = Given::four_teams().and(|draft| draft.count_week(Week(1), Counts::Nothing));
    rule(uncounted, 2, None).then_refused_with(Code::InvalidValue, "doesn't count for points");
}

#[test]
fn a_partial_game_closes_a_card_in_progress_without_a_correction() {
    let score = Score::Frames { pins: 10, frames: 1, cause: Cause::Injured };
    let then = Given::four_teams()
        .and(|draft| draft.roll(slot(ANN, OWLS, 1), 1, "X"))
        .when(|draft| draft.record_partial(slot(ANN, OWLS, 1), 1, score.clone(), OnConflict::Refuse))
        .and_is_no_correction();
    assert_eq!(first_game(then.draft()).score, score);
}

#[test]
fn a_bowler_who_is_in_the_game_cannot_finish_anothers() {
    let score = Score::Shared { pins: 150, frames: 3, substitute: ANN };
    Given::ann_has_bowled()
        .when(|draft| draft.record_partial(slot(BO, OWLS, 1), 1, score, OnConflict::Refuse))
        .then_refused(&[Code::BowlerTwice]);
}
