use super::*;
use crate::league::Counts;

#[test]
fn a_week_is_added_once_and_is_questioned_if_it_is_out_of_order() {
    let add = |week, day| Given::four_teams().when(|draft| draft.add_week(Week(week), Some(september(day))));
    add(4, 22).then(&["WeekScheduled"]).with_warnings(&[]);
    add(4, 10).with_warnings(&[WarningCode::ProbableMistake]);
    add(3, 15).then(&[]);
    add(3, 22).then_refused(&[Code::AlreadyExists]);
}

#[test]
fn moving_a_week_that_has_scores_is_a_correction() {
    let move_to =
        |week, day| Given::ann_has_bowled().when(|draft| draft.move_week(Week(week), september(day)));
    move_to(1, 2).then(&["WeekMoved"]).and_is_a_correction();
    move_to(2, 9).then(&["WeekMoved"]).and_is_no_correction();
    move_to(4, 22).then_refused(&[Code::UnknownWeek]);
}

#[test]
fn a_snow_out_moves_each_night_to_the_next_ones_date_and_leaves_a_holiday_free() {
    let given = || Given::four_teams().and(|draft| draft.move_week(Week(3), september(22)));
    let then = given().when(|draft| draft.snow_out(Week(1), None));
    assert_eq!([1, 2, 3].map(|week| then.season().date(Week(week)).unwrap()), [8, 22, 29].map(september));
    given()
        .when(|draft| draft.snow_out(Week(1), Some(september(22))))
        .then_refused_with(Code::InvalidValue, "the season now ends on");
}

#[test]
fn a_week_with_scores_is_set_aside_and_never_dropped() {
    Given::ann_has_bowled().when(|draft| draft.drop_week(Week(1))).then_refused(&[Code::InUse]);
    Given::ann_has_bowled()
        .when(|draft| draft.drop_week(Week(3)))
        .then(&["WeekDropped"])
        .and_is_no_correction();
    Given::ann_has_bowled()
        .when(|draft| draft.count_week(Week(1), Counts::Nothing))
        .then(&["WeekCounted"])
        .and_is_a_correction();
    Given::ann_has_bowled().when(|draft| draft.count_week(Week(1), Counts::Everything)).then(&[]);
}

#[test]
fn empty_text_removes_an_announcement() {
    Given::four_teams().when(|draft| draft.announce(Week(1), "")).then(&[]);
    let then = Given::four_teams()
        .and(|draft| draft.announce(Week(1), "Bring a dish"))
        .when(|draft| draft.announce(Week(1), ""))
        .then(&["WeekAnnounced"]);
    assert_eq!(then.season().nights[&Week(1)].announcement, None);
}
