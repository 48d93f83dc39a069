use super::*;
use crate::league::Placement;

fn with_balls(marks: &str) -> Given {
    Given::four_teams()
        .and(|draft| marks.split(' ').try_for_each(|mark| draft.roll(slot(ANN, OWLS, 1), 1, mark).map(drop)))
}

fn reconcile(given: Given, score: Score, on_conflict: OnConflict) -> Then<()> {
    given.when(|draft| {
        let game = first_game(draft).id;
        draft.reconcile(game, slot(ANN, OWLS, 1), score, on_conflict)
    })
}

fn correct_ball(given: Given, frame: u8, ball: u8, mark: &str) -> Then<()> {
    given.when(|draft| {
        let game = first_game(draft).id;
        draft.correct_ball(game, frame, ball, mark)
    })
}

#[test]
fn another_score_is_refused_or_is_a_correction() {
    reconcile(Given::ann_has_bowled(), Score::Bowled(160), OnConflict::Refuse)
        .then_refused_with(Code::DiffersFromRecord, "recorded as 150, not 160");
    reconcile(Given::ann_has_bowled(), Score::Bowled(160), OnConflict::Correct)
        .then(&["ScoreCorrected Ann Owls#1 game 1: 160"])
        .and_is_a_correction();
}

#[test]
fn a_total_that_agrees_with_the_balls_leaves_the_balls() {
    reconcile(with_balls(&["X"; 12].join(" ")), Score::Bowled(300), OnConflict::Refuse).then(&[]);
}

#[test]
fn a_ball_is_corrected_only_if_the_later_balls_still_fit() {
    let corrected = correct_ball(with_balls("7 2 X"), 1, 1, "6").and_is_a_correction();
    assert_eq!(first_game(corrected.draft()).score, first_game(&with_balls("6 2 X").0.0).score);
    correct_ball(with_balls("7 2 X"), 1, 1, "7").then(&[]);
    correct_ball(with_balls("7 2 X"), 1, 1, "9").then_refused(&[Code::IllegalBall]);
    correct_ball(with_balls("7 2 X"), 1, 1, "X").then_refused(&[Code::IllegalBall]);
    correct_ball(with_balls("7 2 X"), 5, 1, "6")
        .then_refused_with(Code::InvalidValue, "no ball 1 in frame 5");
    correct_ball(Given::ann_has_bowled(), 1, 1, "6").then_refused_with(Code::InvalidValue, "ball by ball");
}

#[test]
fn a_game_moves_to_another_bowler_but_not_off_the_schedule() {
    let moved = |change: fn(Placement) -> Placement| {
        Given::ann_has_bowled().when(|draft| {
            let game = first_game(draft);
            draft.move_game(game.id, change(game.placement))
        })
    };
    moved(|at| Placement { bowler: Some(BO), ..at })
        .then(&["PlacementCorrected Bo Owls#1 game 1: 150"])
        .and_is_a_correction();
    moved(|at| at).then(&[]).and_is_no_correction();
    moved(|at| Placement { week: Week(9), ..at }).then_refused(&[Code::UnknownWeek]);
}

#[test]
fn a_voided_game_is_gone_and_an_unfinished_one_is_not_confirmed() {
    let voided = Given::ann_has_bowled().when(|draft| {
        let game = first_game(draft).id;
        draft.void_game(game)
    });
    assert_eq!(voided.and_is_a_correction().draft().games().count(), 0);
    let confirmed = with_balls("X").when(|draft| {
        let game = first_game(draft).id;
        draft.confirm_score(game)
    });
    confirmed.then_refused(&[Code::UnfinishedGame]);
}
